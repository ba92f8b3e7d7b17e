#include "sim/rosters.h"

namespace throng {

void Rosters::refresh(const Scenario& scenario) {
    bySpecies_.assign(scenario.species.size(), {});
    leaders_.clear();
    for (std::uint32_t species = 0; species < bySpecies_.size(); ++species) {
        if (scenario.species[species].behaviour.model == Model::Leader) {
            leaders_.push_back(species);
            bySpecies_[species].watched = true;
        }
    }
    for (const Relation& relation : scenario.relations) {
        Entry& entry = bySpecies_[relation.species];
        (relation.attitude == Attitude::Flees ? entry.feared : entry.prey)
            .push_back(static_cast<std::uint32_t>(relation.other));
        bySpecies_[relation.other].watched = true;
    }
    anyWatched_ = !leaders_.empty() || !scenario.relations.empty();
}

void Rosters::fill(const AgentTable& agents) {
    for (Entry& entry : bySpecies_) {
        entry.members.clear();
    }
    const std::size_t count = anyWatched_ ? agents.size() : 0;
    for (std::uint32_t index = 0; index < count; ++index) {
        if (Entry& entry = bySpecies_[agents.species[index]]; entry.watched) {
            if (const std::size_t place = entry.members.size(); place < few) {
                entry.places.x[place] = agents.x[index];
                entry.places.y[place] = agents.y[index];
            }
            entry.members.push_back(index);
        }
    }
}

} // namespace throng
