#pragma once

#include "widgets/panels/throttle.h"
#include "widgets/panels/timeline/marks.h"
#include "widgets/panels/timeline/time_axis.h"

#include <QWidget>

namespace throng::studio {

// The strip of time: it scrubs, chooses a range, zooms, and tells of its marks.
class TimelineTrack : public QWidget {
    Q_OBJECT

public:
    TimelineTrack(LiveSimulation& simulation, const Marks& marks);

    TimeAxis axis() const;
    void zoomAtPlayhead(double factor); // below 1, it shows less
    // What the tooltip says there, as plain text.
    QString describe(QPoint place) const;

signals:
    // `tick` is that of the mark under the pointer, if there is one.
    void menuWanted(std::uint64_t tick, QPoint onScreen);
    void doubleClicked(std::uint64_t tick);

private:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

    TickRange wholeSpan() const;
    void zoomTo(double first, double length);
    void followPlayhead();
    std::uint64_t tickAt(QPoint place) const;
    std::optional<std::uint64_t> otherEndOfRangeAt(QPoint place) const;
    void dragTo(QPoint place);

    struct Drag {
        TimeAxis axis; // as it was at the press, so that nothing slides under the pointer
        std::optional<std::uint64_t> anchor; // the fixed end of a range; empty while scrubbing
    };

    LiveSimulation& simulation_;
    const Marks& marks_;
    std::optional<TickRange> zoom_;
    std::uint64_t followed_ = 0;
    std::optional<Drag> drag_;
    Throttle repaints_;
};

} // namespace throng::studio
