#pragma once

#include "model/scenario.h"

#include <string>
#include <variant>
#include <vector>

namespace throng {

struct SetParameter {
    std::size_t species = 0;
    std::string key;
    double value = 0;
};

// A parameter of the whole scenario, such as update_budget.
struct SetSetting {
    std::string key;
    double value = 0;
};

// Brings a species to `count` agents, plus those that its waves have brought. The highest ids leave first,
// and newcomers appear in the species' zones.
struct SetPopulation {
    std::size_t species = 0;
    std::size_t count = 0;
};

// Replaces the zones and the waves to come. It moves, adds and removes nobody.
struct SetSpawns {
    std::vector<Spawn> spawns;
};

// Adds the obstacle, or replaces the one with its id. Buried agents move to the nearest free place.
struct PutObstacle {
    Obstacle obstacle;
};

struct RemoveObstacle {
    std::uint32_t id = 0;
};

struct SetBounds {
    Bounds bounds;
};

// The only way to change a running world.
using Command =
    std::variant<SetParameter, SetSetting, SetPopulation, SetSpawns, PutObstacle, RemoveObstacle, SetBounds>;

// The scenario with the commands applied in order. Throws InputError if any is invalid.
Scenario withCommands(Scenario scenario, const std::vector<Command>& commands);

struct ScenarioChange {
    std::vector<Command> commands;
    // The seed, the tick rate or the list of species differs, which only a new world can follow.
    // `commands` is then empty.
    bool needsRestart = false;
};

// What takes a world that is running `before` to `after`.
ScenarioChange changeBetween(const Scenario& before, const Scenario& after);

} // namespace throng
