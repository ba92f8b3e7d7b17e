#include "widgets/panels/view/view_bar.h"

#include "widgets/panels/insight/overlay_menu.h"
#include "widgets/panels/menu_command.h"
#include "widgets/panels/value_inputs.h"
#include "widgets/panels/view/legend.h"
#include "widgets/theme/colours.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"
#include "widgets/tools/picking.h"
#include "widgets/viewport/run_heat.h"

#include <QActionGroup>
#include <QMenu>
#include <QToolButton>

namespace throng::studio {
namespace {

// In the order of the box.
enum HeatChoice { NoHeat, DensityNow, RunsDensity, RunsTraffic };

std::optional<RunHeat> runHeatOf(int choice) {
    if (choice == NoHeat || choice == DensityNow) {
        return std::nullopt;
    }
    return choice == RunsDensity ? RunHeat::Density : RunHeat::Traffic;
}

} // namespace

ViewBar::ViewBar(const Document& document, const Selection& selection, LiveSimulation& simulation,
                 Viewport& viewport)
    : document_(document), selection_(selection), simulation_(simulation), viewport_(viewport),
      menu_(new QMenu(tr("&View"), this)), colourBy_(new ChoiceBox), heatMap_(new ChoiceBox),
      agentLegend_(new Legend), heatLegend_(new Legend) {
    setIconSize({18, 18});
    addColourChoice();
    auto* space = new QWidget;
    space->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    addWidget(space);
    addOverlayMenu();
    addHeatMapChoice();
    addSeparator();
    menu_->addSeparator();
    addCameraCommands();

    connect(&simulation, &LiveSimulation::frameArrived, this, &ViewBar::showLegends);
    apply();
}

void ViewBar::addColourChoice() {
    const std::pair<ColourBy, QString> modes[] = {{ColourBy::Species, tr("Species")},
                                                  {ColourBy::Density, tr("Density")},
                                                  {ColourBy::Speed, tr("Speed")},
                                                  {ColourBy::Waiting, tr("Time Since Steered")},
                                                  {ColourBy::Heading, tr("Heading")}};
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
    colourBy_->setAccessibleName(tr("Colour by"));
    connect(colourBy_, &QComboBox::currentIndexChanged, this, [this, choices](int index) {
        choices->actions().at(index)->setChecked(true);
        apply();
    });
    agentLegend_->setObjectName("agentLegend");
    agentLegend_->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
    addWidget(plainLabel(tr("Colour"), "muted"));
    addWidget(colourBy_);
    addWidget(agentLegend_);
}

void ViewBar::addOverlayMenu() {
    auto* overlays = new OverlayMenu(simulation_, viewport_, this);
    menu_->addSeparator();
    menu_->addMenu(overlays);
    QToolButton* button = newDropDown("overlays", tr("Overlays"), *overlays);
    button->setToolTip(tr("Show what agents sense, smell and plan"));
    addWidget(button);
}

void ViewBar::addHeatMapChoice() {
    const std::pair<QString, QString> maps[] = {
        {tr("No Heat Map"), {}},
        {tr("Density Now"), tr("Agents per m² at this moment; fish per m³, where they are densest")},
        {tr("Run's Density"), tr("Agents per m², averaged over the whole run: where they queue")},
        {tr("Run's Traffic"), tr("Agents that pass in a second through a metre of width, averaged over the "
                                 "whole run: where they are funnelled")}};
    QMenu* submenu = menu_->addMenu(tr("&Heat Map"));
    auto* choices = new QActionGroup(this);
    for (const auto& [name, meaning] : maps) {
        const int index = heatMap_->count();
        heatMap_->addItem(name);
        heatMap_->setItemData(index, meaning, Qt::ToolTipRole);
        choices
            ->addAction(submenu->addAction(name, this, [this, index] { heatMap_->setCurrentIndex(index); }))
            ->setCheckable(true);
    }
    submenu->addSeparator();
    submenu
        ->addAction(
            tr("Show or &Hide"), this,
            [this] { heatMap_->setCurrentIndex(heatMap_->currentIndex() == NoHeat ? lastHeatMap_ : NoHeat); })
        ->setShortcut(Qt::Key_H);
    connect(heatMap_, &QComboBox::currentIndexChanged, this, [this, choices](int index) {
        choices->actions().at(index)->setChecked(true);
        lastHeatMap_ = index == NoHeat ? lastHeatMap_ : index;
        heatMap_->setToolTip(heatMap_->itemData(index, Qt::ToolTipRole).toString());
        heatLegend_->setEnabled(index != NoHeat);
        Watch watch = simulation_.watch();
        if (std::exchange(watch.heat, runHeatOf(index)) != runHeatOf(index)) {
            simulation_.setWatch(watch);
        }
        apply();
    });
    heatMap_->setObjectName("heatMap");
    heatMap_->setAccessibleName(tr("Heat map"));
    heatLegend_->setObjectName("heatLegend");
    // Room for the longest scale, so that the boxes beside it stand still.
    heatLegend_->showScale({colours::heatRamp, 0.88F, runHeatScale({}, RunHeat::Traffic).unit, true});
    heatLegend_->setFixedWidth(heatLegend_->sizeHint().width());
    heatLegend_->showScale(heatScale());
    heatMap_->setCurrentIndex(DensityNow);
    addWidget(heatMap_);
    addWidget(heatLegend_);
}

void ViewBar::addCameraCommands() {
    using Angle = OrbitCamera::Angle;
    addButton("frame", tr("&Frame Arena"), Qt::Key_F, [this] {
        viewport_.frameArena(document_.scenario().arena.bounds, viewport_.camera().angle());
    });
    QAction* closeIn = addMenuCommand(*menu_, "frameSelection", tr("Frame &Selection"), Qt::SHIFT | Qt::Key_F,
                                      [this] { frameSelection(); });
    closeIn->setEnabled(false);
    connect(&selection_, &Selection::changed, closeIn,
            [this, closeIn] { closeIn->setEnabled(!selection_.items().empty()); });

    QAction* player =
        addMenuCommand(*menu_, "framePlayer", tr("Frame &Player"), Qt::SHIFT | Qt::Key_Y, [this] {
            constexpr float surroundings = 10; // metres
            viewport_.closeIn(toQt(simulation_.frame()->player->position), surroundings);
        });
    const auto offerPlayer = [this, player] {
        player->setEnabled(simulation_.frame() && simulation_.frame()->player);
    };
    connect(&simulation_, &LiveSimulation::frameArrived, player, offerPlayer);
    offerPlayer();

    QAction* topView = addButton("top-view", tr("&Top View"), Qt::Key_T, [this] {
        viewport_.setAngle(viewport_.camera().angle() == Angle::Overhead ? Angle::Oblique : Angle::Overhead);
    });
    topView->setCheckable(true);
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

QAction* ViewBar::addButton(const QString& name, const QString& text, Qt::Key key,
                            const std::function<void()>& work) {
    QAction* action = addMenuCommand(*menu_, name, text, key, work);
    action->setIcon(icon(name));
    addAction(action);
    return action;
}

ViewOptions ViewBar::options() const {
    return {.colourBy = static_cast<ColourBy>(colourBy_->currentData().toInt()),
            .heatMap = heatMap_->currentIndex() == DensityNow};
}

void ViewBar::apply() {
    viewport_.setOptions(options());
    showLegends();
}

void ViewBar::showLegends() {
    const FramePtr& frame = simulation_.frame();
    if (!frame) {
        return;
    }
    const FramePtr& original = simulation_.originalFrame();
    const ViewOptions shown = original ? withSharedScales(options(), *frame, *original) : options();
    if (shown.colourBy == ColourBy::Species) {
        agentLegend_->showSpecies(frame->scenario->species);
    } else {
        agentLegend_->showScale(AgentColouring(*frame, shown.colourBy, shown.agentTop).scale());
    }
    const Insight& insight = *frame->insight;
    if (std::exchange(heatInLegend_, insight.heat) != insight.heat || !insight.heat || original) {
        heatLegend_->showScale(insight.heat ? runHeatScale(*insight.heat, insight.heatKind, shown.heatTop)
                                            : heatScale(frame->scenario->species));
    }
}

} // namespace throng::studio
