#pragma once

#include "widgets/document/timeline.h"
#include "widgets/panels/timeline/time_axis.h"

#include <QString>

#include <span>

class QPainter;

namespace throng::studio {

// The track has three lanes, from the top: marks, the bar, and the times.
constexpr int trackHeight = 36;
constexpr int marksLaneHeight = 14;

struct TrackPicture {
    TimeAxis axis;
    const Timeline& timeline;
    std::uint64_t playhead = 0;
    std::optional<TickRange> chosen;
    bool looping = false;
    std::span<const Mark> marks; // those beyond the present are the original's
    std::span<const Bookmark> bookmarks;
};

void paintTrack(QPainter& painter, const TrackPicture& picture);

// "7 s", "1:05" or "1:05.25", with as many decimals as tell times `step` seconds apart.
QString timeText(double seconds, double step = 1);

} // namespace throng::studio
