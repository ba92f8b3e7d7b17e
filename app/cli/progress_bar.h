#pragma once

#include <chrono>
#include <cstdint>
#include <string_view>

namespace throng::cli {

// One line on standard error, drawn only if that is a terminal.
class ProgressBar {
public:
    explicit ProgressBar(std::uint64_t totalTicks = 1);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() { clear(); }

    void update(std::uint64_t ticksDone);
    // For work that is not counted in ticks.
    void draw(double share, std::string_view text);
    bool isOnTerminal() const { return onTerminal_; }
    // Makes room for other output. The next update draws the bar again.
    void clear();

private:
    using Clock = std::chrono::steady_clock;

    std::uint64_t totalTicks_;
    bool onTerminal_;
    bool drawn_ = false;
    Clock::time_point start_ = Clock::now();
    Clock::time_point lastDrawn_;
};

} // namespace throng::cli
