#include "widgets/panels/timeline/timeline_menu.h"

#include "widgets/panels/context_menu.h"
#include "widgets/panels/menu_command.h"
#include "widgets/panels/timeline/bookmark_edits.h"
#include "widgets/panels/timeline/track_picture.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <cmath>

namespace throng::studio {

TimelineMenu::TimelineMenu(LiveSimulation& simulation, Marks& marks, QWidget* window)
    : QMenu(tr("Ti&meline"), window), simulation_(simulation), marks_(marks) {
    setObjectName("timelineMenu");
    addMoves();
    addSeparator();
    addRange();
    addSeparator();
    addBookmarks();
    addSeparator();
    branch_ =
        addCommand("branch", tr("Branch &Here"), Qt::CTRL | Qt::Key_K, [this] { simulation_.branch(); });
    branch_->setIcon(studio::icon("branch"));
    branch_->setIconText(tr("Branch"));
    branch_->setToolTip(
        tr("Branch here, and compare with the original (Ctrl+K). Any edit in the past does the same."));

    for (const auto change : {&LiveSimulation::timelineChanged, &LiveSimulation::playbackChanged,
                              &LiveSimulation::bookmarksChanged}) {
        connect(&simulation, change, this, &TimelineMenu::refresh);
    }
    refresh();
}

QAction* TimelineMenu::addCommand(const QString& name, const QString& text, const QKeySequence& shortcut,
                                  const std::function<void()>& work) {
    return addMenuCommand(*this, name, text, shortcut, work);
}

void TimelineMenu::addMoves() {
    stepBack_ =
        addCommand("stepBack", tr("Step &Back One Tick"), Qt::Key_Comma, [this] { simulation_.stepBack(); });
    stepBack_->setIcon(studio::icon("step-back"));
    needingAPast_
        << stepBack_
        << addCommand("secondBack", tr("Back&ward One Second"), Qt::Key_Less, [this] { skip(false); })
        << addCommand("secondOn", tr("&Forward One Second"), Qt::Key_Greater, [this] { skip(true); })
        << addCommand("previousMark", tr("Pre&vious Mark"), Qt::CTRL | Qt::Key_Comma, [this] { jump(false); })
        << addCommand("nextMark", tr("&Next Mark"), Qt::CTRL | Qt::Key_Period, [this] { jump(true); })
        << addCommand("toStart", tr("Go to &Start"), Qt::CTRL | Qt::Key_Home,
                      [this] { simulation_.seek(simulation_.timeline().range.first); });
    toPresent_ = addCommand("toPresent", tr("Go to &Present"), Qt::CTRL | Qt::Key_End, [this] {
        const bool wasPlaying = simulation_.isPlaying();
        simulation_.goToPresent();
        simulation_.setPlaying(wasPlaying && simulation_.timeline().opened.empty());
    });
    toPresent_->setIcon(studio::icon("present"));
}

void TimelineMenu::addRange() {
    needingAPast_ << addCommand("rangeStart", tr("Start Range Here (&In)"), Qt::Key_I,
                                [this] { moveEndOfRange(&TickRange::first, simulation_.playhead()); })
                  << addCommand("rangeEnd", tr("En&d Range Here (Out)"), Qt::Key_O,
                                [this] { moveEndOfRange(&TickRange::last, simulation_.playhead()); });
    clearRange_ = addCommand("clearRange", tr("&Clear Range"), Qt::CTRL | Qt::SHIFT | Qt::Key_L,
                             [this] { simulation_.chooseRange(std::nullopt); });
    loop_ = addCommand("loop", tr("&Loop Range"), Qt::CTRL | Qt::Key_L,
                       [this] { simulation_.setLooping(loop_->isChecked()); });
    loop_->setCheckable(true);
    loop_->setIcon(studio::icon("loop"));
    loop_->setIconText(tr("Loop"));
    needingAPast_ << loop_;
}

void TimelineMenu::addBookmarks() {
    addBookmark_ = addCommand("addBookmark", tr("&Add Bookmark"), Qt::CTRL | Qt::Key_B,
                              [this] { addBookmark(simulation_, simulation_.playhead()); });
    addBookmark_->setIcon(studio::icon("bookmark"));
    addBookmark_->setIconText(tr("Bookmark"));
    addCommand("editBookmark", tr("Bookmark's Name and No&te…"), Qt::CTRL | Qt::SHIFT | Qt::Key_B,
               [this] { editBookmark(simulation_, simulation_.playhead(), parentWidget()); });
    removeBookmark_ = addCommand("removeBookmark", tr("&Remove Bookmark"), {},
                                 [this] { removeBookmark(simulation_, simulation_.playhead()); });
    QMenu* list = addMenu(tr("&Go to Bookmark"));
    list->setObjectName("bookmarks");
    list->setToolTipsVisible(true);
    connect(this, &QMenu::aboutToShow, this, [this, list] { listBookmarks(*list); });
}

void TimelineMenu::listBookmarks(QMenu& menu) {
    menu.clear();
    for (const Bookmark& bookmark : simulation_.bookmarks()) {
        if (simulation_.frame() && simulation_.timeline().reach().holds(bookmark.tick)) {
            const double seconds =
                static_cast<double>(bookmark.tick) / simulation_.frame()->scenario->settings.tickRate;
            const QString name = fontMetrics().elidedText(toQString(bookmark.name), Qt::ElideRight, 400);
            QAction* action = menu.addAction(plainMenuText(name) + '\t' + timeText(seconds, 0.1), this,
                                             [this, tick = bookmark.tick] { simulation_.seek(tick); });
            if (!bookmark.note.empty()) {
                action->setToolTip(plainToolTip(toQString(bookmark.note).left(600)));
            }
        }
    }
    menu.setDisabled(menu.isEmpty());
}

void TimelineMenu::offerAt(std::uint64_t tick, QPoint onScreen) {
    if (!simulation_.timeline().recording) {
        return;
    }
    QMenu* menu = newContextMenu(*parentWidget(), "timelineContextMenu");
    const bool marked = bookmarkAt(simulation_, tick) != nullptr;
    menu->addAction(marked ? tr("&Edit Bookmark…") : tr("&Add Bookmark…"), this,
                    [this, tick] { editBookmark(simulation_, tick, parentWidget()); });
    if (marked) {
        menu->addAction(tr("&Remove Bookmark"), this, [this, tick] { removeBookmark(simulation_, tick); });
    }
    menu->addSeparator();
    menu->addAction(tr("&Start Range Here"), this, [this, tick] { moveEndOfRange(&TickRange::first, tick); });
    menu->addAction(tr("E&nd Range Here"), this, [this, tick] { moveEndOfRange(&TickRange::last, tick); });
    menu->addActions({clearRange_, loop_});
    menu->addSeparator();
    menu->addActions(parentWidget()->findChildren<QAction*>("saveRecording"));
    QMenu* exports = menu->addMenu(tr("E&xport"));
    for (const char* name : {"exportTrajectories", "exportPedpy", "exportMetrics", "exportVideo"}) {
        exports->addActions(parentWidget()->findChildren<QAction*>(name));
    }
    menu->popup(onScreen);
}

void TimelineMenu::skip(bool forwards) {
    const auto second =
        static_cast<std::uint64_t>(std::ceil(simulation_.frame()->scenario->settings.tickRate));
    const TickRange reach = simulation_.timeline().reach();
    const std::uint64_t from = simulation_.playhead();
    simulation_.seek(
        std::clamp(forwards ? from + second : from - std::min(from, second), reach.first, reach.last));
}

// Beyond the last mark lies the end of the timeline.
void TimelineMenu::jump(bool forwards) {
    marks_.refresh();
    const std::vector<std::uint64_t> stops = marks_.stops();
    const std::uint64_t from = simulation_.playhead();
    if (forwards) {
        const auto next = std::ranges::upper_bound(stops, from);
        simulation_.seek(next == stops.end() ? std::max(simulation_.timeline().reach().last, from) : *next);
    } else {
        const auto here = std::ranges::lower_bound(stops, from);
        simulation_.seek(here == stops.begin() ? simulation_.timeline().reach().first : *std::prev(here));
    }
}

// The other end stays, unless it would then lie on the wrong side.
void TimelineMenu::moveEndOfRange(std::uint64_t TickRange::*end, std::uint64_t tick) {
    TickRange range = simulation_.chosenRange().value_or(simulation_.timeline().reach());
    range.*end = tick;
    if (range.first >= range.last) {
        range = simulation_.timeline().reach();
        range.*end = tick;
    }
    // While the run plays, "from here" has nothing after it yet.
    range.last = std::max(range.last, range.first + 1);
    simulation_.chooseRange(range);
}

void TimelineMenu::refresh() {
    const Timeline& timeline = simulation_.timeline();
    const bool isKept = timeline.recording != nullptr;
    for (QAction* action : needingAPast_) {
        action->setEnabled(isKept && timeline.range.first < timeline.reach().last);
    }
    toPresent_->setText(timeline.opened.empty() ? tr("Go to &Present") : tr("Go to &End"));
    toPresent_->setIconText(timeline.opened.empty() ? tr("Present") : tr("End"));
    toPresent_->setEnabled(timeline.playhead < timeline.range.last);
    loop_->setChecked(simulation_.isLooping());
    clearRange_->setEnabled(simulation_.chosenRange().has_value());
    removeBookmark_->setEnabled(bookmarkAt(simulation_, simulation_.playhead()) != nullptr);
    branch_->setEnabled(isKept && timeline.isExact && !(timeline.original && timeline.isLive));
}

} // namespace throng::studio
