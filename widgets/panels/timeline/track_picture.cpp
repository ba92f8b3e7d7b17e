#include "widgets/panels/timeline/track_picture.h"

#include "widgets/theme/colours.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/round_numbers.h"

#include <QPainter>

namespace throng::studio {
namespace {

constexpr double barTop = marksLaneHeight + 1;
constexpr double barHeight = 6;
constexpr double markMiddle = 8;
constexpr double pixelsForALabel = 70;

constexpr QRgb recordingColour = 0xfff0564c;
constexpr QRgb waveColour = colours::categories[4];
constexpr QRgb branchColour = colours::categories[0];

double secondsBetweenLabels(double least) {
    for (const double step : {15, 30, 60}) {
        if (least > 10 && least <= step) {
            return step;
        }
    }
    return least > 60 ? 60 * roundNumberAbove(least / 60) : roundNumberAbove(least);
}

class TrackPainter {
public:
    TrackPainter(QPainter& painter, const TrackPicture& picture)
        : painter_(painter), picture_(picture), axis_(picture.axis), timeline_(picture.timeline) {}

    void chosenRange() const {
        if (const std::optional<TickRange>& chosen = picture_.chosen) {
            const QRgb colour = picture_.looping ? colours::accent : colours::mutedText;
            painter_.fillRect(band(*chosen, 0, trackHeight), faded(colour, 45));
            for (const std::uint64_t end : {chosen->first, chosen->last}) {
                painter_.fillRect(QRectF(axis_.xOf(end) - 1, 0, 2, trackHeight), faded(colour, 200));
            }
        }
    }

    void bar() const {
        const TickRange& range = timeline_.range;
        fillBar(axis_.ticks, colours::canvas);
        if (timeline_.original) {
            fillBar(timeline_.original->range, colours::line);
        }
        fillBar(range, colours::disabledText);
        const std::uint64_t played = std::min(picture_.playhead, range.last);
        fillBar({range.first, played}, colours::accent);
        if (timeline_.original && timeline_.original->fork < played) {
            fillBar({timeline_.original->fork, played}, branchColour);
        }
        if (!timeline_.file.empty()) {
            painter_.fillRect(band({timeline_.fileStart, range.last}, barTop + barHeight - 3, 3),
                              QColor(recordingColour));
        }
    }

    void times() const {
        const double step =
            secondsBetweenLabels(axis_.length() / axis_.tickRate * pixelsForALabel / axis_.width);
        const double ticksApart = step * axis_.tickRate;
        const auto first =
            static_cast<std::int64_t>(std::ceil(static_cast<double>(axis_.ticks.first) / ticksApart));
        const auto last = static_cast<std::int64_t>(static_cast<double>(axis_.ticks.last) / ticksApart);
        painter_.setPen(QColor(colours::mutedText));
        for (std::int64_t index = first; index <= last; ++index) {
            const double x = std::round(axis_.xOf(static_cast<double>(index) * ticksApart));
            const QString text = timeText(static_cast<double>(index) * step, step);
            painter_.fillRect(QRectF(x, barTop + barHeight, 1, 5), QColor(colours::disabledText));
            if (x + 4 + painter_.fontMetrics().horizontalAdvance(text) < right()) {
                painter_.drawText(QPointF(x + 4, trackHeight - 2), text);
            }
        }
    }

    void marks() const {
        painter_.setPen(QColor(colours::panel));
        for (const Mark& mark : picture_.marks) {
            if (mark.lastTick < axis_.ticks.first || mark.tick > axis_.ticks.last) {
                continue;
            }
            painter_.setOpacity(mark.tick > timeline_.range.last ? 0.45 : 1);
            const QPointF middle(axis_.xOf(mark.tick), markMiddle);
            if (mark.kind == MarkKind::Edit) {
                painter_.fillRect(band({mark.tick, mark.lastTick}, markMiddle - 1, 2),
                                  QColor(colours::attention));
                fillShape({{0, -5}, {5, 0}, {0, 5}, {-5, 0}}, middle, colours::attention);
            } else if (mark.kind == MarkKind::Wave) {
                fillShape({{0, -5}, {5.5, 5}, {-5.5, 5}}, middle, waveColour);
            } else {
                painter_.fillRect(QRectF(middle.x() - 1, 0, 2, barTop + barHeight), QColor(branchColour));
            }
        }
        painter_.setOpacity(1);
    }

