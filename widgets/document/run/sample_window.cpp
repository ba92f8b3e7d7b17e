#include "widgets/document/run/sample_window.h"

#include "lab/recording/recording.h"

namespace throng::studio {

void SampleNews::addTo(MetricHistory& history) const {
    if (replaces) {
        history = {};
    }
    for (const Sample& sample : samples.samples()) {
        history.add(sample);
    }
}

std::optional<TickRange> SampleWindow::moveTo(const Timeline& timeline, std::uint64_t ticksApart) {
    const std::uint64_t length = (MetricHistory::capacity - 1) * ticksApart;
    const std::uint64_t stride = length / 5;
    const std::uint64_t fifth = timeline.isLive ? atPresent : timeline.playhead / stride;
    if (std::exchange(fifth_, fifth) == fifth) {
        return std::nullopt;
    }
    const TickRange& whole = timeline.range;
    const std::uint64_t last =
        std::min(whole.last, std::max((timeline.playhead / stride + 3) * stride, whole.first + length));
    return TickRange{last - std::min(length, last - whole.first), last};
}

void SampleWindow::load(const Recording& recording, TickRange range) {
    news_ = {.replaces = true};
    for (MetricSample& sample : recording.samples(range, MetricHistory::capacity)) {
        add({.tick = sample.tick,
             .time = static_cast<double>(sample.tick) / recording.info().tickRate,
             .measurement = std::move(sample.measurement)});
    }
}

} // namespace throng::studio
