#include "widgets/panels/timeline/timeline_bar.h"

#include "lab/recording/recording.h"
#include "widgets/document/rewind_limits.h"
#include "widgets/panels/timeline/bookmark_edits.h"
#include "widgets/panels/timeline/timeline_track.h"
#include "widgets/theme/plain_text.h"

namespace throng::studio {
namespace {

constexpr int stateWidth = 150;

QString stateText(const Timeline& timeline) {
    if (!timeline.isExact) {
        return TimelineBar::tr("Stored frames only");
    }
    if (!timeline.opened.empty()) {
        return QString::fromStdU16String(timeline.opened.filename().u16string());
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
                                 : toQString(file.whyNotExact() + " " + file.framePrecision()).trimmed());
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
    addWidget(state_);
    auto* track = new TimelineTrack(simulation, *marks_);
    addWidget(track);
    addActions(menu_->buttons());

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
