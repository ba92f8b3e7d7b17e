#pragma once

#include "widgets/document/live_simulation.h"
#include "widgets/document/selection.h"
#include "widgets/viewport/viewport.h"

#include <QToolBar>

class QComboBox;

namespace throng::studio {

class Legend;

// Chooses how the viewport shows the run, and says what its colours mean.
class ViewBar : public QToolBar {
    Q_OBJECT

public:
    ViewBar(const Document& document, const Selection& selection, LiveSimulation& simulation,
            Viewport& viewport);

    // The same commands, for the menu bar.
    QMenu* menu() const { return menu_; }

private:
    void addColourChoice();
    void addOverlayMenu();
    void addHeatMapChoice();
    void addCameraCommands();
    void frameSelection();
    QAction* addButton(const QString& name, const QString& text, Qt::Key key,
                       const std::function<void()>& work);
    ViewOptions options() const;
    void apply();
    void showLegends();

    const Document& document_;
    const Selection& selection_;
    LiveSimulation& simulation_;
    Viewport& viewport_;
    QMenu* menu_;
    QComboBox* colourBy_;
    QComboBox* heatMap_;
    Legend* agentLegend_;
    Legend* heatLegend_;
    int lastHeatMap_ = 0;
    std::shared_ptr<const Patchwork> heatInLegend_;
};

} // namespace throng::studio
