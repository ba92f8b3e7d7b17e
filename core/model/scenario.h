#pragma once

#include "model/arena.h"
#include "model/behaviour.h"
#include "model/settings.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace throng {

struct Species {
    std::string name;
    Behaviour behaviour;

    bool operator==(const Species&) const = default;
};

// Where and when agents appear: at `positions`, else within `polygon`, else anywhere free in the arena.
struct Spawn {
    std::uint32_t id = 0;    // unique among a scenario's spawns, and kept through edits
    std::size_t species = 0; // index into Scenario::species
    std::size_t count = 0;   // equals positions.size() where there are positions
    Ring polygon;
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> velocities; // none, or one for each position
    float time = 0;                    // above 0, the spawn is a wave
    std::string name;                  // for people only; may be empty

    bool isWave() const { return time > 0; }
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

    bool operator==(const Scenario&) const = default;
};

} // namespace throng
