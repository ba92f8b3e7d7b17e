#include "widgets/panels/timeline/previous_run.h"

#include <utility>

namespace throng::studio {

PreviousRun::PreviousRun(const Document& document, const LiveSimulation& simulation, QObject* parent)
    : QObject(parent), document_(document), simulation_(simulation) {
    connect(&simulation, &LiveSimulation::restarted, this, &PreviousRun::keepEndedRun);
    connect(&simulation, &LiveSimulation::timelineChanged, this, &PreviousRun::followRun);
    connect(&simulation, &LiveSimulation::bookmarksChanged, this, [this] {
        // A new run's bookmarks come before the news of it.
        if (simulation_.timeline().recording == current_.recording) {
            followRun();
        }
    });
}

void PreviousRun::followRun() {
    const Timeline& timeline = simulation_.timeline();
    if (!simulation_.frame() || !timeline.opened.empty()) {
        current_ = {};
        return;
    }
    const auto ticks = static_cast<double>(timeline.range.last - timeline.range.first);
    current_ = {timeline.recording, simulation_.bookmarks(),
                ticks / simulation_.frame()->scenario->settings.tickRate};
}

void PreviousRun::keepEndedRun() {
    constexpr double briefSeconds = 3; // a second restart within them does not cost the run before
    Kept ended = std::exchange(current_, {});
    const bool wasOwn = std::exchange(isOwn_, !document_.isVisiting());
    if (ended.recording && (!ended.bookmarks.empty() || (wasOwn && ended.seconds >= briefSeconds))) {
        previous_ = std::move(ended);
        emit replaced();
    }
}

} // namespace throng::studio
