#pragma once

#include "widgets/document/live_simulation.h"
#include "widgets/document/selection.h"
#include "widgets/viewport/viewport.h"

#include <QToolBar>

class QCheckBox;
class QComboBox;

namespace throng::studio {

class Legend;

// Chooses how the viewport shows the run, and says what its colours mean.
class ViewBar : public QToolBar {
    Q_OBJECT

public:
    ViewBar(const Document& document, const Selection& selection, const LiveSimulation& simulation,
            Viewport& viewport);

    // The same commands, for the menu bar.
    QMenu* menu() const { return menu_; }

private:
    void addColourChoice();
    void addHeatMapSwitch();
    void addCameraCommands();
    void frameSelection();
    QAction* addCommand(const QString& name, const QString& text, Qt::Key key);
    ViewOptions options() const;
    void apply();
    void showAgentLegend();

    const Document& document_;
    const Selection& selection_;
    const LiveSimulation& simulation_;
    Viewport& viewport_;
    QMenu* menu_;
    QComboBox* colourBy_;
    QCheckBox* heatMap_;
    Legend* agentLegend_;
};

} // namespace throng::studio
