#pragma once

#include "studio.h"

#include "widgets/panels/experiments/experiment_page.h"

#include <QPointF>

class QCustomPlot;

namespace throng::studio::test {

// 60 zombies in a yard of 14 × 14 m, which run in a moment.
Scenario yard();

// The mean of a metric over ticks `warmup + 1` to `ticks`, from a world that is stepped here.
double meanOf(double Metrics::*metric, const Scenario& scenario, std::uint64_t ticks, std::uint64_t warmup);

// The studio, worked through the Experiments menu and the page that is in front.
class Researcher : public Studio {
public:
    explicit Researcher(Scenario scenario = yard());

    void trigger(const QString& action);
    ExperimentPage& page() const;

    // The `index`th of that name on the page.
    template <typename Type = QWidget>
    Type& part(const QString& name, int index = 0) const {
        Type* found = page().findChildren<Type*>(name).value(index);
        if (found == nullptr) {
            qFatal("The page has no part %d called \"%s\".", index, qPrintable(name));
        }
        return *found;
    }

    QString text(const QString& label, int index = 0) const;
    void click(const QString& button, int index = 0);
    void type(const QString& field, const QString& value, int index = 0);
    void choose(const QString& box, const QVariant& data, int index = 0);
    void setLength(int seeds, int ticks, int warmup);
    void setRange(int row, const QString& path, double from, double to, int steps = 0);
    [[nodiscard]] bool finish(); // waits for the page's work
    [[nodiscard]] bool run();

    QCustomPlot& plot(const QString& name) const;
    QList<QPointF> curve(const QString& plotName, const QString& curveName) const;
    void clickPlot(const QString& name, QPointF place);
    // The hash of the run in the viewport, which is restarted and stepped so far.
    std::uint64_t hashAt(int tick);

    // The parts of the page that are off the screen, or too small for what they show.
    QStringList clippedParts() const;
};

} // namespace throng::studio::test
