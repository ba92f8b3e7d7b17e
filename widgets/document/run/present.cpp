#include "widgets/document/run/present.h"

#include <utility>

namespace throng::studio {

Present::Present(World world, Staging staging, const Recording* parent)
    : world_(std::move(world)), staging_(std::move(staging)), keeper_(world_, parent) {
    if (parent != nullptr) {
        world_.takeNotices(); // of the parent's past
    }
}

void Present::inherit(const Recording& original, const Present* predecessor) {
    const TickRange range = original.range();
    if (!range.holds(world_.tick())) {
        return;
    }
    inheritance_.emplace(original, world_.tick());
    inheritsUntil_ = range.last;
    if (predecessor == nullptr) {
        return;
    }
    for (const OwnBatch& batch : predecessor->own_) {
        if (batch.tick <= world_.tick()) {
            inheritance_->overrule(own_.emplace_back(batch).commands);
        }
    }
}

Duration Present::step(const Watch& watch, StagingLog& log) {
    const auto start = std::chrono::steady_clock::now();
    world_.step();
    const Duration cost = std::chrono::steady_clock::now() - start;
    keeper_.stepped(world_);

    bool edited = false;
    if (inheritance_) {
        inheritance_->applyDue(world_, [&](const std::vector<Command>& batch) {
            keeper_.applied(world_, batch);
            edited = edited || !std::ranges::all_of(batch, isAction);
        });
    }
    if (edited) {
        restage(log);
    }
    observer_.afterTick(world_, watch);
    return cost;
}

void Present::follow(const Staging& before, const Staging& after, StagingLog& log) {
    log.note(world_.tick(), after);
    const bool movedOn = before.run != staging_.run && *before.run != *staging_.run;
    if (movedOn && applyOnTop(*before.run, *after.run)) {
        restage(log);
        return;
    }
    apply(changeBetween(*staging_.run, *after.run).commands);
    staging_ = after;
}

// False, and no change, if the difference does not suit the world as it is now.
bool Present::applyOnTop(const Scenario& before, const Scenario& after) {
    if (!std::ranges::equal(before.species, staging_.run->species, {}, &Species::name, &Species::name)) {
        return false;
    }
    try {
        apply(changeBetween(before, after).commands);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

void Present::act(const Command& command) {
    if (world_.player()) {
        apply({command});
    }
}

void Present::apply(const std::vector<Command>& commands) {
    if (commands.empty()) {
        return;
    }
    world_.apply(commands);
    keeper_.applied(world_, commands);
    if (inheritance_ && world_.tick() < inheritsUntil_) {
        inheritance_->overrule(commands);
        own_.push_back({world_.tick(), commands});
    }
}

void Present::restage(StagingLog& log) {
    staging_ = log.restage(world_.tick(), std::make_shared<const Scenario>(world_.scenario()));
}

Warnings Present::takeNotices() {
    Warnings notices = world_.takeNotices();
    std::ranges::move(keeper_.takeNotices(), std::back_inserter(notices));
    return notices;
}

} // namespace throng::studio
