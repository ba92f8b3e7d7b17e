#include "widgets/panels/timeline/seek_progress.h"

#include "widgets/panels/menu_command.h"

#include <QBoxLayout>
#include <QProgressBar>

#include <utility>

namespace throng::studio {

SeekProgress::SeekProgress(LiveSimulation& simulation)
    : simulation_(simulation), bar_(new QProgressBar),
      stop_(newCommand(*this, "stopSeeking", tr("Stop Seeking"), {}, [this] {
          // These two places need no simulating.
          const Timeline& timeline = simulation_.timeline();
          timeline.opened.empty() ? simulation_.goToPresent() : simulation_.seek(timeline.range.first);
      })) {
    stop_->setIconText(tr("Stop"));
    stop_->setToolTip(tr("Stop seeking"));
    stop_->setEnabled(false);
    bar_->setObjectName("seekProgress");
    bar_->setAccessibleName(tr("Seeking"));
    bar_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(6, 0, 0, 0);
    layout->addWidget(bar_, 1);
    layout->addWidget(newCommandButton(*stop_));

    connect(&simulation, &LiveSimulation::frameArrived, this, [this] { pollsWithoutAnswer_ = 0; });
    auto* timer = new QTimer(this);
    timer->callOnTimeout(this, &SeekProgress::poll);
    timer->start(std::chrono::milliseconds(250));
}

void SeekProgress::poll() {
    constexpr int steps = 100;
    const bool waiting = !simulation_.isUpToDate();
    const std::uint64_t reached = simulation_.timeline().playhead;
    const std::uint64_t goal = simulation_.playhead();
    const bool seeking = waiting && goal != reached;
    const bool lasts = seeking && seek_ && seek_->last == goal;
    if (!lasts) {
        seek_ = seeking ? std::optional(TickRange{reached, goal}) : std::nullopt;
    }
    pollsWithoutAnswer_ = waiting ? pollsWithoutAnswer_ + 1 : 0;
    const bool needed = lasts || pollsWithoutAnswer_ > 2;

    // Only a run that hurries beyond its present tells how far it has come.
    const bool measurable = lasts && goal > simulation_.timeline().range.last && seek_->holds(reached);
    bar_->setMaximum(needed && !measurable ? 0 : steps);
    if (measurable) {
        bar_->setValue(static_cast<int>(steps * (reached - seek_->first) / (goal - seek_->first)));
    }
    stop_->setEnabled(lasts);
    if (std::exchange(needed_, needed) != needed) {
        emit neededChanged(needed);
    }
}

} // namespace throng::studio
