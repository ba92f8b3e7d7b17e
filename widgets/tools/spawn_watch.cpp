#include "widgets/tools/spawn_watch.h"

#include "model/items.h"

#include <utility>

namespace throng::studio {
namespace {

// The run follows the count and the species of a spawn that is not a wave.
bool needsRestart(const Spawn& fired, const Spawn& edited) {
    const bool sameCount = fired.count == edited.count;
    return fired.polygon != edited.polygon || (sameCount && fired.positions != edited.positions) ||
           (fired.isWave() && (!sameCount || fired.time != edited.time || fired.start != edited.start ||
                               fired.species != edited.species));
}

} // namespace

SpawnWatch::SpawnWatch(const Document& document, const LiveSimulation& simulation, QObject* parent)
    : QObject(parent), document_(document), simulation_(simulation), settled_(document.sharedScenario()) {
    connect(&document, &Document::replaced, this, &SpawnWatch::startOver);
    connect(&document, &Document::timeChanged, this, &SpawnWatch::startOver);
    connect(&simulation, &LiveSimulation::restarted, this, &SpawnWatch::startOver);
    connect(&document, &Document::changed, this, &SpawnWatch::compare);
}

void SpawnWatch::startOver() {
    settled_ = document_.sharedScenario();
    fired_.clear();
    say({});
}

void SpawnWatch::compare() {
    if (document_.isInGesture()) {
        return;
    }
    const ScenarioPtr before = std::exchange(settled_, document_.sharedScenario());
    if (before->spawns == settled_->spawns) {
        return;
    }
    const FramePtr& frame = simulation_.frame();
    for (const Spawn& spawn : before->spawns) {
        if (!spawn.isWave() || (frame && std::ranges::binary_search(frame->firedWaves, spawn.id))) {
            fired_.try_emplace(spawn.id, spawn);
        }
    }
    // A spawn that has become a wave is still to fire.
    std::erase_if(fired_, [this](const auto& entry) {
        const Spawn* edited = findById(settled_->spawns, entry.first);
        return edited == nullptr || (edited->isWave() && !entry.second.isWave());
    });

    QStringList labels;
    for (const Spawn& spawn : settled_->spawns) {
        if (const auto fired = fired_.find(spawn.id);
            fired != fired_.end() && needsRestart(fired->second, spawn)) {
            labels << QString::fromStdString(labelOf(*settled_, {ItemKind::Spawn, spawn.id}));
        }
    }
    const QString subject = labels.size() == 1
                                ? tr("%1 has already placed its agents").arg(labels.front())
                                : tr("%1 spawns have already placed their agents").arg(labels.size());
    say(labels.isEmpty() ? QString() : tr("%1, so the change applies on restart (Ctrl+R).").arg(subject));
}

void SpawnWatch::say(const QString& message) {
    if (const QString last = std::exchange(message_, message); !last.isEmpty() && last != message) {
        emit withdrawn(last);
    }
    if (!message.isEmpty()) {
        emit noticed(message);
    }
}

} // namespace throng::studio
