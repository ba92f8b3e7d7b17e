#include "widgets/panels/timeline/timeline_track.h"

#include "widgets/document/rewind_limits.h"
#include "widgets/panels/timeline/track_picture.h"
#include "widgets/theme/colours.h"
#include "widgets/theme/plain_text.h"

#include <QPainter>
#include <QToolTip>
#include <QtEvents>

namespace throng::studio {
namespace {

using namespace std::chrono_literals;

constexpr double margin = 8;     // pixels, for the playhead at either end
constexpr double withinGrip = 5; // pixels
constexpr double shortestLiveSeconds = 10;
constexpr double fewestTicksInView = 20;
constexpr qsizetype mostLinesInATip = 12;

double tickRateOf(const LiveSimulation& simulation) {
    return simulation.frame() ? simulation.frame()->scenario->settings.tickRate : 60;
}

} // namespace

TimelineTrack::TimelineTrack(LiveSimulation& simulation, const Marks& marks)
    : simulation_(simulation), marks_(marks), repaints_(50ms, [this] { update(); }) {
    setObjectName("track");
    setAccessibleName(tr("Timeline"));
    setFixedHeight(trackHeight);
    setMinimumWidth(200);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setMouseTracking(true);
    connect(&simulation, &LiveSimulation::restarted, this, [this] {
        zoom_.reset();
        drag_.reset();
    });
    connect(&simulation, &LiveSimulation::timelineChanged, this, &TimelineTrack::followPlayhead);
    for (const auto change : {&LiveSimulation::timelineChanged, &LiveSimulation::playbackChanged,
                              &LiveSimulation::bookmarksChanged}) {
        connect(&simulation, change, &repaints_, &Throttle::request);
    }
    connect(&marks, &Marks::changed, &repaints_, &Throttle::request);
}

// A young run leaves room to grow into.
TickRange TimelineTrack::wholeSpan() const {
    const TickRange reach = simulation_.timeline().reach();
    const double shortest =
        simulation_.timeline().opened.empty() ? std::ceil(shortestLiveSeconds * tickRateOf(simulation_)) : 1;
    return {reach.first, std::max(reach.last, reach.first + static_cast<std::uint64_t>(shortest))};
}

TimeAxis TimelineTrack::axis() const {
    if (drag_) {
        return drag_->axis;
    }
    return {zoom_.value_or(wholeSpan()), margin, width() - 2 * margin, tickRateOf(simulation_)};
}

void TimelineTrack::zoomTo(double first, double length) {
    const TickRange whole = wholeSpan();
    const auto ticks = static_cast<std::uint64_t>(std::max(length, fewestTicksInView));
    zoom_.reset();
    if (ticks < whole.last - whole.first) {
        const std::uint64_t start =
            std::clamp(static_cast<std::uint64_t>(std::max(first, 0.0)), whole.first, whole.last - ticks);
        zoom_ = {start, start + ticks};
    }
}

void TimelineTrack::zoomAtPlayhead(double factor) {
    const double length = std::max(axis().length() * factor, fewestTicksInView);
    zoomTo(static_cast<double>(simulation_.playhead()) - length / 2, length);
    update();
}

void TimelineTrack::followPlayhead() {
    const std::uint64_t playhead = simulation_.playhead();
    if (std::exchange(followed_, playhead) != playhead && zoom_ && !drag_ && !zoom_->holds(playhead)) {
        const double length = axis().length();
        zoomTo(static_cast<double>(playhead) - length / 5, length);
    }
}

// In the lane of the marks the nearest one attracts the pointer.
std::uint64_t TimelineTrack::tickAt(QPoint place) const {
    const TimeAxis along = axis();
    const TickRange reach = simulation_.timeline().reach();
    std::uint64_t tick = std::clamp(along.tickAt(place.x()), reach.first, reach.last);
    if (place.y() >= 0 && place.y() < marksLaneHeight) {
        double nearest = withinGrip + 3;
        for (const std::uint64_t stop : marks_.stops()) {
            if (const double distance = std::abs(along.xOf(stop) - place.x()); distance < nearest) {
                nearest = distance;
                tick = stop;
            }
        }
    }
    return tick;
}

// The bar itself always scrubs, because the playhead often rests on an end of the range.
std::optional<std::uint64_t> TimelineTrack::otherEndOfRangeAt(QPoint place) const {
    const std::optional<TickRange>& chosen = simulation_.chosenRange();
    if (!chosen || place.y() < 2 * trackHeight / 3) {
        return std::nullopt;
    }
    const auto isNear = [&](std::uint64_t end) {
        return std::abs(axis().xOf(end) - place.x()) <= withinGrip;
    };
    if (isNear(chosen->last)) {
        return chosen->first;
    }
    return isNear(chosen->first) ? std::optional(chosen->last) : std::nullopt;
}

QString TimelineTrack::describe(QPoint place) const {
    const TimeAxis along = axis();
    const auto isNear = [&](std::uint64_t first, std::uint64_t last) {
        return place.x() >= along.xOf(first) - withinGrip && place.x() <= along.xOf(last) + withinGrip + 3;
    };
    QStringList lines;
    for (const Bookmark& bookmark : simulation_.bookmarks()) {
        if (isNear(bookmark.tick, bookmark.tick)) {
            lines << (toQString(bookmark.name) + "\n" + toQString(bookmark.note).left(600)).trimmed();
        }
    }
    for (const Mark& mark : marks_.all()) {
        if (isNear(mark.tick, mark.lastTick)) {
            lines << toQString(mark.text);
        }
    }
    if (lines.size() > mostLinesInATip) {
        lines = lines.first(mostLinesInATip) << tr("and %1 more").arg(lines.size() - mostLinesInATip);
    } else if (lines.isEmpty()) {
        lines << tr("Drag to rewind, Shift+drag to choose a range, and scroll to zoom.");
    }
    const std::uint64_t tick = tickAt(place);
    lines.prepend(tr("%1 · tick %2")
                      .arg(timeText(static_cast<double>(tick) / along.tickRate, 0.1), groupedDigits(tick)));
    return lines.join('\n');
}

bool TimelineTrack::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip && simulation_.timeline().recording) {
        const auto& help = static_cast<const QHelpEvent&>(*event);
        QToolTip::showText(help.globalPos(), plainToolTip(describe(help.pos())), this,
                           QRect(help.pos().x() - 2, 0, 5, height()));
        return true;
    }
    return QWidget::event(event);
}

