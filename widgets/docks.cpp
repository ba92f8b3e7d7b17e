#include "widgets/docks.h"

#include "widgets/panels/editing/outliner.h"
#include "widgets/panels/editing/tool_bar.h"
#include "widgets/panels/files/file_actions.h"
#include "widgets/panels/insight/agent_picker.h"
#include "widgets/panels/insight/inspector.h"
#include "widgets/panels/menu_command.h"
#include "widgets/panels/plots/plots_panel.h"
#include "widgets/panels/properties/properties_panel.h"
#include "widgets/panels/tuning/tuning_panel.h"
#include "widgets/panels/waves/waves_panel.h"
#include "widgets/viewport/viewport.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QMenu>

namespace throng::studio {
namespace {

QDockWidget* addDock(QMainWindow& window, const QString& name, const QString& title, QWidget* panel,
                     Qt::DockWidgetArea area) {
    auto* dock = new QDockWidget(title);
    dock->setObjectName(name);
    dock->setFeatures(QDockWidget::DockWidgetClosable);
    dock->setTitleBarWidget(new QWidget);
    dock->setWidget(panel);
    window.addDockWidget(area, dock);
    return dock;
}

// As a tab behind another.
QDockWidget* addDockBehind(QMainWindow& window, QDockWidget& front, const QString& name, const QString& title,
                           QWidget* panel) {
    const Qt::DockWidgetArea area = window.dockWidgetArea(&front);
    QDockWidget* dock = addDock(window, name, title, panel, area);
    window.setTabPosition(area, QTabWidget::North);
    window.tabifyDockWidget(&front, dock);
    front.raise();
    return dock;
}

TuningPanel* newTuningPanel(const DockContext& context) {
    auto* tuning = new TuningPanel(context.document, context.files);
    QObject::connect(tuning, &TuningPanel::speciesShown, &context.tools, &ToolBar::showSpecies);
    QObject::connect(&context.tools, &ToolBar::speciesChosen, tuning, &TuningPanel::showSpecies);
    const auto tint = [viewport = &context.viewport, tuning] {
        viewport->tintGroundSteeperThan(tuning->steepestSlope());
    };
    QObject::connect(tuning, &TuningPanel::steepestSlopeChanged, &context.viewport, tint);
    tint();

    QAction* exports = context.files.exportMenu()->menuAction();
    context.files.menu()->insertActions(exports, tuning->actions());
    context.files.menu()->insertSeparator(exports);
    return tuning;
}

// Of the two panels that share the place, the one for what was last clicked comes to the front.
QDockWidget* addInspector(QMainWindow& window, const DockContext& context, QDockWidget& properties,
                          TuningPanel* tuning) {
    auto* inspector = new Inspector(context.document, context.simulation, context.viewport);
    QDockWidget* dock = addDockBehind(window, properties, "inspector", QObject::tr("Inspector"), inspector);
    QObject::connect(tuning, &TuningPanel::speciesShown, inspector, &Inspector::showSpecies);
    QObject::connect(inspector, &Inspector::speciesPicked, tuning, &TuningPanel::showSpecies);
    QObject::connect(&context.selection, &Selection::changed, &properties,
                     [selection = &context.selection, &properties] {
                         if (!selection->items().empty()) {
                             properties.raise();
                         }
                     });
    auto* picker = new AgentPicker(context.editor, context.simulation, context.viewport, &window);
    QObject::connect(picker, &AgentPicker::picked, dock, [dock, inspector](std::uint32_t id) {
        inspector->inspect(id);
        bringUp(*dock);
    });
    QObject::connect(picker, &AgentPicker::dismissed, inspector,
                     [inspector] { inspector->inspect(std::nullopt); });

    context.viewMenu.addSeparator();
    addMenuCommand(context.viewMenu, "inspectCentre", QObject::tr("&Inspect the Agent at the Centre"),
                   Qt::Key_A, [picker] { picker->pickAtCentre(); });
    context.viewMenu.addActions(inspector->actions());
    return dock;
}

QDockWidget* addWaves(QMainWindow& window, const DockContext& context, QDockWidget& plots) {
    auto* waves = new WavesPanel(context.document, context.selection, context.simulation);
    QDockWidget* dock = addDockBehind(window, plots, "waves", QObject::tr("Waves"), waves);
    const auto showWaves = [dock] { bringUp(*dock); };
    QObject::connect(waves, &WavesPanel::wanted, dock, showWaves);
    context.playMenu.addSeparator();
    context.playMenu.addAction(QObject::tr("Edit &Waves"), dock, showWaves)->setShortcut(Qt::Key_F7);
    context.playMenu.addActions(waves->actions());
    return dock;
}

} // namespace

Docks addDocks(QMainWindow& window, const DockContext& context) {
    auto* outliner = new Outliner(context.document, context.selection);
    auto* properties = new PropertiesPanel(context.document, context.selection);
    TuningPanel* tuning = newTuningPanel(context);
    QObject::connect(outliner, &Outliner::speciesChosen, properties, &PropertiesPanel::showSpecies);
    QObject::connect(outliner, &Outliner::speciesChosen, tuning, &TuningPanel::showSpecies);

    window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    QDockWidget* upperLeft =
        addDock(window, "outliner", QObject::tr("Outliner"), outliner, Qt::LeftDockWidgetArea);
    QDockWidget* lowerLeft =
        addDock(window, "properties", QObject::tr("Properties"), properties, Qt::LeftDockWidgetArea);
    QDockWidget* right =
        addDock(window, "tuning", QObject::tr("Parameters"), tuning, Qt::RightDockWidgetArea);
    QDockWidget* bottom = addDock(window, "plots", QObject::tr("Plots"), new PlotsPanel(context.simulation),
                                  Qt::BottomDockWidgetArea);
    QDockWidget* inspector = addInspector(window, context, *lowerLeft, tuning);
    QObject::connect(outliner, &Outliner::speciesChosen, lowerLeft,
                     [lowerLeft](std::optional<std::size_t> species) {
                         if (species) {
                             lowerLeft->raise();
                         }
                     });

    QObject::connect(outliner, &Outliner::wanted, upperLeft, [upperLeft] { bringUp(*upperLeft); });
    context.editMenu.addSeparator();
    context.editMenu.addActions(outliner->actions());

    const Docks docks{.outliner = upperLeft,
                      .properties = lowerLeft,
                      .inspector = inspector,
                      .tuning = right,
                      .plots = bottom,
                      .waves = addWaves(window, context, *bottom),
                      // It shares the place of the Inspector, which then comes up as a tab beside it.
                      .experiments = addDockBehind(window, *lowerLeft, "experiments",
                                                   QObject::tr("Experiments"), new QWidget)};
    sizeDocks(window, docks);
    return docks;
}

void sizeDocks(QMainWindow& window, const Docks& docks) {
    window.resizeDocks({docks.outliner, docks.tuning}, {248, 304}, Qt::Horizontal);
    window.resizeDocks({docks.outliner, docks.properties}, {207, 417}, Qt::Vertical);
}

void bringUp(QDockWidget& dock) {
    dock.show();
    dock.raise();
}

} // namespace throng::studio
