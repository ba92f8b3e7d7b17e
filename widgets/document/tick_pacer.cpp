#include "widgets/document/tick_pacer.h"

#include <cmath>

namespace throng::studio {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr Seconds windowLength{1};
constexpr double toleratedLoss = 0.05; // the share of a window that may be given up without a word
constexpr double costSmoothing = 0.05;

} // namespace

void TickPacer::start(Clock::time_point now, double tickRate, double speed) {
    tickRate_ = tickRate;
    interval_ = std::chrono::duration_cast<Clock::duration>(Seconds(1 / (tickRate * speed)));
    due_ = now + interval_;
    window_ = {.start = now};
    pace_.speed = std::isfinite(speed) ? speed : 0;
    pace_.behind = false;
}

bool TickPacer::takeTick(Clock::time_point now) {
    if (now < due_) {
        return false;
    }
    if (const Clock::time_point earliest = now - longestCatchUp; due_ < earliest) {
        window_.givenUp += earliest - due_;
        due_ = earliest;
    }
    due_ += interval_;
    ++window_.ticks;
    if (now - window_.start >= windowLength) {
        closeWindow(now);
    }
    return true;
}

void TickPacer::recordCost(Clock::duration cost) {
    const double seconds = Seconds(cost).count();
    pace_.tickSeconds = std::lerp(pace_.tickSeconds, seconds, pace_.tickSeconds > 0 ? costSmoothing : 1);
}

void TickPacer::closeWindow(Clock::time_point now) {
    const Seconds elapsed = now - window_.start;
    pace_.speed = window_.ticks / tickRate_ / elapsed.count();
    pace_.behind = interval_ > Clock::duration::zero() && window_.givenUp > elapsed * toleratedLoss;
    window_ = {.start = now};
}

} // namespace throng::studio
