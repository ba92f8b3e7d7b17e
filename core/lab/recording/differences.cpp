#include "lab/recording/differences.h"

#include "geometry/import/words.h"
#include "model/items.h"
#include "model/parameter.h"
#include "sim/command.h"

#include <fmt/core.h>

#include <map>

namespace throng {
namespace {

std::string valueText(const Parameter& parameter, double value) {
    switch (parameter.type()) {
    case ParameterType::Choice:
        return std::string(parameter.choices[static_cast<std::size_t>(value)]);
    case ParameterType::Switch:
        return value != 0 ? "on" : "off";
    case ParameterType::Count:
        return numberText(value);
    case ParameterType::Number:
        break;
    }
    return fmt::format("{}", static_cast<float>(value));
}

std::string metres(float value) {
    return numberText(std::round(double{value} * 100) / 100 + 0.0); // adding zero mends a negative one
}

std::string placeText(glm::vec2 place) {
    return "(" + metres(place.x) + ", " + metres(place.y) + ")";
}

std::string placeText(glm::vec3 place) {
    return "(" + metres(place.x) + ", " + metres(place.y) + ", " + metres(place.z) + ")";
}

std::string outlineText(const Ring& ring) {
    glm::vec2 low = ring.empty() ? glm::vec2(0) : ring[0];
    glm::vec2 high = low;
    for (const glm::vec2 corner : ring) {
        low = {std::min(low.x, corner.x), std::min(low.y, corner.y)};
        high = {std::max(high.x, corner.x), std::max(high.y, corner.y)};
    }
    return metres(high.x - low.x) + " × " + metres(high.y - low.y) + " m at " +
           placeText((low + high) / 2.0F);
}

std::string describe(const Scenario& /*scenario*/, const Obstacle& obstacle) {
    return outlineText(obstacle.polygon) + ", " + metres(obstacle.height) + " m high";
}

std::string describe(const Scenario& /*scenario*/, const Slope& slope) {
    return outlineText(slope.polygon) + ", " + (slope.isPlatform() ? "" : metres(slope.from.z) + " to ") +
           metres(slope.to.z) + " m high";
}

std::string describe(const Scenario& /*scenario*/, const Hill& hill) {
    return metres(2 * hill.radius) + " m across at " + placeText(hill.centre) + ", " + metres(hill.height) +
           " m high";
}

std::string describe(const Scenario& scenario, const Spawn& spawn) {
    return countText(spawn.count) + " × " + scenario.species[spawn.species].name +
           (spawn.polygon.empty() ? "" : " in " + outlineText(spawn.polygon)) +
           (spawn.isWave() ? " after " + numberText(spawn.time) + " s" : "");
}

std::string describe(const Bounds& bounds) {
    const char* const edges = bounds.edges == Edges::Solid  ? "solid"
                              : bounds.edges == Edges::Wrap ? "wrap"
                                                            : "open";
    return placeText(bounds.min) + " to " + placeText(bounds.max) + ", " + edges;
}

std::string describe(const Terrain& terrain) {
    return fmt::format("{} × {} heights", terrain.columns, terrain.rows());
}

std::string describe(glm::vec3 place) {
    return placeText(place);
}

std::string describe(const Player& player) {
    return placeText(player.position);
}

template <class Thing>
std::string describe(const std::optional<Thing>& thing) {
    return thing ? describe(*thing) : "";
}

std::string routeText(const Player& player) {
    return player.route.empty() ? ""
                                : counted(player.route.size(), "point") + (player.loop ? " in a loop" : "");
}

class Comparison {
public:
    Comparison(const Scenario& before, const Scenario& after) : before_(before), after_(after) {}

    std::vector<Difference> differences() {
        if (before_.seed != after_.seed) {
            found_.push_back({"seed", std::to_string(before_.seed), std::to_string(after_.seed)});
        }
        compareParameters("", settingParameters(), before_.settings, after_.settings);
        compareSpecies();
        compareRelations();
        compare("Arena", before_.arena.bounds, after_.arena.bounds);
        compare("Terrain", before_.arena.terrain, after_.arena.terrain);
        compareItems(ItemKind::Obstacle, before_.arena.obstacles, after_.arena.obstacles);
        compareItems(ItemKind::Slope, before_.arena.slopes, after_.arena.slopes);
        compareItems(ItemKind::Hill, before_.arena.hills, after_.arena.hills);
        compareItems(ItemKind::Spawn, before_.spawns, after_.spawns);
        comparePlayers();
        compare("Target", before_.target, after_.target);
        return std::move(found_);
    }

private:
    template <class Thing>
    void compare(const char* subject, const Thing& before, const Thing& after) {
        if (before != after) {
            found_.push_back({subject, describe(before), describe(after)});
        }
    }

    template <class Owner>
    void compareParameters(const std::string& prefix, std::span<const Parameter> table, const Owner& before,
                           const Owner& after) {
        for (const Parameter& parameter : table) {
            if (valueOf(before, parameter) != valueOf(after, parameter)) {
                found_.push_back({prefix + std::string(parameter.key),
                                  valueText(parameter, valueOf(before, parameter)),
                                  valueText(parameter, valueOf(after, parameter))});
            }
        }
    }

