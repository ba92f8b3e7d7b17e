#pragma once

#include "model/arena.h"
#include "model/behaviour.h"
#include "model/player.h"
#include "model/settings.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace throng {

struct Species {
    std::string name;
    Behaviour behaviour;

    bool operator==(const Species&) const = default;
};

enum class Attitude { Flees, Hunts };

// One species flees or hunts another. Both are indices into Scenario::species.
struct Relation {
    std::size_t species = 0;
    Attitude attitude = Attitude::Flees;
    std::size_t other = 0;

    bool operator==(const Relation&) const = default;
};

// What a spawn's time counts from. "The wave before" goes by the order of the scenario's list.
enum class SpawnStart {
    Time,         // the start of the run
    Cleared,      // when nobody is left of the wave before
    WithPrevious, // when the spawn of the wave before fires; it is a part of that wave
};

// Where and when agents appear: at `positions`, else within `polygon`, else anywhere free in the arena.
struct Spawn {
    std::uint32_t id = 0;    // unique among a scenario's spawns, and kept through edits
    std::size_t species = 0; // index into Scenario::species
    std::size_t count = 0;   // equals positions.size() where there are positions
    Ring polygon;
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> velocities; // none, or one for each position
    float time = 0;
    std::string name; // for people only; may be empty
    SpawnStart start = SpawnStart::Time;

    bool isWave() const { return time > 0 || start != SpawnStart::Time; }
    bool operator==(const Spawn&) const = default;
};

// All that a run follows from.
struct Scenario {
    std::string name;
    std::uint64_t seed = 1;
    Settings settings;
    Arena arena;
    std::vector<Species> species;
    std::vector<Spawn> spawns;
    std::vector<Relation> relations;
    std::optional<Player> player;
    std::optional<glm::vec3> target; // what fish swim to

    bool operator==(const Scenario&) const = default;
};

} // namespace throng
