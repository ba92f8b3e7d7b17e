#pragma once

#include "lab/insight/observer.h"
#include "lab/recording/inheritance.h"
#include "widgets/document/load_limits.h"
#include "widgets/document/run/keeper.h"
#include "widgets/document/run/staging.h"

namespace throng::studio {

// The growing end of a run: the one world that is stepped and changed for the first time, and so recorded.
class Present {
public:
    Present(World world, Staging staging, const Recording* parent = nullptr);

    // Makes it a branch, which meets what the original met later on, except where it has had its own say.
    // `predecessor` is the branch that it has forked from, if any.
    void inherit(const Recording& original, const Present* predecessor);

    // Gives the cost of World::step() alone.
    Duration step(const Watch& watch, StagingLog& log);
    // Carries over the difference between the two. The world may have inherited edits since `before`.
    void follow(const Staging& before, const Staging& after, StagingLog& log);
    void act(const Command& command);

    const World& world() const { return world_; }
    const Staging& staging() const { return staging_; }
    Observer& observer() { return observer_; }
    Keeper& keeper() { return keeper_; }
    Warnings takeNotices();

private:
    struct OwnBatch {
        std::uint64_t tick = 0;
        std::vector<Command> commands;
    };

    void apply(const std::vector<Command>& commands);
    bool applyOnTop(const Scenario& before, const Scenario& after);
    void restage(StagingLog& log);

    World world_;
    Staging staging_;
    Observer observer_;
    Keeper keeper_;
    std::optional<Inheritance> inheritance_;
    std::uint64_t inheritsUntil_ = 0;
    std::vector<OwnBatch> own_; // those that overrule the inheritance
};

} // namespace throng::studio
