#pragma once

#include "lab/recording/recorder.h"
#include "support/scenes.h"

#include <QStringList>

#include <map>

namespace throng::test {

// Frames and snapshots come often, so that short runs have many.
constexpr RecordingOptions denseOptions{.ticksPerFrame = 3, .ticksPerSnapshot = 40};

// A walled yard with 30 zombies, an obstacle, a player, and a wave of 5 after half a second.
Scenario smallYard();
// Walkers, leaders, a player and a wave; at times fish, or the particles of Vicsek or Couzin.
Scenario randomLiveScenario(unsigned seed);
// A command of each kind, which fit smallYard() in this order.
std::vector<Command> commandOfEachKind();

// A world that is recorded as the studio would, and what it looked like at each tick.
struct LiveRun {
    struct Seen {
        std::uint64_t hash = 0;
        Scenario scenario;
        std::vector<Agent> agents;
        std::optional<PlayerState> player;
    };

    LiveRun(Scenario scenario, const Destination& destination, RecordingOptions options = denseOptions);

    void step(int ticks = 1);
    void apply(const std::vector<Command>& commands);
    void edit(const std::function<void(Scenario&)>& change);
    // With edits, undoing, driving and shooting in between: at the first tick, and after the last step too.
    void play(int ticks, unsigned seed);
    Recording finish();

    World world;
    Recorder recorder;
    std::map<std::uint64_t, Seen> seen;

private:
    void look();
    void meddle(Dice& dice);

    Scenario undone_;
};

// Changes a file as somebody with an SQL shell might.
void runSql(const std::string& path, const std::string& sql);

QStringList textsOf(const std::vector<Mark>& marks); // "12: zombie.cohesion: 0.15 → 0.5"

} // namespace throng::test
