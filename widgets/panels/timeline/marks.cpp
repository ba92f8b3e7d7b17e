#include "widgets/panels/timeline/marks.h"

#include "lab/recording/recording.h"

#include <utility>

namespace throng::studio {

using namespace std::chrono_literals;

// A recording is written on a thread of its own, which tells nobody of a new mark.
Marks::Marks(const LiveSimulation& simulation, QObject* parent) : QObject(parent), simulation_(simulation) {
    auto* timer = new QTimer(this);
    connect(timer, &QTimer::timeout, this, &Marks::refresh);
    timer->start(200ms);
    connect(&simulation, &LiveSimulation::restarted, this, &Marks::refresh);
    connect(&simulation, &LiveSimulation::comparisonChanged, this, &Marks::refresh);
}

std::vector<std::uint64_t> Marks::stops() const {
    std::vector<std::uint64_t> ticks;
    std::ranges::transform(marks_, std::back_inserter(ticks), &Mark::tick);
    std::ranges::transform(simulation_.bookmarks(), std::back_inserter(ticks), &Bookmark::tick);
    std::erase_if(
        ticks, [within = simulation_.timeline().reach()](std::uint64_t tick) { return !within.holds(tick); });
    std::ranges::sort(ticks);
    return ticks;
}

void Marks::Reading::renew(const std::shared_ptr<const Recording>& from) {
    if (!from) {
        *this = {};
        return;
    }
    const bool isSame = std::exchange(recording, from).lock() == from;
    const std::uint64_t now = from->marksRevision();
    if (std::exchange(revision, now) == now && isSame) {
        return;
    }
    try {
        marks = from->marks();
    } catch (const InputError&) {
        marks.clear(); // the frames may be sound all the same
    }
}

void Marks::refresh() {
    const Timeline& timeline = simulation_.timeline();
    own_.renew(timeline.recording);
    original_.renew(timeline.original ? timeline.original->recording : nullptr);
    std::vector<Mark> marks = own_.marks;
    const std::uint64_t last = std::max(timeline.range.last, marks.empty() ? 0 : marks.back().tick);
    std::ranges::copy_if(original_.marks, std::back_inserter(marks),
                         [last](const Mark& mark) { return mark.tick > last; });
    if (marks != marks_) {
        marks_ = std::move(marks);
        emit changed();
    }
}

} // namespace throng::studio
