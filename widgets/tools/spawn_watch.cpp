#include "widgets/tools/spawn_watch.h"

#include "model/items.h"

#include <utility>

namespace throng::studio {

SpawnWatch::SpawnWatch(const Document& document, const LiveSimulation& simulation, QObject* parent)
    : QObject(parent), document_(document), simulation_(simulation), settled_(document.sharedScenario()) {
    connect(&document, &Document::replaced, this, [this] { settled_ = document_.sharedScenario(); });
    connect(&document, &Document::changed, this, &SpawnWatch::compare);
}

void SpawnWatch::compare() {
    if (document_.isInGesture()) {
        return;
    }
    const ScenarioPtr before = std::exchange(settled_, document_.sharedScenario());
    if (before->spawns == settled_->spawns) {
        return;
    }
    const double now = simulation_.frame() ? simulation_.frame()->time : 0;
    for (const Spawn& spawn : settled_->spawns) {
        const Spawn* old = findById(before->spawns, spawn.id);
        if (old != nullptr && old->time <= now && old->count == spawn.count &&
            (old->polygon != spawn.polygon || old->positions != spawn.positions)) {
            emit noticed(tr("%1 has already placed its agents, so its new place applies on restart (Ctrl+R).")
                             .arg(QString::fromStdString(labelOf(*settled_, {ItemKind::Spawn, spawn.id}))));
        }
    }
}

} // namespace throng::studio
