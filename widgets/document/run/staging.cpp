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
        restaged_ = entry ? stagingOf(run, *entry) : stage(run);
        restagedWith_ = entry;
    }
    return restaged_;
}

Staging StagingLog::stagingOf(const ScenarioPtr& run, const Entry& entry) {
    Scenario written = *run;
    written.name = entry.name;
    Muting muting = entry.muting;
    for (Species& species : written.species) {
        const auto& rules = rulesOf(species.behaviour.model);
        // A branch may not have inherited the command that muted its original.
        const bool isHeard = std::ranges::any_of(rules, [&](const Parameter* rule) {
            return muting.silences(species, rule->key) && valueOf(species.behaviour, *rule) != 0;
        });
        for (const Parameter* rule : rules) {
            const auto weight = entry.weights.find({species.name, rule->key});
            if (isHeard) {
                muting.set(species, rule->key, Voice::Plain);
            } else if (weight != entry.weights.end()) {
                setValue(species.behaviour, *rule, weight->second);
            }
        }
    }
    return {std::make_shared<const Scenario>(std::move(written)), std::move(muting), run};
}

StagingLog::EntryPtr StagingLog::at(std::uint64_t tick) const {
    const auto after = entries_.upper_bound(tick);
    return after == entries_.begin() ? nullptr : std::prev(after)->second;
}

} // namespace throng::studio
