#pragma once

#include "lab/insight/observer.h"
#include "lab/recording/replay.h"
#include "widgets/document/load_limits.h"

namespace throng::studio {

// A world that is simulated again from a recording, and watched for as long as it goes tick by tick.
class Past {
public:
    Past(const Recording& recording, const Execution& execution) : replay_(recording, execution) {}

    // False if it was cancelled; the next call goes on from there. Throws InputError.
    bool reach(std::uint64_t tick, const Watch& watch, const KeepGoing& keepGoing);
    bool isAt(std::uint64_t tick) const { return reached_ == tick; }

    const World& world() const { return replay_.world(); }
    World takeWorld();
    Observer& observer() { return observer_; }
    // Of the last reach(), if that was a single step.
    std::optional<Duration> stepCost() const { return stepCost_; }

private:
    Replay replay_;
    std::optional<std::uint64_t> reached_;
    Observer observer_;
    std::optional<Duration> stepCost_;
};

} // namespace throng::studio
