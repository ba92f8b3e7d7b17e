#pragma once

#include "widgets/document/frame.h"

#include <chrono>
#include <limits>

namespace throng::studio {

constexpr double fullSpeed = std::numeric_limits<double>::infinity();

// Says when each tick is due. It decides when ticks happen, never how long a tick is.
class TickPacer {
public:
    using Clock = std::chrono::steady_clock;

    // After a longer stall the rest is given up, so the crowd does not race to make it good.
    static constexpr std::chrono::milliseconds longestCatchUp{100};

    // `speed` is in simulated seconds for each real one, or fullSpeed.
    void start(Clock::time_point now, double tickRate, double speed);

    Clock::time_point nextDue() const { return due_; }
    // True if a tick is due, which then counts as done.
    bool takeTick(Clock::time_point now);
    void recordCost(Clock::duration cost);

    const Pace& pace() const { return pace_; }

private:
    // The ticks since pace_ was last worked out.
    struct Window {
        Clock::time_point start;
        int ticks = 0;
        Clock::duration givenUp{};
    };

    void closeWindow(Clock::time_point now);

    double tickRate_ = 1;
    Clock::duration interval_{};
    Clock::time_point due_;
    Window window_;
    Pace pace_;
};

} // namespace throng::studio