    // A name has the room up to the next flag or mark. At the track's end it goes to the left instead.
    void bookmarks() const {
        double limit = right();
        for (std::size_t i = picture_.bookmarks.size(); i-- > 0;) {
            const Bookmark* each = &picture_.bookmarks[i];
            if (!axis_.ticks.holds(each->tick)) {
                continue;
            }
            const double x = axis_.xOf(each->tick);
            const auto next = std::ranges::upper_bound(picture_.marks, each->tick, {}, &Mark::tick);
            limit = next == picture_.marks.end() ? limit : std::min(limit, axis_.xOf(next->tick) - 4);
            painter_.setPen(Qt::NoPen);
            fillShape({{-0.75, 1}, {8, 1}, {5.5, 4.5}, {8, 8}, {0.75, 8}, {0.75, barTop}, {-0.75, barTop}},
                      {x, 0}, colours::text);
            painter_.setPen(QColor(colours::text));
            const QString name = toQString(each->name).simplified();
            const QFontMetrics metrics = painter_.fontMetrics();
            const double start = x - 5 - metrics.horizontalAdvance(name);
            const int room = static_cast<int>(limit - x) - 14;
            const bool goesLeft = limit == right() && room < metrics.horizontalAdvance(name) &&
                                  start > endOfMarksBefore(each->tick);
            if (goesLeft) {
                painter_.drawText(QPointF(start, 10), name);
            } else if (room > 20) {
                painter_.drawText(QPointF(x + 11, 10), metrics.elidedText(name, Qt::ElideRight, room));
            }
            limit = goesLeft ? start : x;
        }
    }

    void playhead() const {
        if (axis_.ticks.holds(picture_.playhead)) {
            painter_.setPen(QPen(QColor(colours::panel), 1.5));
            painter_.setBrush(QColor(colours::text));
            painter_.drawEllipse(QPointF(axis_.xOf(picture_.playhead), barTop + barHeight / 2), 6.5, 6.5);
        }
    }

private:
    double right() const { return axis_.left + axis_.width; }

    double endOfMarksBefore(std::uint64_t tick) const {
        double end = axis_.left;
        for (const Mark& mark : picture_.marks) {
            end = mark.tick < tick ? std::max(end, axis_.xOf(mark.lastTick) + 8) : end;
        }
        for (const Bookmark& bookmark : picture_.bookmarks) {
            end = bookmark.tick < tick ? std::max(end, axis_.xOf(bookmark.tick) + pixelsForALabel) : end;
        }
        return end;
    }

    QRectF band(TickRange range, double top, double height) const {
        const auto xOf = [this](std::uint64_t tick) {
            return std::clamp(axis_.xOf(tick), axis_.left, right());
        };
        return {xOf(range.first), top, xOf(range.last) - xOf(range.first), height};
    }

    void fillBar(TickRange range, QRgb colour) const {
        painter_.setPen(Qt::NoPen);
        painter_.setBrush(QColor(colour));
        painter_.drawRoundedRect(band(range, barTop, barHeight), 2, 2);
    }

    void fillShape(const QList<QPointF>& corners, QPointF place, QRgb colour) const {
        painter_.setBrush(QColor(colour));
        painter_.drawPolygon(QPolygonF(corners).translated(place));
    }

    QPainter& painter_;
    const TrackPicture& picture_;
    const TimeAxis& axis_;
    const Timeline& timeline_;
};

} // namespace

void paintTrack(QPainter& painter, const TrackPicture& picture) {
    QFont small = painter.font();
    small.setPixelSize(11);
    painter.setFont(small);
    painter.setRenderHint(QPainter::Antialiasing);

    const TrackPainter parts(painter, picture);
    parts.chosenRange();
    parts.bar();
    parts.times();
    parts.marks();
    parts.bookmarks();
    parts.playhead();
}

QString timeText(double seconds, double step) {
    const int decimals = std::max(0, static_cast<int>(std::ceil(-std::log10(step) - 1e-9)));
    const double scale = std::pow(10, decimals);
    const double rounded = std::round(seconds * scale) / scale;
    if (rounded < 60) {
        return QString::number(rounded, 'f', decimals) + " s";
    }
    const double minutes = std::floor(rounded / 60);
    return QString("%1:%2")
        .arg(minutes, 0, 'f', 0)
        .arg(rounded - 60 * minutes, decimals > 0 ? decimals + 3 : 2, 'f', decimals, '0');
}

} // namespace throng::studio
