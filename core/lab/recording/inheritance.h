#pragma once

#include "lab/recording/later_batches.h"

#include <set>

namespace throng {

// The commands that a branch takes over from its parent's future, so that a branch with no change equals its
// parent. Left out are those that set what the branch has itself changed, and those that no longer apply.
//
//     replay.seek(tick);
//     World world = replay.takeWorld();
//     Recorder recorder(parent, world, destination);
//     Inheritance inheritance(parent, tick);
//     world.apply(change); recorder.applied(world, change); inheritance.overrule(change);
//     for (;;) {
//         world.step(); recorder.stepped(world);
//         inheritance.applyDue(world, [&](const auto& batch) { recorder.applied(world, batch); });
//     }
class Inheritance {
public:
    // Takes over the commands that the parent has by now, after the tick. Throws InputError.
    Inheritance(const Recording& parent, std::uint64_t tick);

    // Tell it of each batch that the branch applies by itself. Driving or shooting takes over the player.
    void overrule(const std::vector<Command>& own);

    // Call it after each step. `applied` hears of each batch just after the world has had it. Throws
    // InputError if the parent's file can be read no more.
    void applyDue(World& world, const std::function<void(const std::vector<Command>&)>& applied);

    std::size_t leftOut() const { return leftOut_; } // commands, so far

private:
    // A kind of command, the species or item that it is about, and a parameter's key.
    using Subject = std::tuple<std::size_t, std::size_t, std::string>;

    static Subject subjectOf(const Command& command);
    bool adapt(Command& command, const Scenario& scenario);
    bool adaptSpecies(SetSpecies& command, const Scenario& scenario);
    void renumberOverruled(const SetSpecies& command);

    LaterBatches batches_;
    std::set<Subject> overruled_;
    // For each of the parent's species, its number in the branch.
    std::vector<std::optional<std::size_t>> speciesNumbers_;
    bool hasOwnSpecies_ = false;
    std::size_t leftOut_ = 0;
};

} // namespace throng
