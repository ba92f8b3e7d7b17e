#pragma once

#include "sim/world.h"

#include <random>

namespace throng::test {

Ring box(float west, float south, float east, float north);

// A walled, empty arena with one species, "zombie", at its defaults, and no agents.
Scenario field(float width, float depth);

// No rule, no drag and no contact: an agent keeps its velocity until it meets a wall.
Behaviour coasting();

void addObstacle(Scenario& scenario, Ring polygon, std::vector<Ring> holes = {});
void addAgents(Scenario& scenario, std::vector<glm::vec3> positions, std::vector<glm::vec3> velocities = {},
               std::size_t species = 0);
void addCrowd(Scenario& scenario, std::size_t count, Ring zone = {}, std::size_t species = 0);

void run(World& world, int ticks);

class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}

    // The standard's distributions differ between libraries; its engines do not.
    float between(float min, float max) {
        return min + (max - min) * static_cast<float>(engine_() >> 8U) * 0x1p-24F;
    }
    std::size_t below(std::size_t limit) { return engine_() % limit; }
    bool oneIn(std::size_t chances) { return below(chances) == 0; }

private:
    std::mt19937 engine_;
};

// One to three species with any senses, any edges, separate convex obstacles, and some agents in the air.
Scenario randomScenario(unsigned seed);

} // namespace throng::test
