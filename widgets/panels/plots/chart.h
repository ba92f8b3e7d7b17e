#pragma once

#include "widgets/document/metric_history.h"

#include <QWidget>

#include <optional>

class QCPItemStraightLine;
class QHBoxLayout;
class QLabel;

namespace throng::studio {

class Plot;

// What the charts are to show.
struct Plotted {
    struct Run {
        const MetricHistory* history = nullptr; // null if there is nothing to show
        std::optional<std::size_t> species;     // without one, all agents
    };

    Run run;
    Run original;
    std::optional<double> fork; // seconds; only while a branch is compared
    std::uint64_t tick = 0;     // the playhead's
    double time = 0;
    bool isLive = true;
    QString speciesName;
};

// A plot under a heading. The figures beside the heading are the playhead's, or those under the pointer.
// While a branch is compared, a second row has the original's.
class Chart : public QWidget {
    Q_OBJECT

public:
    void present(const Plotted& plotted);
    void labelValues(const QString& label);

protected:
    struct Figure {
        QLabel* ofRun;
        QLabel* ofOriginal;
    };

    Chart(const QString& name, const QString& title, const QString& xLabel, const QString& yLabel);

    Figure addFigure(QRgb colour);
    QCPItemStraightLine* addUprightLine(const QString& name, const QPen& pen, const QString& layer);
    static void place(QCPItemStraightLine& line, std::optional<double> x); // hides it without a place
    static QPen originalsPen(QRgb colour);

    virtual void plot(const Plotted& plotted) = 0;
    // Shows the figures for the point nearest to `x`, or else the usual ones. Returns that point's place.
    virtual std::optional<double> showFigures(std::optional<double> x) = 0;

    Plot* plot_;
    QLabel* heading_;

private:
    void leaveEvent(QEvent* event) override;
    void redraw();

    QCPItemStraightLine* cursor_;
    QHBoxLayout* runsRow_;
    QWidget* originalsRow_;
    std::optional<int> pointer_; // pixels from the plot's left side
};

} // namespace throng::studio
