#include "studies/progress.h"

#include <algorithm>

namespace throng {

StudyProgress Pace::progress(std::size_t done, double underWay) const {
    const auto total = static_cast<double>(total_);
    const double work = std::min(static_cast<double>(done) + underWay, total);
    const double workHere = work - static_cast<double>(doneBefore_);
    const double seconds = std::chrono::duration<double>(Clock::now() - start_).count();
    StudyProgress progress{.done = done, .total = total_, .fraction = work / total};
    if (done == total_ || (workHere > 0 && seconds >= 0.5)) {
        progress.secondsLeft = done == total_ ? 0 : seconds * (total - work) / workHere;
    }
    return progress;
}

bool Pace::isReportDue() {
    const Clock::time_point now = Clock::now();
    if (now < nextReport_) {
        return false;
    }
    nextReport_ = now + std::chrono::milliseconds(100);
    return true;
}

} // namespace throng
