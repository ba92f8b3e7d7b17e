#pragma once

#include "widgets/panels/plots/plot.h"

class QToolButton;

namespace throng::studio {

// A plot whose points stand for a sweep's runs, and can be clicked.
class RunPlot : public Plot {
    Q_OBJECT

public:
    struct Spot {
        QPointF place; // on the axes
        std::size_t firstRun = 0;
        std::size_t runs = 1; // a point has one for each seed, and clicks go round them
    };

    RunPlot(const QString& objectName, const QString& title);

    // Leaves plain axes, with nothing on them.
    void wipe();
    // Cells are the unit squares around their places.
    void setSpots(std::vector<Spot> spots, bool areCells = false);
    // Rings the spot of the run that is in the viewport.
    void markRun(std::optional<std::size_t> run);

signals:
    void picked(std::size_t run);
    void pointed(std::size_t firstRun, std::size_t runs); // no runs where there is no spot

private:
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    const Spot* spotAt(QPointF pixel) const;
    void point(const Spot* spot);
    void pick(const Spot& spot);

    std::vector<Spot> spots_;
    bool areCells_ = false;
    std::optional<std::size_t> marked_;
    std::optional<std::size_t> keyed_; // the spot that the arrows have come to
    QCPItemTracer* pointerRing_;
    QCPItemTracer* runRing_;
};

struct CurvePoint {
    double x = 0;
    double mean = 0;
    double low = 0;
    double high = 0;
};

// Unnamed, it stays out of a picture's key.
QCPGraph* addDots(Plot& plot, const QString& name, const QCPScatterStyle& style);
QCPGraph* addCurve(Plot& plot, const QString& name, QRgb colour);
// Fills the room between `low` and `high`.
void addBand(Plot& plot, const QString& name, const QColor& colour, const std::vector<CurvePoint>& points);
void labelTicks(QCPAxis& axis, const QMap<double, QString>& labels);
// With a little room at both ends.
void spanAxis(QCPAxis& axis, double least, double most);
// Its menu saves whichever plot is given at the time.
QToolButton* newSaveButton(const std::function<Plot&()>& plot);

} // namespace throng::studio
