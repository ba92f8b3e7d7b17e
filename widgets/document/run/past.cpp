#include "widgets/document/run/past.h"

#include <utility>

namespace throng::studio {

bool Past::reach(std::uint64_t tick, const Watch& watch, const KeepGoing& keepGoing) {
    if (isAt(tick)) {
        return true;
    }
    const std::optional<std::uint64_t> from = std::exchange(reached_, std::nullopt);
    stepCost_.reset();
    if (from && *from + 1 == tick) {
        const auto start = std::chrono::steady_clock::now();
        replay_.seek(tick);
        stepCost_ = std::chrono::steady_clock::now() - start;
    } else if (replay_.seek(tick, keepGoing)) {
        observer_ = {};
    } else {
        return false;
    }
    observer_.afterTick(replay_.world(), watch);
    reached_ = tick;
    return true;
}

World Past::takeWorld() {
    reached_.reset();
    return replay_.takeWorld();
}

} // namespace throng::studio
