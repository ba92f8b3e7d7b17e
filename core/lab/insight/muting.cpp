#include "lab/insight/muting.h"

#include "lab/insight/rules.h"
#include "sim/command.h"

#include <algorithm>

namespace throng {

Voice Muting::voiceOf(const Species& species, std::string_view rule) const {
    const auto voices = voices_.find(species.name);
    if (voices == voices_.end()) {
        return Voice::Plain;
    }
    const auto voice = voices->second.find(rule);
    return voice == voices->second.end() ? Voice::Plain : voice->second;
}

void Muting::set(const Species& species, std::string_view rule, Voice voice) {
    Voices& voices = voices_[species.name];
    voices[std::string(rule)] = voice;
    std::erase_if(voices, [](const auto& entry) { return entry.second == Voice::Plain; });
    if (voices.empty()) {
        voices_.erase(species.name);
    }
}

bool Muting::silences(const Species& species, std::string_view rule) const {
    const Voice voice = voiceOf(species, rule);
    const auto voices = voices_.find(species.name);
    const bool anySolo =
        voices != voices_.end() &&
        std::ranges::any_of(voices->second, [](const auto& entry) { return entry.second == Voice::Solo; });
    return voice == Voice::Muted || (anySolo && voice != Voice::Solo);
}

void Muting::follow(const Scenario& before, const Scenario& after) {
    const std::vector<Command> commands =
        changeBetween({.species = before.species}, {.species = after.species}).commands;
    const auto* change = commands.empty() ? nullptr : std::get_if<SetSpecies>(commands.data());
    if (change == nullptr) {
        return;
    }
    std::map<std::string, Voices> kept;
    for (const auto& [species, was] : change->entries) {
        if (const auto voices = was ? voices_.find(before.species[*was].name) : voices_.end();
            voices != voices_.end()) {
            kept[species.name] = voices->second;
        }
    }
    voices_ = std::move(kept);
}

Scenario Muting::appliedTo(Scenario scenario) const {
    for (Species& species : scenario.species) {
        for (const Parameter* rule : rulesOf(species.behaviour.model)) {
            if (silences(species, rule->key)) {
                setValue(species.behaviour, *rule, 0);
            }
        }
    }
    return scenario;
}

} // namespace throng
