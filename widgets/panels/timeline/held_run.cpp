#include "widgets/panels/timeline/held_run.h"

#include "widgets/document/live_simulation.h"

#include <QDeadlineTimer>
#include <QEventLoop>

namespace throng::studio {

using namespace std::chrono_literals;

// The window takes no input meanwhile. Past the limit, the recordings are used as far as they have come.
constexpr auto longestWait = 20s;

HeldRun::HeldRun(LiveSimulation& simulation) : simulation_(simulation), wasPlaying_(simulation.isPlaying()) {
    simulation.setPlaying(false);
    const QDeadlineTimer limit(longestWait);
    QTimer wakeUps;
    wakeUps.start(10ms);
    QEventLoop events;
    while (!simulation.isUpToDate() && !limit.hasExpired()) {
        events.processEvents(QEventLoop::ExcludeUserInputEvents | QEventLoop::WaitForMoreEvents);
    }
}

HeldRun::~HeldRun() {
    simulation_.setPlaying(wasPlaying_);
}

} // namespace throng::studio
