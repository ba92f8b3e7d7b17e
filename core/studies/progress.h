#pragma once

#include <chrono>
#include <cstddef>
#include <optional>

namespace throng {

struct StudyProgress {
    std::size_t done = 0; // runs that have ended, also before a resumption
    std::size_t total = 0;
    double fraction = 0;               // 0 to 1; runs under way count in part
    std::optional<double> secondsLeft; // empty until there is enough to go by
};

// Judges the time left by the runs that were done since it was made.
class Pace {
public:
    Pace(std::size_t doneBefore, std::size_t total) : doneBefore_(doneBefore), total_(total) {}

    // `underWay` is the sum of the shares done of the runs that have not ended.
    StudyProgress progress(std::size_t done, double underWay) const;
    // True at first, and then no more than ten times a second.
    bool isReportDue();

private:
    using Clock = std::chrono::steady_clock;

    std::size_t doneBefore_;
    std::size_t total_;
    Clock::time_point start_ = Clock::now();
    Clock::time_point nextReport_ = start_;
};

} // namespace throng
