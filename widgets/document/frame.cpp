#include "widgets/document/frame.h"

#include "lab/insight/insight.h"
#include "lab/recording/contents.h"

namespace throng::studio {
namespace {

Frame completed(Frame frame) {
    std::vector<AgentPlace> places;
    places.reserve(frame.agents.size());
    for (const Agent& agent : frame.agents) {
        places.push_back({agent.position, agent.species});
        frame.steered += agent.everSteered && agent.ticksSinceSteered == 0 ? 1 : 0;
    }
    frame.density = measureDensity(*frame.scenario, places);
    Insight nothing;
    nothing.oneIn.fill(1);
    frame.insight = std::make_shared<const Insight>(std::move(nothing));
    return frame;
}

} // namespace

Frame frameOf(const World& world, std::shared_ptr<const Scenario> scenario) {
    Frame frame{.scenario = std::move(scenario),
                .tick = world.tick(),
                .time = world.time(),
                .player = world.player(),
                .waves = world.waves(),
                .firedWaves = world.firedWaves()};
    frame.agents.reserve(world.agentCount());
    forEachAgent(world, [&](std::size_t, const Agent& agent) { frame.agents.push_back(agent); });
    return completed(std::move(frame));
}

Frame frameOf(StoredFrame stored, std::shared_ptr<const Scenario> scenario) {
    // A stored frame may be a few ticks older than an edit that removed a species.
    std::erase_if(stored.agents,
                  [&](const Agent& agent) { return agent.species >= scenario->species.size(); });
    const double time = static_cast<double>(stored.tick) / scenario->settings.tickRate;
    // Only the waves that go by the clock can be told.
    std::vector<std::uint32_t> fired;
    for (const Spawn& spawn : scenario->spawns) {
        if (spawn.isWave() && spawn.start == SpawnStart::Time && spawn.time < time) {
            fired.push_back(spawn.id);
        }
    }
    std::ranges::sort(fired);
    return completed({.scenario = std::move(scenario),
                      .tick = stored.tick,
                      .time = time,
                      .exact = false,
                      .agents = std::move(stored.agents),
                      .player = stored.player,
                      .waves = stored.waves,
                      .firedWaves = std::move(fired)});
}

} // namespace throng::studio
