#include "widgets/main_window.h"

#include "widgets/docks.h"
#include "widgets/panel_layout.h"
#include "widgets/panels/compare/comparison_view.h"
#include "widgets/panels/editing/edit_menu.h"
#include "widgets/panels/editing/editor_input.h"
#include "widgets/panels/editing/tool_bar.h"
#include "widgets/panels/experiments/experiments_menu.h"
#include "widgets/panels/exports/export_actions.h"
#include "widgets/panels/files/file_actions.h"
#include "widgets/panels/help/help_menu.h"
#include "widgets/panels/insight/mute_bar.h"
#include "widgets/panels/insight/overlay_key.h"
#include "widgets/panels/insight/overlay_menu.h"
#include "widgets/panels/keyboard_focus.h"
#include "widgets/panels/playing/game_input.h"
#include "widgets/panels/playing/play_bar.h"
#include "widgets/panels/timeline/recording_actions.h"
#include "widgets/panels/timeline/timeline_bar.h"
#include "widgets/panels/timeline/transport_bar.h"
#include "widgets/panels/view/camera_menu.h"
#include "widgets/panels/view/notice_banner.h"
#include "widgets/panels/view/status_bar.h"
#include "widgets/panels/view/view_bar.h"
#include "widgets/theme/plain_text.h"
#include "widgets/tools/spawn_watch.h"
#include "widgets/viewport/viewport.h"
#include "widgets/window_menu.h"

#include <QCloseEvent>
#include <QFileInfo>
#include <QMenuBar>
#include <QVBoxLayout>

