#pragma once

#include "widgets/theme/colours.h"

#include <qcustomplot.h>

#include <functional>
#include <string>

namespace throng::studio {

// A plot in the studio's theme. Its context menu and File → Export → Plot save it as PNG, SVG or CSV.
//
// - Name each plottable: the name heads its column, and stands in the picture's key unless the plottable
//   was removed from the legend. One whose name is set empty is left out of both, unless all are.
// - A band is two named graphs, one of which fills the channel to the other.
// - A heat map's values are named by the label of its colour scale.
// - What lies on the layer "overlay", such as a line that follows the pointer, is left out of pictures.
// - Keep pens 1 px wide: wider ones are some thirty times slower.
class Plot : public QCustomPlot {
    Q_OBJECT

public:
    Plot(const QString& objectName, const QString& title, const QString& xLabel, const QString& yLabel);

    // For menus, file names and saved pictures. The plot itself does not show it.
    QString title() const { return accessibleName(); }
    void setTitle(const QString& title) { setAccessibleName(title); }

    // By default, that of plotTable().
    std::string csv() const;
    void setCsvSource(std::function<std::string()> source) { csvSource_ = std::move(source); }

private:
    void contextMenuEvent(QContextMenuEvent* event) override;

    std::function<std::string()> csvSource_;
};

// For further axes, such as a colour scale's.
void styleAxis(QCPAxis& axis, const QString& label);

// Sets the upper end. It grows at once and shrinks only when most of the axis is empty, so it stands still.
void fitAxis(QCPAxis& axis, double largest);

} // namespace throng::studio
