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
#include <QGridLayout>
#include <QMenu>
#include <QToolBar>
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

QToolBar* newPart(const char* name) {
    auto* part = new QToolBar;
    part->setObjectName(name);
    part->setIconSize({18, 18});
    part->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred); // as high as its row
    return part;
}

} // namespace

ViewBar::ViewBar(const Document& document, const Selection& selection, LiveSimulation& simulation,
                 Viewport& viewport)
    : document_(document), selection_(selection), simulation_(simulation), viewport_(viewport),
      menu_(new QMenu(tr("&View"), this)), grid_(new QGridLayout(this)), colourPart_(newPart("colourPart")),
      insightPart_(newPart("insightPart")), cameraPart_(newPart("cameraPart")), colourBy_(new ChoiceBox),
      heatMap_(new ChoiceBox), agentLegend_(new Legend), heatLegend_(new Legend) {
    addColourChoice();
    addOverlayMenu();
    addHeatMapChoice();
    menu_->addSeparator();
    addCameraCommands();
    grid_->setContentsMargins({});
    grid_->setSpacing(0);
    grid_->setColumnStretch(0, 1);
    grid_->addWidget(colourPart_, 0, 0);
    grid_->addWidget(cameraPart_, 0, 2);
    arrange(false);

    connect(&simulation, &LiveSimulation::frameArrived, this, &ViewBar::showLegends);
    apply();
}

void ViewBar::arrange(bool inTwoRows) {
    inTwoRows_ = inTwoRows;
    // In a row of its own, nothing follows the legend that would move with it.
    heatLegend_->setMinimumWidth(inTwoRows ? 0 : heatLegend_->maximumWidth());
    grid_->removeWidget(insightPart_);
    if (inTwoRows) {
        grid_->addWidget(insightPart_, 1, 0, 1, 3);
    } else {
        grid_->addWidget(insightPart_, 0, 1);
    }
}

void ViewBar::resizeEvent(QResizeEvent* /*event*/) {
    // Whatever the legends show, so that choosing a colour never moves the view.
    constexpr int roomForSpecies = 110;
    const auto widthBeside = [](const QToolBar* part, const Legend* legend) {
        return part->sizeHint().width() - std::max(legend->sizeHint().width(), legend->minimumWidth());
    };
    const int oneRow = widthBeside(colourPart_, agentLegend_) + roomForSpecies +
                       widthBeside(insightPart_, heatLegend_) + heatLegend_->maximumWidth() +
                       cameraPart_->sizeHint().width();
    if (const bool isNarrow = width() < oneRow; isNarrow != inTwoRows_) {
        arrange(isNarrow);
    }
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
    colourPart_->addWidget(plainLabel(tr("Colour"), "muted"));
    colourPart_->addWidget(colourBy_);
    colourPart_->addWidget(agentLegend_);
}

void ViewBar::addOverlayMenu() {
    auto* overlays = new OverlayMenu(simulation_, viewport_, this);
    menu_->addSeparator();
    menu_->addMenu(overlays);
    QToolButton* button = newDropDown("overlays", tr("Overlays"), *overlays);
    button->setToolTip(tr("Show what agents sense, smell and plan"));
    insightPart_->addWidget(button);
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
    insightPart_->addWidget(heatMap_);
    insightPart_->addWidget(heatLegend_);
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
    cameraPart_->addAction(action);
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
