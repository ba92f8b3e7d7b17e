#pragma once

#include <QByteArray>
#include <QString>

#include <string>

class QMenu;
class QWidget;

namespace throng::studio {

class Plot;

enum class PlotFormat { Png, Svg, Csv };

// Pictures have the title and a key above the plot, and one size whatever the panel's.
QByteArray plotPng(Plot& plot);
QByteArray plotSvg(Plot& plot);

// Curves and bars: a column for x and one for each of them, with two more for error bars. A heat map: a row
// for each cell. Where an axis has labels in place of numbers, so has the table. A gap is an empty field.
std::string plotTable(const Plot& plot);

// Throws InputError, and then leaves an existing file as it was.
void savePlot(Plot& plot, PlotFormat format, const QString& path);

// An action for each format, which asks for a file and reports a failure.
void addSavingActions(QMenu& menu, Plot& plot);

// Fills the menu afresh with a submenu of those actions for each plot that the window shows.
void listShownPlots(QMenu& menu, const QWidget& window);

} // namespace throng::studio