namespace throng::studio {

MainWindow::MainWindow(Document& document, LiveSimulation& simulation, const Graphics& graphics)
    : document_(document), simulation_(simulation), selection_(document),
      files_(new FileActions(document, simulation, this)), notices_(new NoticeBanner(this)),
      viewport_(new Viewport(graphics)),
      editor_(std::make_unique<Editor>(document, selection_, viewport_->camera(), this)),
      focus_(std::make_unique<KeyboardFocus>(*this)) {
    auto* editMenu = new EditMenu(*editor_, this);
    auto* tools = new ToolBar(*editor_);
    auto* viewBar = new ViewBar(document, selection_, simulation, *viewport_);
    viewBar->menu()->addMenu(newCameraMenu(*editor_, *viewport_, this));
    auto* transport = new TransportBar(document, simulation);
    auto* comparison = new ComparisonView(simulation, *viewport_);
    addToolBars(editMenu->toolBarActions(), transport, tools);
    setCentralWidget(newCentre(viewBar, comparison, *transport->menu()));
    connectEditor(editMenu);
    setContextMenuPolicy(Qt::NoContextMenu);

    TimelineBar* timeline = addTimeline(*transport, comparison->actions());
    QMenu* playMenu =
        addPlay(tools, transport->menu()->actions() + findChild<OverlayMenu*>()->actions() +
                           QList{findChild<QAction*>("addBookmark"), findChild<QAction*>("exportPicture")});
    const Docks docks = addDocks(*this, {document, simulation, selection_, *editor_, *viewport_, *files_,
                                         *tools, *editMenu, *viewBar->menu(), *playMenu});
    auto* experiments = new ExperimentsMenu(document, simulation, *files_, *this, *docks.experiments);
    connect(files_, &FileActions::studyChosen, experiments, &ExperimentsMenu::openStudy);
    centralWidget()->layout()->addWidget(experiments->visitBar());

    viewBar->menu()->addSeparator();
    viewBar->menu()->addActions(notices_->actions());
    layout_ = new PanelLayout(*this, docks);
    QMenu* windowMenu =
        newWindowMenu(*this, {docks, *viewport_, *timeline->toggleViewAction(), *experiments->panelAction()},
                      *layout_, *focus_);

    for (QMenu* menu : std::initializer_list<QMenu*>{files_->menu(), editMenu, tools->menu(), viewBar->menu(),
                                                     transport->menu(), timeline->menu(), playMenu,
                                                     experiments, windowMenu, newHelpMenu(*this)}) {
        menuBar()->addMenu(menu);
    }
    followDocumentAndRun();
    layout_->restore();
}

MainWindow::~MainWindow() = default;

void MainWindow::followDocumentAndRun() {
    connect(&document_, &Document::changed, this, &MainWindow::showTitle);
    connect(&simulation_, &LiveSimulation::restarted, this, &MainWindow::showTitle);
    connect(&simulation_, &LiveSimulation::comparisonChanged, this, &MainWindow::showTitle);
    connect(&document_, &Document::replaced, this, &MainWindow::frameArena);
    connect(files_, &FileActions::exampleOpened, this, [this] { simulation_.setPlaying(true); });
    connect(&simulation_, &LiveSimulation::frameArrived, this,
            [this] { viewport_->showFrame(simulation_.frame()); });
    viewport_->showFrame(simulation_.frame());
    showTitle();
    frameArena();
}

void MainWindow::connectEditor(QMenu* editMenu) {
    auto* status = new StatusBar(simulation_, *viewport_);
    setStatusBar(status);
    connect(editor_.get(), &Editor::changed, status, [this, status] {
        status->showHint(game_ && game_->mode() != Game::Mode::Off ? QString() : editor_->hint());
    });
    connect(editor_.get(), &Editor::noticed, notices_, &NoticeBanner::add);
    auto* spawns = new SpawnWatch(document_, simulation_, this);
    connect(spawns, &SpawnWatch::noticed, notices_, &NoticeBanner::add);
    connect(spawns, &SpawnWatch::withdrawn, notices_, &NoticeBanner::remove);
    connect(new EditorInput(*editor_, *viewport_, this), &EditorInput::menuWanted, editMenu,
            [editMenu](QPoint place) { editMenu->popup(place); });
}

TimelineBar* MainWindow::addTimeline(TransportBar& transport, const QList<QAction*>& choicesOfRun) {
    auto* bar = new TimelineBar(simulation_, this);
    bar->menu()->addActions(choicesOfRun);
    addToolBar(Qt::BottomToolBarArea, bar);
    auto* recording = new RecordingActions(document_, simulation_, *transport.menu(), *files_->menu(), this);
    connect(recording, &RecordingActions::noticed, notices_, &NoticeBanner::add);
    transport.addButtons(bar->menu()->stepBack(), recording->record());
    connect(new ExportActions(document_, simulation_, *viewport_, *files_->exportMenu(), this),
            &ExportActions::warned, notices_, &NoticeBanner::add);
    return bar;
}

QMenu* MainWindow::addPlay(QToolBar* tools, const QList<QAction*>& allowedMeanwhile) {
    game_ = std::make_unique<Game>(document_, simulation_, this);
    auto* bar = new PlayBar(*game_);
    new GameInput(*game_, *viewport_, bar->menu()->actions() + allowedMeanwhile);
    connect(game_.get(), &Game::modeChanged, this, [this] {
        layout_->makeRoomForPlay(game_->mode() != Game::Mode::Off);
        editor_->leave();
    });
    bar->setMovable(false);
    bar->setIconSize(tools->iconSize());
    removeToolBarBreak(tools);
    insertToolBar(tools, bar);
    insertToolBarBreak(tools);
    return bar->menu();
}

void MainWindow::open(const QString& path) {
    if (!findChild<ExperimentsMenu*>()->openExample(path)) {
        files_->open(path);
    }
}

void MainWindow::warn(const QString& message) {
    notices_->add(message);
}

QWidget* MainWindow::newCentre(QWidget* viewBar, QWidget* views, QMenu& simulationMenu) {
    connect(&document_, &Document::replaced, notices_, &NoticeBanner::clear);
    connect(&document_, &Document::editRefused, notices_, &NoticeBanner::add);
    connect(&simulation_, &LiveSimulation::noticed, notices_, &NoticeBanner::add);
    connect(files_, &FileActions::warned, notices_, &NoticeBanner::add);

    auto* centre = new QWidget;
    auto* layout = new QVBoxLayout(centre);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(viewBar);
    layout->addWidget(views, 1);
    layout->addWidget(newMuteBar(document_, simulation_, simulationMenu));
    layout->addWidget(new OverlayKey(simulation_));
    notices_->floatOver(*viewport_);
    viewport_->setFocusPolicy(Qt::TabFocus);
    viewport_->setAccessibleName(tr("3D view"));
    viewport_->setMinimumSize(180, 100); // on a small screen there may be two, with the plots below
    return centre;
}

void MainWindow::addToolBars(const QList<QAction*>& editActions, QToolBar* transport, QToolBar* tools) {
    auto* bar = new QToolBar(tr("Document"));
    bar->setObjectName("document");
    bar->addActions(files_->toolBarActions());
    bar->addActions(editActions);
    bar->addSeparator();
    for (QAction* action : bar->actions()) {
        // The others' icons explain themselves.
        action->setPriority(action->objectName() == "gallery" ? QAction::NormalPriority
                                                              : QAction::LowPriority);
    }
    for (QToolBar* each : {bar, transport, tools}) {
        each->setMovable(false);
        each->setIconSize({18, 18});
        addToolBar(each);
    }
    insertToolBarBreak(tools);
}

void MainWindow::showTitle() {
    const std::filesystem::path& recording = simulation_.timeline().opened;
    const QString title = recording.empty() ? document_.title() : QFileInfo(recording).fileName();
    setWindowTitle(tr("[*]%1 — Throng Studio").arg(plainWindowTitle(title)));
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
        layout_->remember();
    }
}

} // namespace throng::studio
