#pragma once

#include "widgets/document/live_simulation.h"
#include "widgets/document/selection.h"
#include "widgets/viewport/viewport.h"

#include <QWidget>

class QComboBox;
class QGridLayout;
class QToolBar;

namespace throng::studio {

class Legend;

// Chooses how the viewport shows the run, and says what its colours mean. It takes a second row where one is
// too short.
class ViewBar : public QWidget {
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
    void arrange(bool inTwoRows);
    void resizeEvent(QResizeEvent* event) override;

    const Document& document_;
    const Selection& selection_;
    LiveSimulation& simulation_;
    Viewport& viewport_;
    QMenu* menu_;
    QGridLayout* grid_;
    QToolBar* colourPart_;
    QToolBar* insightPart_;
    QToolBar* cameraPart_;
    bool inTwoRows_ = false;
    QComboBox* colourBy_;
    QComboBox* heatMap_;
    Legend* agentLegend_;
    Legend* heatLegend_;
    int lastHeatMap_ = 0;
    std::shared_ptr<const Patchwork> heatInLegend_;
};

} // namespace throng::studio
