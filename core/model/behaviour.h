#pragma once

#include <array>
#include <string>
#include <string_view>

namespace throng {

// A way of deciding, paired with a way of moving.
enum class Model { Horde };

inline constexpr std::array allModels{Model::Horde};

std::string_view nameOf(Model model);
// Throws InputError, which lists the models, for any other name.
Model modelNamed(std::string_view name);

// How one species senses, decides and moves. Units, defaults and ranges are in parameter_table.cpp.
struct Behaviour {
    explicit Behaviour(Model chosenModel = Model::Horde); // with the model's defaults

    Model model;

    float alignment{};
    float cohesion{};
    float separation{};
    float separationDistance{};
    float obstacleAvoidance{};
    float obstacleDistance{};
    float wander{};
    float wanderDrift{};

    float senseRadius{};
    float fieldOfView{};
    int maxNeighbours{};
    bool wallsBlockSight{};
    float eyeHeight{};

    float maxSpeed{};
    float acceleration{};
    float drag{};
    float radius{};
    bool bodyContact{};

    float uphill{};
    float slopeSlowdown{};
    float maxSlope{};
    float maxStep{};

    bool operator==(const Behaviour&) const = default;
};

// A named behaviour, for use in any scenario.
struct Preset {
    std::string name;
    Behaviour behaviour;

    bool operator==(const Preset&) const = default;
};

} // namespace throng
