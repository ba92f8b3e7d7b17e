#include "model/limits.h"
#include "model/parameter.h"

namespace throng {
namespace {

constexpr Range anyWeight{0, 100};

// clang-format off
constexpr Parameter hordeTable[] = {
    {.key = "alignment", .label = "Alignment", .group = "Steering", .field = &Behaviour::alignment,
     .initial = 0.5, .allowed = anyWeight, .slider = {0, 3}, .prominent = true,
     .help = "How strongly it walks the way that neighbours of its own species walk."},
    {.key = "cohesion", .label = "Cohesion", .group = "Steering", .field = &Behaviour::cohesion,
     .initial = 0.15, .allowed = anyWeight, .slider = {0, 3}, .prominent = true,
     .help = "How strongly it is drawn to the middle of the neighbours of its own species."},
    {.key = "separation", .label = "Separation", .group = "Steering", .field = &Behaviour::separation,
     .initial = 0.7, .allowed = anyWeight, .slider = {0, 3}, .prominent = true,
     .help = "How strongly it backs away from neighbours of any species that come too near."},
    {.key = "separation_distance", .label = "Personal space", .group = "Steering", .unit = "m",
     .field = &Behaviour::separationDistance, .initial = 0.9, .allowed = {0, 1000}, .slider = {0, 4},
     .help = "Neighbours nearer than this set off separation. It reaches no farther than the sense radius."},
    {.key = "obstacle_avoidance", .label = "Avoid walls", .group = "Steering",
     .field = &Behaviour::obstacleAvoidance, .initial = 0.6, .allowed = anyWeight, .slider = {0, 3},
     .help = "How strongly it steers away from near walls. Even at 0 it never passes through one."},
    {.key = "obstacle_distance", .label = "Wall distance", .group = "Steering", .unit = "m",
     .field = &Behaviour::obstacleDistance, .initial = 0.6, .allowed = {0, 100}, .slider = {0, 5},
     .help = "Walls nearer than this to its centre set off avoidance."},
    {.key = "wander", .label = "Wander", .group = "Steering", .field = &Behaviour::wander,
     .initial = 0.5, .allowed = anyWeight, .slider = {0, 3}, .prominent = true,
     .help = "How strongly it follows a heading of its own, which drifts at random."},
    {.key = "wander_drift", .label = "Wander drift", .group = "Steering", .unit = "°/√s",
     .field = &Behaviour::wanderDrift, .initial = 60, .allowed = {0, 3600}, .slider = {0, 360},
     .help = "How far its own heading typically drifts in one second."},

    {.key = "sense_radius", .label = "Sense radius", .group = "Senses", .unit = "m",
     .field = &Behaviour::senseRadius, .initial = 2.5, .allowed = {0, 30'000}, .slider = {0, 10},
     .prominent = true,
     .help = "How far away it notices other agents. The cost of a tick grows with the square of this."},
    {.key = "field_of_view", .label = "Field of view", .group = "Senses", .unit = "°",
     .field = &Behaviour::fieldOfView, .initial = 270, .allowed = {0, 360}, .slider = {0, 360},
     .help = "The full angle about its heading in which it notices others. 360 is all round."},
    {.key = "max_neighbours", .label = "Nearest only", .group = "Senses", .unit = "agents",
     .field = &Behaviour::maxNeighbours, .initial = 0, .allowed = {0, limits::neighbourCap}, .slider = {0, 30},
     .help = "Only this many of the nearest agents in sight count as neighbours. 0 counts them all."},
    {.key = "walls_block_sight", .label = "Walls block sight", .group = "Senses",
     .field = &Behaviour::wallsBlockSight, .initial = 1,
     .help = "Whether an agent behind an obstacle or a rise in the ground goes unnoticed."},
    {.key = "eye_height", .label = "Eye height", .group = "Senses", .unit = "m", .field = &Behaviour::eyeHeight,
     .initial = 1.5, .allowed = {0.01, 1000}, .slider = {0.1, 4},
     .help = "It looks over the ground from this height, at the same height on others."},

    {.key = "max_speed", .label = "Top speed", .group = "Body", .unit = "m/s", .field = &Behaviour::maxSpeed,
     .initial = 1.4, .allowed = {0, limits::speed}, .slider = {0, 8}, .prominent = true,
     .help = "It never walks faster than this."},
    {.key = "acceleration", .label = "Acceleration", .group = "Body", .unit = "m/s²",
     .field = &Behaviour::acceleration, .initial = 3, .allowed = {0, 10'000}, .slider = {0, 20},
     .help = "The push that a rule of weight 1 gives."},
    {.key = "drag", .label = "Drag", .group = "Body", .unit = "1/s", .field = &Behaviour::drag,
     .initial = 1.5, .allowed = {0, 1000}, .slider = {0, 8},
     .help = "How quickly it slows when nothing pushes. A steady push settles at acceleration × weight ÷ drag."},
    {.key = "radius", .label = "Body radius", .group = "Body", .unit = "m", .field = &Behaviour::radius,
     .initial = 0.25, .allowed = {0.01, 100}, .slider = {0.05, 1},
     .help = "Half the width of its body, which never overlaps a wall."},
    {.key = "body_contact", .label = "Body contact", .group = "Body", .field = &Behaviour::bodyContact,
     .initial = 1,
     .help = "Whether it bumps into other agents that have this on, and waits behind those in its way."},

    {.key = "uphill", .label = "Uphill push", .group = "Slopes", .unit = "m/s²", .field = &Behaviour::uphill,
     .initial = 0, .allowed = {-10'000, 10'000}, .slider = {-10, 10}, .prominent = true,
     .help = "Its push up a slope of 45°, and in proportion on others. Below 0 it is drawn downhill."},
    {.key = "slope_slowdown", .label = "Slowing", .group = "Slopes", .field = &Behaviour::slopeSlowdown,
     .initial = 1, .allowed = {0, 1000}, .slider = {0, 5},
     .help = "How much a climb lowers its top speed. At 1, a climb of 45° halves it."},
    {.key = "max_slope", .label = "Steepest slope", .group = "Slopes", .unit = "°", .field = &Behaviour::maxSlope,
     .initial = 45, .allowed = {0, 90}, .slider = {0, 90}, .prominent = true,
     .help = "Steeper ground is a wall from below, and a drop from above."},
    {.key = "max_step", .label = "Highest step", .group = "Slopes", .unit = "m", .field = &Behaviour::maxStep,
     .initial = 0.35, .allowed = {0, 1000}, .slider = {0, 2},
     .help = "A higher ledge is a wall from below, and a drop from above."},
};

constexpr Parameter settingTable[] = {
    {.key = "update_budget", .label = "Update budget", .group = "Simulation", .unit = "agents",
     .field = &Settings::updateBudget, .initial = 0, .allowed = {0, limits::agents}, .slider = {0, 5000},
     .prominent = true,
     .help = "How many agents are re-steered in each tick, in turn. The rest keep their last decision. "
             "0 steers all."},
    {.key = "tick_rate", .label = "Tick rate", .group = "Simulation", .unit = "Hz", .field = &Settings::tickRate,
     .initial = 60, .allowed = {1, 1000}, .slider = {10, 240}, .needsRestart = true,
     .help = "Ticks in each simulated second. Changing it restarts the run."},
    {.key = "density_cell", .label = "Density cell", .group = "Metrics", .unit = "m",
     .field = &Settings::densityCell, .initial = 2, .allowed = {0.1, 1000}, .slider = {0.5, 10},
     .help = "The side of the squares in which density is counted. It does not affect the run."},
    {.key = "cluster_distance", .label = "Cluster distance", .group = "Metrics", .unit = "m",
     .field = &Settings::clusterDistance, .initial = 2, .allowed = {0, 1000}, .slider = {0.5, 10},
     .help = "Agents this near each other belong to one cluster. It does not affect the run."},
};
// clang-format on

} // namespace

std::span<const Parameter> parametersOf(Model model) {
    constexpr std::array<std::span<const Parameter>, allModels.size()> tables{hordeTable};
    return tables[static_cast<std::size_t>(model)];
}

std::span<const Parameter> settingParameters() {
    return settingTable;
}

} // namespace throng