    // Species are matched as a running world would match them, so that a new name is not a new species.
    void compareSpecies() {
        const auto list = [](const Scenario& scenario) { return Scenario{.species = scenario.species}; };
        const std::vector<Command> change = changeBetween(list(before_), list(after_)).commands;
        const auto* const renumbering = change.empty() ? nullptr : std::get_if<SetSpecies>(change.data());
        std::vector<bool> isNew(after_.species.size(), true);
        for (std::size_t old = 0; old < before_.species.size(); ++old) {
            const Species& was = before_.species[old];
            const std::string model(nameOf(was.behaviour.model));
            const auto number =
                numbers_.emplace_back(renumbering != nullptr ? renumbering->numberOf(old) : old);
            if (!number) {
                found_.push_back({"Species " + was.name, model, ""});
                continue;
            }
            const Species& now = after_.species[*number];
            isNew[*number] = false;
            if (was.name != now.name) {
                found_.push_back({"Name of a species", was.name, now.name});
            }
            compareParameters(now.name + ".", parametersOf(now.behaviour.model), was.behaviour,
                              now.behaviour);
        }
        for (std::size_t number = 0; number < isNew.size(); ++number) {
            if (isNew[number]) {
                const Species& species = after_.species[number];
                found_.push_back(
                    {"Species " + species.name, "", std::string(nameOf(species.behaviour.model))});
            }
        }
        std::vector<std::optional<std::size_t>> kept = numbers_;
        std::erase(kept, std::nullopt);
        if (!std::is_sorted(kept.begin(), kept.end())) {
            found_.push_back({"The order of the species changed"});
        }
    }

    void compareRelations() {
        const auto words = [](const Scenario& scenario, const Relation& relation) {
            return scenario.species[relation.species].name +
                   (relation.attitude == Attitude::Flees ? " flees " : " hunts ") +
                   scenario.species[relation.other].name;
        };
        std::vector<Relation> added = after_.relations;
        for (const Relation& old : before_.relations) {
            if (!numbers_[old.species] || !numbers_[old.other] ||
                std::erase(added, Relation{*numbers_[old.species], old.attitude, *numbers_[old.other]}) ==
                    0) {
                found_.push_back({"Relation " + inQuotes(words(before_, old)), "on", ""});
            }
        }
        for (const Relation& relation : added) {
            found_.push_back({"Relation " + inQuotes(words(after_, relation)), "", "on"});
        }
    }

    template <class Thing>
    bool isSame(const Thing& old, const Thing& now) const {
        return old == now;
    }

    bool isSame(Spawn old, const Spawn& now) const {
        old.species = numbers_[old.species].value_or(after_.species.size());
        return old == now;
    }

    template <class Thing>
    void compareItems(ItemKind kind, const std::vector<Thing>& before, const std::vector<Thing>& after) {
        std::map<std::uint32_t, const Thing*> left;
        for (const Thing& thing : before) {
            left[thing.id] = &thing;
        }
        std::vector<const Thing*> kept;
        for (const Thing& thing : after) {
            const auto old = left.extract(thing.id);
            if (!old.empty()) {
                kept.push_back(old.mapped());
            }
            if (old.empty() || !isSame(*old.mapped(), thing)) {
                found_.push_back({labelOf(after_, {kind, thing.id}),
                                  old.empty() ? "" : describe(before_, *old.mapped()),
                                  describe(after_, thing)});
            }
        }
        for (const auto& [id, thing] : left) {
            found_.push_back({labelOf(before_, {kind, id}), describe(before_, *thing), ""});
        }
        if (kind == ItemKind::Spawn && !std::is_sorted(kept.begin(), kept.end())) {
            found_.push_back({"The order of the spawns changed"});
        }
    }

    void comparePlayers() {
        if (!before_.player || !after_.player) {
            compare("Player", before_.player, after_.player);
            return;
        }
        const Player& before = *before_.player;
        const Player& after = *after_.player;
        compare("Player", before.position, after.position);
        if (before.route != after.route || (before.loop != after.loop && !after.route.empty())) {
            found_.push_back({"Route", routeText(before), routeText(after)});
        }
        compareParameters("player.", playerParameters(), before, after);
    }

    const Scenario& before_;
    const Scenario& after_;
    std::vector<std::optional<std::size_t>> numbers_; // that the species of `before_` have in `after_`
    std::vector<Difference> found_;
};

} // namespace

std::string Difference::text() const {
    if (before == after) {
        return before.empty() ? subject : subject + " changed";
    }
    if (before.empty() || after.empty()) {
        return subject + (before.empty() ? " added" : " removed");
    }
    return subject + ": " + before + " → " + after;
}

std::vector<Difference> differencesBetween(const Scenario& before, const Scenario& after) {
    return Comparison(before, after).differences();
}

} // namespace throng
