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
// waves aside, and newcomers appear in the species' zones.
struct SetPopulation {
    std::size_t species = 0;
    std::size_t count = 0;
};

// Places so many more agents in the zone of the spawn with this id. It leaves the scenario as it is.
struct AddAgents {
    std::uint32_t spawn = 0;
    std::size_t count = 0;
};

// Adds, renames and removes species; a removed one takes its agents, spawns and relations with it. In a batch
// it must come first, and the rest number the species as it does.
struct SetSpecies {
    struct Entry {
        Species species;
        std::optional<std::size_t> was; // its number so far; empty if it is new
    };

    std::vector<Entry> entries;

    // Its number from now on; empty if it is removed.
    std::optional<std::size_t> numberOf(std::size_t old) const;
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

// Agents are lifted where the ground rises, and fall where it sinks.
struct SetSlopes {
    std::vector<Slope> slopes;
};

struct SetHills {
    std::vector<Hill> hills;
};

struct SetTerrain {
    std::optional<Terrain> terrain;
};

struct SetRelations {
    std::vector<Relation> relations;
};

// The player goes to its new start if that has moved. It keeps its place in a route that was only altered.
struct SetPlayer {
    std::optional<Player> player;
};

struct SetTarget {
    std::optional<glm::vec3> target;
};

// Takes the player off its route. It walks in this direction until the next such command: at its full speed
// for a length of 1 or more, and not at all for 0. Empty gives it back to its route.
struct DrivePlayer {
    std::optional<glm::vec2> direction;
};

// Removes the first agent along a ray from the player's eyes, if there is one.
struct Shoot {
    glm::vec3 direction{};
};

// Puts the player at this place, or the nearest free one, as a game with a player of its own does at each
// frame. It leaves its route, and leaves scent as if it had walked there, unless that is over 20 m away.
struct MovePlayer {
    glm::vec3 position{};
};

// Brings agents at once, as this spawn would. Its id, name, time and start mean nothing.
struct SpawnAgents {
    Spawn spawn;
};

struct RemoveAgents {
    std::vector<std::uint32_t> ids;
};

// A position within a solid becomes the nearest free one. Of a velocity, a walker takes the level part, a
// swimmer the direction, and a frozen agent nothing.
struct MoveAgent {
    std::uint32_t id = 0;
    std::optional<glm::vec3> position;
    std::optional<glm::vec3> velocity;
};

// A frozen agent stays where it is, at rest. Others still notice it and bump into it.
struct FreezeAgent {
    std::uint32_t id = 0;
    bool frozen = true;
};

// The only way to change a running world.
using Command = std::variant<SetParameter, SetSetting, SetPopulation, AddAgents, SetSpecies, SetSpawns,
                             PutObstacle, RemoveObstacle, SetBounds, SetSlopes, SetHills, SetTerrain,
                             SetRelations, SetPlayer, SetTarget, DrivePlayer, Shoot, MovePlayer, SpawnAgents,
                             RemoveAgents, MoveAgent, FreezeAgent>;

// What the player does, or a game does to agents, is an action, and leaves the scenario as it is. A batch's
// actions follow its edits. An id must be that of an agent from before the batch, and counts for nothing once
// the batch has removed that agent.
bool isAction(const Command& command);
// Throws InputError if the action is invalid. Only a world can tell whether its ids are.
void checkAction(const Scenario& scenario, const Command& action);

// The scenario with the commands applied in order. Throws InputError if any is invalid.
Scenario withCommands(Scenario scenario, const std::vector<Command>& commands);

struct ScenarioChange {
    std::vector<Command> commands;
    // The seed or the tick rate differs, which only a new world can follow.
    // `commands` is then empty.
    bool needsRestart = false;
};

// What takes a world that is running `before` to `after`.
ScenarioChange changeBetween(const Scenario& before, const Scenario& after);

} // namespace throng
