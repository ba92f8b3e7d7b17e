#pragma once

#include "widgets/panels/plots/chart.h"

class QCPGraph;
class QCPItemText;

namespace throng::studio {

// One or two metrics over time, with the playhead and a branch's fork. The original's lines are dashed.
class TimeChart : public Chart {
    Q_OBJECT

public:
    struct Line {
        QString name;
        double Metrics::*metric;
        double leastTop = 0; // of the axis
        bool counts = false; // its values are whole numbers
    };

    TimeChart(const QString& name, const QString& title, const QString& unit,
              std::initializer_list<Line> lines);

signals:
    void clicked(double time);

private:
    struct Series {
        Line line;
        Figure figure;
        QCPGraph* ofRun;
        QCPGraph* ofOriginal;
    };

    void plot(const Plotted& plotted) override;
    void markFork(std::optional<double> fork);
    std::optional<double> showFigures(std::optional<double> x) override;

    std::vector<Series> series_;
    QCPItemStraightLine* playhead_;
    QCPItemStraightLine* fork_;
    QCPItemText* forkLabel_;
    double time_ = 0; // the playhead's
};

} // namespace throng::studio
