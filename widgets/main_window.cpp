#include "widgets/main_window.h"

#include "studies/study_files.h"
#include "widgets/panels/edit_menu.h"
#include "widgets/panels/editor_input.h"
#include "widgets/panels/experiments/experiments_menu.h"
#include "widgets/panels/file_actions.h"
#include "widgets/panels/game_input.h"
#include "widgets/panels/insight/agent_picker.h"
#include "widgets/panels/insight/inspector.h"
#include "widgets/panels/insight/mute_bar.h"
#include "widgets/panels/insight/overlay_key.h"
#include "widgets/panels/insight/overlay_menu.h"
#include "widgets/panels/notice_banner.h"
#include "widgets/panels/outliner.h"
#include "widgets/panels/play_bar.h"
#include "widgets/panels/plots/plots_panel.h"
#include "widgets/panels/properties_panel.h"
#include "widgets/panels/status_bar.h"
#include "widgets/panels/tool_bar.h"
#include "widgets/panels/transport_bar.h"
#include "widgets/panels/tuning_panel.h"
#include "widgets/panels/view_bar.h"
#include "widgets/panels/waves_panel.h"
#include "widgets/theme/plain_text.h"
#include "widgets/tools/spawn_watch.h"
#include "widgets/viewport/viewport.h"

#include <QCloseEvent>
#include <QDockWidget>
#include <QMenuBar>
#include <QScreen>
#include <QSettings>
#include <QToolButton>
#include <QVBoxLayout>

