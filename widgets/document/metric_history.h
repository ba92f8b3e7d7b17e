#pragma once

#include "lab/metrics.h"

#include <algorithm>
#include <cstdint>
#include <deque>
#include <utility>

namespace throng::studio {

struct Sample {
    std::uint64_t tick = 0;
    double time = 0;
    Measurement measurement;
};

// The samples of one run around the playhead, oldest first.
class MetricHistory {
public:
    static constexpr std::size_t capacity = 900;

    // A second sample of one tick, taken after an edit, replaces the first. To make room, the end that is
    // farther from the new sample goes.
    void add(Sample sample) {
        const auto place = std::ranges::lower_bound(samples_, sample.tick, {}, &Sample::tick);
        if (place != samples_.end() && place->tick == sample.tick) {
            *place = std::move(sample);
            return;
        }
        const bool isLate = place - samples_.begin() > samples_.end() - place;
        samples_.insert(place, std::move(sample));
        if (samples_.size() > capacity) {
            isLate ? samples_.pop_front() : samples_.pop_back();
        }
    }

    // The last one at or before the tick, or null.
    const Sample* at(std::uint64_t tick) const {
        const auto after = std::ranges::upper_bound(samples_, tick, {}, &Sample::tick);
        return after == samples_.begin() ? nullptr : &*std::prev(after);
    }

    const std::deque<Sample>& samples() const { return samples_; }

private:
    std::deque<Sample> samples_;
};

} // namespace throng::studio
