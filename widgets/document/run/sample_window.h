#pragma once

#include "widgets/document/metric_history.h"
#include "widgets/document/timeline.h"

namespace throng::studio {

// What has changed among a run's samples.
struct SampleNews {
    bool replaces = false;
    MetricHistory samples;

    bool isEmpty() const { return !replaces && samples.samples().empty(); }
    void addTo(MetricHistory& history) const;
};

// Keeps the reader's history around the playhead. It moves in fifths of its length, so that playing and
// scrubbing seldom read the recording.
class SampleWindow {
public:
    void add(Sample sample) { news_.samples.add(std::move(sample)); }
    void noteLiveStep() { fifth_ = fifth_ ? std::optional(atPresent) : std::nullopt; }

    // The ticks to load for this timeline, if the history does not suit it. `ticksApart` is that of samples.
    std::optional<TickRange> moveTo(const Timeline& timeline, std::uint64_t ticksApart);
    void load(const Recording& recording, TickRange range);

    SampleNews takeNews() { return std::exchange(news_, {}); }

private:
    static constexpr std::uint64_t atPresent = ~std::uint64_t{0};

    std::optional<std::uint64_t> fifth_; // that the playhead is in; empty until the first load
    SampleNews news_{.replaces = true};
};

} // namespace throng::studio