namespace throng::studio {

// Raised when panels are added, which a layout saved before has no place for.
constexpr int layoutVersion = 2;

MainWindow::MainWindow(Document& document, LiveSimulation& simulation, const Graphics& graphics)
    : document_(document), simulation_(simulation), selection_(document),
      files_(new FileActions(document, this)), notices_(new NoticeBanner(this)),
      viewport_(new Viewport(graphics)),
      editor_(std::make_unique<Editor>(document, selection_, viewport_->camera(), this)) {
    auto* editMenu = new EditMenu(*editor_, this);
    auto* tools = new ToolBar(*editor_);
    auto* viewBar = new ViewBar(document, selection_, simulation, *viewport_);
    auto* transport = new TransportBar(document, simulation);
    for (QMenu* menu :
         {files_->menu(), static_cast<QMenu*>(editMenu), tools->menu(), viewBar->menu(), transport->menu()}) {
        menuBar()->addMenu(menu);
    }
    addToolBars(editMenu->toolBarActions(), transport, tools);
    setCentralWidget(newCentre(viewBar));
    connectEditor(editMenu);
    setContextMenuPolicy(Qt::NoContextMenu);

    viewBar->menu()->addSeparator();
    viewBar->menu()->addActions(addPanels(tools));
    viewBar->menu()->addAction(addWaves(*addPlay(tools, *transport->menu())));

    // It shares the place of the Inspector, which then comes up as a tab beside it.
    QDockWidget* laboratory = addPanel("experiments", tr("Experiments"), nullptr, Qt::LeftDockWidgetArea);
    tabifyDockWidget(findChild<QDockWidget*>("inspector"), laboratory);
    auto* experiments = new ExperimentsMenu(document, simulation, *files_, *this, *laboratory);
    menuBar()->addMenu(experiments);
    viewBar->menu()->addAction(experiments->panelAction());
    centralWidget()->layout()->addWidget(experiments->visitBar());

    connect(&document, &Document::changed, this, &MainWindow::showTitle);
    connect(&document, &Document::replaced, this, &MainWindow::frameArena);
    connect(files_, &FileActions::exampleOpened, this, [this] { simulation_.setPlaying(true); });
    connect(&simulation, &LiveSimulation::frameArrived, this,
            [this] { viewport_->showFrame(simulation_.frame()); });
    viewport_->showFrame(simulation.frame());
    showTitle();
    frameArena();
    restoreLayout();
}

MainWindow::~MainWindow() = default;

void MainWindow::connectEditor(QMenu* editMenu) {
    auto* status = new StatusBar(simulation_, *viewport_);
    setStatusBar(status);
    connect(editor_.get(), &Editor::changed, status,
            [this, status] { status->showHint(layoutBeforePlay_.isEmpty() ? editor_->hint() : QString()); });
    connect(editor_.get(), &Editor::noticed, notices_, &NoticeBanner::add);
    auto* spawns = new SpawnWatch(document_, simulation_, this);
    connect(spawns, &SpawnWatch::noticed, notices_, &NoticeBanner::add);
    connect(spawns, &SpawnWatch::withdrawn, notices_, &NoticeBanner::remove);
    connect(new EditorInput(*editor_, *viewport_, this), &EditorInput::menuWanted, editMenu,
            [editMenu](QPoint place) { editMenu->popup(place); });
}

QMenu* MainWindow::addPlay(QToolBar* tools, const QMenu& simulationMenu) {
    game_ = std::make_unique<Game>(document_, simulation_, this);
    auto* bar = new PlayBar(*game_);
    new GameInput(*game_, *viewport_,
                  bar->menu()->actions() + simulationMenu.actions() + findChild<OverlayMenu*>()->actions());
    connect(game_.get(), &Game::modeChanged, this,
            [this] { makeRoomForPlay(game_->mode() != Game::Mode::Off); });
    bar->setMovable(false);
    bar->setIconSize(tools->iconSize());
    removeToolBarBreak(tools);
    insertToolBar(tools, bar);
    insertToolBarBreak(tools);
    menuBar()->addMenu(bar->menu());
    return bar->menu();
}

QAction* MainWindow::addWaves(QMenu& menu) {
    auto* waves = new WavesPanel(document_, selection_, simulation_);
    auto* plots = findChild<QDockWidget*>("plots");
    QDockWidget* dock = addPanel("waves", tr("&Waves"), waves, Qt::BottomDockWidgetArea);
    setTabPosition(Qt::BottomDockWidgetArea, QTabWidget::North);
    tabifyDockWidget(plots, dock);
    plots->raise();
    const auto bringUp = [dock] {
        dock->show();
        dock->raise();
    };
    connect(waves, &WavesPanel::wanted, dock, bringUp);
    menu.addSeparator();
    menu.addAction(tr("Edit &Waves"), dock, bringUp)->setShortcut(Qt::Key_F7);
    menu.addActions(waves->actions());
    return dock->toggleViewAction();
}

void MainWindow::open(const QString& path) {
    if (holdsStudy(path.toStdU16String())) {
        findChild<ExperimentsMenu*>()->openStudy(path);
    } else {
        files_->open(path);
    }
}

void MainWindow::warn(const QString& message) {
    notices_->add(message);
}

QWidget* MainWindow::newCentre(QWidget* viewBar) {
    connect(&document_, &Document::replaced, notices_, &NoticeBanner::clear);
    connect(&document_, &Document::editRefused, notices_, &NoticeBanner::add);
    connect(&simulation_, &LiveSimulation::noticed, notices_, &NoticeBanner::add);
    connect(files_, &FileActions::warned, notices_, &NoticeBanner::add);

    auto* centre = new QWidget;
    auto* layout = new QVBoxLayout(centre);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(viewBar);
    layout->addWidget(viewport_, 1);
    layout->addWidget(newMuteBar(document_, simulation_));
    layout->addWidget(new OverlayKey(simulation_));
    notices_->floatOver(*viewport_);
    return centre;
}

QList<QAction*> MainWindow::addPanels(ToolBar* tools) {
    auto* outliner = new Outliner(document_, selection_);
    auto* properties = new PropertiesPanel(document_, selection_);
    auto* tuning = new TuningPanel(document_, *files_);
    connect(outliner, &Outliner::speciesChosen, properties, &PropertiesPanel::showSpecies);
    connect(outliner, &Outliner::speciesChosen, tuning, &TuningPanel::showSpecies);
    connect(tuning, &TuningPanel::speciesShown, tools, &ToolBar::showSpecies);
    connect(tools, &ToolBar::speciesChosen, tuning, &TuningPanel::showSpecies);
    const auto tint = [this, tuning] { viewport_->tintGroundSteeperThan(tuning->steepestSlope()); };
    connect(tuning, &TuningPanel::steepestSlopeChanged, viewport_, tint);
    tint();

    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    QDockWidget* upperLeft = addPanel("outliner", tr("&Outliner"), outliner, Qt::LeftDockWidgetArea);
    QDockWidget* lowerLeft = addPanel("properties", tr("P&roperties"), properties, Qt::LeftDockWidgetArea);
    QDockWidget* right = addPanel("tuning", tr("P&arameters"), tuning, Qt::RightDockWidgetArea);
    QDockWidget* bottom =
        addPanel("plots", tr("&Plots"), new PlotsPanel(simulation_), Qt::BottomDockWidgetArea);
    QDockWidget* inspector = addInspector(lowerLeft, tuning);
    connect(outliner, &Outliner::speciesChosen, lowerLeft, [lowerLeft](std::optional<std::size_t> species) {
        if (species) {
            lowerLeft->raise();
        }
    });
    resizeDocks({upperLeft, right}, {248, 304}, Qt::Horizontal);
    resizeDocks({upperLeft, lowerLeft}, {243, 417}, Qt::Vertical);
    return {upperLeft->toggleViewAction(), lowerLeft->toggleViewAction(), inspector->toggleViewAction(),
            right->toggleViewAction(), bottom->toggleViewAction()};
}

// Of the two panels that share the place, the one for what was last clicked comes to the front.
QDockWidget* MainWindow::addInspector(QDockWidget* behind, TuningPanel* tuning) {
    auto* inspector = new Inspector(document_, simulation_, *viewport_);
    QDockWidget* dock = addPanel("inspector", tr("&Inspector"), inspector, Qt::LeftDockWidgetArea);
    setTabPosition(Qt::LeftDockWidgetArea, QTabWidget::North);
    tabifyDockWidget(behind, dock);
    behind->raise();
    connect(tuning, &TuningPanel::speciesShown, inspector, &Inspector::showSpecies);
    connect(inspector, &Inspector::speciesPicked, tuning, &TuningPanel::showSpecies);
    connect(&selection_, &Selection::changed, behind, [this, behind] {
        if (!selection_.items().empty()) {
            behind->raise();
        }
    });
    auto* picker = new AgentPicker(*editor_, simulation_, *viewport_, this);
    connect(picker, &AgentPicker::picked, dock, [dock, inspector](std::uint32_t id) {
        inspector->inspect(id);
        dock->show();
        dock->raise();
    });
    connect(picker, &AgentPicker::dismissed, inspector, [inspector] { inspector->inspect(std::nullopt); });
    return dock;
}

QDockWidget* MainWindow::addPanel(const QString& name, const QString& title, QWidget* panel,
                                  Qt::DockWidgetArea area) {
    auto* dock = new QDockWidget(title);
    dock->setObjectName(name);
    dock->setFeatures(QDockWidget::DockWidgetClosable);
    dock->setTitleBarWidget(new QWidget);
    dock->setWidget(panel);
    addDockWidget(area, dock);
    return dock;
}

void MainWindow::addToolBars(const QList<QAction*>& editActions, QToolBar* transport, QToolBar* tools) {
    auto* bar = new QToolBar(tr("Document"));
    bar->setObjectName("document");
    bar->addActions(files_->toolBarActions());
    bar->addActions(editActions);
    bar->addSeparator();
    for (QAction* action : bar->actions()) {
        if (auto* button = qobject_cast<QToolButton*>(bar->widgetForAction(action));
            button && action->objectName() == "gallery") {
            button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        }
    }
    for (QToolBar* each : {bar, transport, tools}) {
        each->setMovable(false);
        each->setIconSize({18, 18});
        addToolBar(each);
    }
    insertToolBarBreak(tools);
}

// The panels are out of the mouse's reach then.
void MainWindow::makeRoomForPlay(bool playing) {
    if (playing && layoutBeforePlay_.isEmpty()) {
        layoutBeforePlay_ = saveState();
        // From a panel that hides, the focus would go to a box of the tool bar.
        centralWidget()->setFocus();
        std::ranges::for_each(findChildren<QDockWidget*>(), &QWidget::hide);
        findChild<QToolBar*>("tools")->hide();
    } else if (!playing && !layoutBeforePlay_.isEmpty()) {
        restoreState(std::exchange(layoutBeforePlay_, {}));
    }
    editor_->leave();
}

void MainWindow::restoreLayout() {
    const QSettings settings;
    if (!restoreGeometry(settings.value("window/geometry").toByteArray())) {
        resize(QSize(1600, 900).boundedTo(screen()->availableSize()));
        setWindowState(Qt::WindowMaximized);
    }
    restoreState(settings.value("window/panels").toByteArray(), layoutVersion);
}

void MainWindow::showTitle() {
    setWindowTitle(tr("[*]%1 — Throng Studio").arg(plainWindowTitle(document_.title())));
    setWindowModified(document_.isModified());
}

void MainWindow::frameArena() {
    viewport_->frameArena(document_.scenario().arena.bounds, viewport_->camera().angle());
}

bool MainWindow::event(QEvent* event) {
    // Left to Qt, the focus would go to the first box of the tool bar, which would swallow the editor's keys.
    if (event->type() == QEvent::WindowActivate && focusWidget() == nullptr) {
        centralWidget()->setFocus();
    }
    return QMainWindow::event(event);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(files_->mayDiscard());
    if (event->isAccepted()) {
        findChild<ExperimentsMenu*>()->putAway();
        QSettings settings;
        settings.setValue("window/geometry", saveGeometry());
        settings.setValue("window/panels", saveState(layoutVersion));
    }
}

} // namespace throng::studio
