#pragma once

#include <array>
#include <string>
#include <string_view>

namespace throng {

// A way of deciding, paired with a way of moving.
enum class Model { Horde, Leader, Fish, Vicsek, Couzin };

inline constexpr std::array allModels{Model::Horde, Model::Leader, Model::Fish, Model::Vicsek, Model::Couzin};

// At a constant speed, along a heading. The rest walk on the ground.
constexpr bool swims(Model model) {
    return model != Model::Horde && model != Model::Leader;
}

// The rest keep to a surface.
constexpr bool fillsVolume(Model model) {
    return model == Model::Fish || model == Model::Couzin;
}

std::string_view nameOf(Model model);
// Throws InputError, which lists the models, for any other name.
Model modelNamed(std::string_view name);

enum class ScentSteering { Aim, Align };
enum class Guide { Closest, Group };

// How one species senses, decides and moves. Units, defaults and ranges are in parameters/. A field that its
// model has no parameter for stays 0.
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

    float chase{};
    float chaseRadius{};
    float lunge{};
    float followScent{};
    float scentRadius{};
    ScentSteering scentSteering{};
    float followLeader{};
    float leaderRadius{};
    float followPath{};

    float flee{};
    float fleeRadius{};
    float hunt{};
    float huntRadius{};

    float targetTurn{};
    float turnAround{};
    float alignmentTurn{};
    float cohesionTurn{};
    float separationTurn{};
    float obstacleTurn{};
    float levelTurn{};
    float fleeTurn{};
    float huntTurn{};
    float targetMinDistance{};
    float holdDistance{};
    float minimumDistance{};
    float wallDistance{};
    Guide guide{};

    float noise{};
    float repulsionRadius{};
    float orientationWidth{};
    float attractionWidth{};
    float turnRate{};

    float senseRadius{};
    float fieldOfView{};
    int maxNeighbours{};
    bool wallsBlockSight{};
    float eyeHeight{};

    float speed{};
    float maxSpeed{};
    float acceleration{};
    float drag{};
    float radius{};
    bool bodyContact{};

    float uphill{};
    float slopeSlowdown{};
    float maxSlope{};
    float maxStep{};

    // Of a walker, from its feet.
    float bodyHeight() const { return eyeHeight + radius; }

    // Within it, others are neighbours. A model has either a sense radius or zones.
    float sightRadius() const { return senseRadius + repulsionRadius + orientationWidth + attractionWidth; }

    bool operator==(const Behaviour&) const = default;
};

// A named behaviour, for use in any scenario.
struct Preset {
    std::string name;
    Behaviour behaviour;

    bool operator==(const Preset&) const = default;
};

} // namespace throng