void TimelineTrack::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    if (simulation_.timeline().keeping == Keeping::Nothing) {
        painter.setPen(QColor(colours::mutedText));
        painter.drawText(rect(), Qt::AlignCenter,
                         tr("Rewind is off, as it is for more than %1 agents. Rec still records to a file.")
                             .arg(groupedDigits(mostAgentsToRewind)));
        return;
    }
    paintTrack(painter, {axis(), simulation_.timeline(), simulation_.playhead(), simulation_.chosenRange(),
                         simulation_.isLooping(), marks_.all(), simulation_.bookmarks()});
}

void TimelineTrack::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || !simulation_.timeline().recording) {
        return;
    }
    const bool choosing = event->modifiers().testFlag(Qt::ShiftModifier);
    drag_ = Drag{axis(), choosing ? tickAt(event->pos()) : otherEndOfRangeAt(event->pos())};
    dragTo(event->pos());
}

void TimelineTrack::dragTo(QPoint place) {
    const std::uint64_t tick = tickAt(place);
    if (const std::optional<std::uint64_t> anchor = drag_->anchor; !anchor) {
        simulation_.scrub(tick);
    } else if (tick != *anchor) {
        simulation_.chooseRange(TickRange{std::min(tick, *anchor), std::max(tick, *anchor)});
    }
}

void TimelineTrack::mouseMoveEvent(QMouseEvent* event) {
    if (drag_) {
        dragTo(event->pos());
    } else {
        setCursor(otherEndOfRangeAt(event->pos()) ? Qt::SizeHorCursor : Qt::ArrowCursor);
    }
}

void TimelineTrack::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || !drag_) {
        return;
    }
    const std::uint64_t tick = tickAt(event->pos());
    const std::optional<std::uint64_t> anchor = std::exchange(drag_, std::nullopt)->anchor;
    if (!anchor) {
        simulation_.seek(tick);
    } else if (tick == *anchor) {
        simulation_.chooseRange(std::nullopt);
    }
    update();
}

void TimelineTrack::mouseDoubleClickEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && simulation_.timeline().recording) {
        emit doubleClicked(tickAt(event->pos()));
    }
}

void TimelineTrack::wheelEvent(QWheelEvent* event) {
    if (drag_) {
        return;
    }
    const TimeAxis along = axis();
    const double factor = std::pow(0.7, event->angleDelta().y() / 120.0);
    const double length = std::max(along.length() * factor, fewestTicksInView);
    const double share = std::clamp((event->position().x() - along.left) / along.width, 0.0, 1.0);
    const double sideways = -event->angleDelta().x() / 120.0 * length / 10;
    zoomTo(static_cast<double>(along.ticks.first) + share * (along.length() - length) + sideways, length);
    update();
}

void TimelineTrack::contextMenuEvent(QContextMenuEvent* event) {
    if (!drag_) {
        emit menuWanted(tickAt(event->pos()), event->globalPos());
    }
}

} // namespace throng::studio
