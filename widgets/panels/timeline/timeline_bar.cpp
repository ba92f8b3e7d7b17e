#include "widgets/panels/timeline/timeline_bar.h"

#include "lab/recording/recording.h"
#include "widgets/document/rewind_limits.h"
#include "widgets/panels/menu_command.h"
#include "widgets/panels/timeline/bookmark_edits.h"
#include "widgets/panels/timeline/seek_progress.h"
#include "widgets/panels/timeline/timeline_track.h"
#include "widgets/theme/plain_text.h"

#include <QFileInfo>

namespace throng::studio {
namespace {

constexpr int stateWidth = 150;

QString stateText(const Timeline& timeline) {
    if (!timeline.isExact) {
        return TimelineBar::tr("Stored frames only");
    }
    if (!timeline.opened.empty()) {
        return QFileInfo(timeline.opened).fileName();
    }
    const QString live = timeline.original ? TimelineBar::tr("Branch") : TimelineBar::tr("Live");
    const QString past = timeline.original ? TimelineBar::tr("Branch, rewound") : TimelineBar::tr("Rewound");
    if (timeline.keeping == Keeping::FewerFrames && timeline.isLive) {
        return TimelineBar::tr("%1 · fewer frames").arg(live);
    }
    return timeline.isLive ? live : past;
}

QString explanation(const Timeline& timeline) {
    if (!timeline.recording) {
        return {};
    }
    if (!timeline.opened.empty()) {
        const Recording& file = *timeline.recording;
        return toQString(file.info().name) + '\n' +
               (timeline.isExact ? TimelineBar::tr("An edit starts a branch, and leaves the file as it is.")
                                 : toQString(file.noteOnFrames()));
    }
    QString text = TimelineBar::tr("The rewind memory keeps the latest %1 MB of the run. An edit in the past "
                                   "starts a branch.")
                       .arg(rewindMegabytes);
    if (timeline.keeping == Keeping::FewerFrames) {
        text += TimelineBar::tr(" For more than %1 agents it keeps one frame a second to scrub through.")
                    .arg(groupedDigits(mostAgentsForEveryFrame));
    }
    return text;
}

} // namespace

TimelineBar::TimelineBar(LiveSimulation& simulation, QWidget* window)
    : QToolBar(tr("&Timeline"), window), simulation_(simulation), marks_(new Marks(simulation, this)),
      menu_(new TimelineMenu(simulation, *marks_, window)), state_(plainLabel({}, "heading")) {
    setObjectName("timeline");
    setMovable(false);
    setIconSize({18, 18});
    setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    state_->setObjectName("timelineState");
    state_->setFixedWidth(stateWidth);
    QAction* state = addWidget(state_);
    auto* seeking = new SeekProgress(simulation);
    seeking->setFixedWidth(stateWidth);
    QAction* progress = addWidget(seeking);
    progress->setVisible(false);
    connect(seeking, &SeekProgress::neededChanged, this, [state, progress](bool needed) {
        state->setVisible(!needed);
        progress->setVisible(needed);
    });
    auto* track = new TimelineTrack(simulation, *marks_);
    addWidget(track);
    addActions(menu_->buttons());
    menu_->insertActions(menu_->findChild<QAction*>("rangeStart"),
                         {newCommand(*this, "zoomTimelineIn", tr("&Zoom In"), Qt::ALT | Qt::Key_Equal,
                                     [track] { track->zoomAtPlayhead(0.5); }),
                          newCommand(*this, "zoomTimelineOut", tr("Zoom O&ut"), Qt::ALT | Qt::Key_Minus,
                                     [track] { track->zoomAtPlayhead(2); })});
    menu_->insertSeparator(menu_->findChild<QAction*>("rangeStart"));
    menu_->insertAction(menu_->findChild<QAction*>("toStart"), seeking->stopAction());

    connect(track, &TimelineTrack::menuWanted, menu_, &TimelineMenu::offerAt);
    connect(track, &TimelineTrack::doubleClicked, this,
            [this, window](std::uint64_t tick) { editBookmark(simulation_, tick, window); });
    connect(&simulation, &LiveSimulation::timelineChanged, this, &TimelineBar::showState);
    showState();
}

void TimelineBar::showState() {
    const Timeline& timeline = simulation_.timeline();
    state_->setText(state_->fontMetrics().elidedText(stateText(timeline), Qt::ElideMiddle, stateWidth - 14));
    const QString tip = explanation(timeline);
    state_->setToolTip(tip.isEmpty() ? tip : plainToolTip(tip));
}

} // namespace throng::studio
