#pragma once

#include "lab/metrics.h"

#include <cstdint>
#include <deque>
#include <utility>

namespace throng::studio {

struct Sample {
    std::uint64_t tick = 0;
    double time = 0;
    Measurement measurement;
};

// The latest samples of one run, oldest first.
class MetricHistory {
public:
    static constexpr std::size_t capacity = 900;

    // A second sample of one tick, taken after an edit, replaces the first.
    void add(Sample sample) {
        if (!samples_.empty() && samples_.back().tick == sample.tick) {
            samples_.pop_back();
        } else if (samples_.size() == capacity) {
            samples_.pop_front();
        }
        samples_.push_back(std::move(sample));
    }

    const std::deque<Sample>& samples() const { return samples_; }

private:
    std::deque<Sample> samples_;
};

} // namespace throng::studio
