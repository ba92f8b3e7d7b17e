#include "widgets/document/run/staging.h"

#include "lab/insight/rules.h"

namespace throng::studio {

Staging stage(ScenarioPtr written, Muting muting) {
    ScenarioPtr run = muting.empty() ? written : std::make_shared<const Scenario>(muting.appliedTo(*written));
    return {std::move(written), std::move(muting), std::move(run)};
}

void StagingLog::note(std::uint64_t tick, const Staging& staging) {
    Entry entry{staging.written->name, staging.muting};
    for (const Species& species : staging.written->species) {
        for (const Parameter* rule : rulesOf(species.behaviour.model)) {
            if (staging.muting.silences(species, rule->key)) {
                entry.weights[{species.name, rule->key}] = valueOf(species.behaviour, *rule);
            }
        }
    }
    if (const EntryPtr last = at(tick); !last || *last != entry) {
        entries_.erase(entries_.lower_bound(tick), entries_.end());
        entries_[tick] = std::make_shared<const Entry>(std::move(entry));
    }
}

void StagingLog::forgetBefore(std::uint64_t tick) {
    if (const auto after = entries_.upper_bound(tick); after != entries_.begin()) {
        entries_.erase(entries_.begin(), std::prev(after));
    }
}

const Staging& StagingLog::restage(std::uint64_t tick, const ScenarioPtr& run) {
    const EntryPtr entry = at(tick);
    if (run != restaged_.run || entry != restagedWith_) {
        restaged_ = {.written = entry ? std::make_shared<const Scenario>(written(*run, *entry)) : run,
                     .muting = entry ? entry->muting : Muting(),
                     .run = run};
        restagedWith_ = entry;
    }
    return restaged_;
}

Scenario StagingLog::written(Scenario run, const Entry& entry) {
    run.name = entry.name;
    for (Species& species : run.species) {
        for (const Parameter* rule : rulesOf(species.behaviour.model)) {
            const auto weight = entry.weights.find({species.name, rule->key});
            if (weight != entry.weights.end() && valueOf(species.behaviour, *rule) == 0) {
                setValue(species.behaviour, *rule, weight->second);
            }
        }
    }
    return run;
}

StagingLog::EntryPtr StagingLog::at(std::uint64_t tick) const {
    const auto after = entries_.upper_bound(tick);
    return after == entries_.begin() ? nullptr : std::prev(after)->second;
}

} // namespace throng::studio
