#pragma once

#include "model/scenario.h"

#include <map>
#include <string>

namespace throng {

enum class Voice { Plain, Muted, Solo };

// Which rules are switched off for a while, as on a mixing desk: those that are muted, and all the others of
// a species that has some solo. Species go by name.
class Muting {
public:
    Voice voiceOf(const Species& species, std::string_view rule) const;
    void set(const Species& species, std::string_view rule, Voice voice);
    bool silences(const Species& species, std::string_view rule) const;
    bool empty() const { return voices_.empty(); }

    // Keeps up with an edit that renames or removes species.
    void follow(const Scenario& before, const Scenario& after);
    // The scenario with the silenced rules' weights at 0.
    Scenario appliedTo(Scenario scenario) const;

    bool operator==(const Muting&) const = default;

private:
    using Voices = std::map<std::string, Voice, std::less<>>; // by rule; never empty, and none is plain

    std::map<std::string, Voices> voices_;
};

} // namespace throng
