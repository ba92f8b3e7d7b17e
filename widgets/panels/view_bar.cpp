#include "widgets/panels/view_bar.h"

#include "widgets/panels/legend.h"
#include "widgets/panels/value_inputs.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"
#include "widgets/tools/picking.h"

#include <QActionGroup>
#include <QCheckBox>
#include <QMenu>

namespace throng::studio {

ViewBar::ViewBar(const Document& document, const Selection& selection, const LiveSimulation& simulation,
                 Viewport& viewport)
    : document_(document), selection_(selection), simulation_(simulation), viewport_(viewport),
      menu_(new QMenu(tr("&View"), this)), colourBy_(new ChoiceBox),
      heatMap_(new QCheckBox(tr("Density heat map"))), agentLegend_(new Legend) {
    setIconSize({18, 18});
    addColourChoice();
    auto* space = new QWidget;
    space->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    addWidget(space);
    addHeatMapSwitch();
    addSeparator();
    menu_->addSeparator();
    addCameraCommands();

    connect(&simulation, &LiveSimulation::frameArrived, this, &ViewBar::showAgentLegend);
    apply();
}

void ViewBar::addColourChoice() {
    const std::pair<ColourBy, QString> modes[] = {{ColourBy::Species, tr("Species")},
                                                  {ColourBy::Density, tr("Density")},
                                                  {ColourBy::Speed, tr("Speed")},
                                                  {ColourBy::Waiting, tr("Time Since Steered")}};
    auto* choices = new QActionGroup(this);
    for (const auto& [mode, name] : modes) {
        const int index = colourBy_->count();
        colourBy_->addItem(name, static_cast<int>(mode));
        QAction* action = menu_->addAction(tr("Colour by %1").arg(name), this,
                                           [this, index] { colourBy_->setCurrentIndex(index); });
        action->setShortcut(Qt::Key_1 + index);
        action->setCheckable(true);
        action->setChecked(index == 0);
        choices->addAction(action);
    }
    colourBy_->setObjectName("colourBy");
    connect(colourBy_, &QComboBox::currentIndexChanged, this, [this, choices](int index) {
        choices->actions().at(index)->setChecked(true);
        apply();
    });
    agentLegend_->setObjectName("agentLegend");
    addWidget(plainLabel(tr("Colour by"), "muted"));
    addWidget(colourBy_);
    addWidget(agentLegend_);
}

void ViewBar::addHeatMapSwitch() {
    auto* legend = new Legend;
    legend->showScale(heatScale());
    menu_->addSeparator();
    QAction* action = menu_->addAction(tr("Density &Heat Map"));
    action->setShortcut(Qt::Key_H);
    action->setCheckable(true);
    connect(action, &QAction::toggled, heatMap_, &QCheckBox::setChecked);
    connect(heatMap_, &QCheckBox::toggled, this, [this, action, legend](bool on) {
        action->setChecked(on);
        legend->setEnabled(on);
        apply();
    });
    heatMap_->setObjectName("heatMap");
    heatMap_->setFocusPolicy(Qt::TabFocus);
    heatMap_->setChecked(true);
    addWidget(heatMap_);
    addWidget(legend);
}

void ViewBar::addCameraCommands() {
    using Angle = OrbitCamera::Angle;
    connect(addCommand("frame", tr("&Frame Arena"), Qt::Key_F), &QAction::triggered, this,
            [this] { viewport_.frameArena(document_.scenario().arena.bounds, viewport_.camera().angle()); });
    QAction* closeIn = menu_->addAction(tr("Frame &Selection"), this, &ViewBar::frameSelection);
    closeIn->setShortcut(Qt::SHIFT | Qt::Key_F);
    closeIn->setEnabled(false);
    connect(&selection_, &Selection::changed, closeIn,
            [this, closeIn] { closeIn->setEnabled(!selection_.items().empty()); });
    QAction* topView = addCommand("top-view", tr("&Top View"), Qt::Key_T);
    topView->setCheckable(true);
    connect(topView, &QAction::triggered, this,
            [this](bool on) { viewport_.setAngle(on ? Angle::Overhead : Angle::Oblique); });
    connect(&viewport_, &Viewport::cameraMoved, topView,
            [this, topView] { topView->setChecked(viewport_.camera().angle() == Angle::Overhead); });
}

void ViewBar::frameSelection() {
    constexpr double margin = 3; // metres, for the handles and the surroundings
    const Scenario& scenario = document_.scenario();
    if (const std::optional<Box> box = boxOf(scenario, selection_.items())) {
        const Point centre = centreOf(*box);
        viewport_.closeIn(toQt({centre, Ground(scenario.arena).heightAt(centre)}),
                          static_cast<float>(1.2 * lengthOf(box->max - centre) + margin));
    }
}

QAction* ViewBar::addCommand(const QString& name, const QString& text, Qt::Key key) {
    QAction* action = menu_->addAction(icon(name), text);
    action->setShortcut(key);
    action->setToolTip(QString("%1 (%2)").arg(action->iconText(), action->shortcut().toString()));
    addAction(action);
    return action;
}

ViewOptions ViewBar::options() const {
    return {.colourBy = static_cast<ColourBy>(colourBy_->currentData().toInt()),
            .heatMap = heatMap_->isChecked()};
}

void ViewBar::apply() {
    viewport_.setOptions(options());
    showAgentLegend();
}

void ViewBar::showAgentLegend() {
    const FramePtr& frame = simulation_.frame();
    if (!frame) {
        return;
    }
    if (const ColourBy mode = options().colourBy; mode == ColourBy::Species) {
        agentLegend_->showSpecies(frame->scenario->species);
    } else {
        agentLegend_->showScale(AgentColouring(*frame, mode).scale());
    }
}

} // namespace throng::studio
