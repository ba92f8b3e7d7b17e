#pragma once

#include "model/limits.h"
#include "model/parameter.h"

// The rows that stand in more than one model's table.
namespace throng::rows {

constexpr Range anyWeight{0, 100};

constexpr Parameter withDefault(Parameter row, double initial) {
    row.initial = initial;
    return row;
}

// clang-format off
constexpr Parameter separation
    {.key = "separation", .label = "Separation", .group = "Steering", .field = &Behaviour::separation,
     .initial = 0.7, .allowed = anyWeight, .slider = {0, 3}, .prominent = true,
     .help = "How strongly it backs away from neighbours of any species that come too near."};
constexpr Parameter separationDistance
    {.key = "separation_distance", .label = "Personal space", .group = "Steering", .unit = "m",
     .field = &Behaviour::separationDistance, .initial = 0.9, .allowed = {0, 1000}, .slider = {0, 4},
     .help = "Neighbours nearer than this set off separation. It reaches no farther than the sense radius."};
constexpr Parameter obstacleAvoidance
    {.key = "obstacle_avoidance", .label = "Avoid walls", .group = "Steering",
     .field = &Behaviour::obstacleAvoidance, .initial = 0.6, .allowed = anyWeight, .slider = {0, 3},
     .help = "How strongly it steers away from near walls. Even at 0 it never passes through one."};
constexpr Parameter obstacleDistance
    {.key = "obstacle_distance", .label = "Wall distance", .group = "Steering", .unit = "m",
     .field = &Behaviour::obstacleDistance, .initial = 0.6, .allowed = {0, 100}, .slider = {0, 5},
     .help = "Walls nearer than this to its centre set off avoidance."};
constexpr Parameter senseRadius
    {.key = "sense_radius", .label = "Sense radius", .group = "Senses", .unit = "m",
     .field = &Behaviour::senseRadius, .initial = 2.5, .allowed = {0, 30'000}, .slider = {0, 10},
     .prominent = true,
     .help = "How far away it notices other agents. The cost of a tick grows with the square of this."};
constexpr Parameter fieldOfView
    {.key = "field_of_view", .label = "Field of view", .group = "Senses", .unit = "°",
     .field = &Behaviour::fieldOfView, .initial = 270, .allowed = {0, 360}, .slider = {0, 360},
     .help = "The full angle about its heading in which it notices others. 360 is all round."};
constexpr Parameter maxNeighbours
    {.key = "max_neighbours", .label = "Nearest only", .group = "Senses", .unit = "agents",
     .field = &Behaviour::maxNeighbours, .initial = 0, .allowed = {0, limits::neighbourCap}, .slider = {0, 30},
     .help = "Only this many of the nearest agents in sight count as neighbours. 0 counts them all."};
constexpr Parameter wallsBlockSight
    {.key = "walls_block_sight", .label = "Walls block sight", .group = "Senses",
     .field = &Behaviour::wallsBlockSight, .initial = 1,
     .help = "Whether an agent behind an obstacle or a rise in the ground goes unnoticed."};
constexpr Parameter eyeHeight
    {.key = "eye_height", .label = "Eye height", .group = "Senses", .unit = "m", .field = &Behaviour::eyeHeight,
     .initial = 1.5, .allowed = {0.01, 1000}, .slider = {0.1, 4},
     .help = "It looks over the ground from this height, at the same height on others."};
constexpr Parameter maxSpeed
    {.key = "max_speed", .label = "Top speed", .group = "Body", .unit = "m/s", .field = &Behaviour::maxSpeed,
     .initial = 1.4, .allowed = {0, limits::speed}, .slider = {0, 8}, .prominent = true,
     .help = "It never walks faster than this."};
constexpr Parameter acceleration
    {.key = "acceleration", .label = "Acceleration", .group = "Body", .unit = "m/s²",
     .field = &Behaviour::acceleration, .initial = 3, .allowed = {0, 10'000}, .slider = {0, 20},
     .help = "The push that a rule of weight 1 gives."};
constexpr Parameter drag
    {.key = "drag", .label = "Drag", .group = "Body", .unit = "1/s", .field = &Behaviour::drag,
     .initial = 1.5, .allowed = {0, 1000}, .slider = {0, 8},
     .help = "How quickly it slows when nothing pushes. A steady push settles at acceleration × weight ÷ drag."};
constexpr Parameter radius
    {.key = "radius", .label = "Body radius", .group = "Body", .unit = "m", .field = &Behaviour::radius,
     .initial = 0.25, .allowed = {0.01, 100}, .slider = {0.05, 1},
     .help = "Half the width of its body, which never overlaps a wall."};
constexpr Parameter bodyContact
    {.key = "body_contact", .label = "Body contact", .group = "Body", .field = &Behaviour::bodyContact,
     .initial = 1,
     .help = "Whether it bumps into other agents that have this on, and waits behind those in its way."};
constexpr Parameter uphill
    {.key = "uphill", .label = "Uphill push", .group = "Slopes", .unit = "m/s²", .field = &Behaviour::uphill,
     .initial = 0, .allowed = {-10'000, 10'000}, .slider = {-10, 10}, .prominent = true,
     .help = "Its push up a slope of 45°, and in proportion on others. Below 0 it is drawn downhill."};
constexpr Parameter slopeSlowdown
    {.key = "slope_slowdown", .label = "Slowing", .group = "Slopes", .field = &Behaviour::slopeSlowdown,
     .initial = 1, .allowed = {0, 1000}, .slider = {0, 5},
     .help = "How much a climb lowers its top speed. At 1, a climb of 45° halves it."};
constexpr Parameter maxSlope
    {.key = "max_slope", .label = "Steepest slope", .group = "Slopes", .unit = "°", .field = &Behaviour::maxSlope,
     .initial = 45, .allowed = {0, 90}, .slider = {0, 90}, .prominent = true,
     .help = "Steeper ground is a wall from below, and a drop from above."};
constexpr Parameter maxStep
    {.key = "max_step", .label = "Highest step", .group = "Slopes", .unit = "m", .field = &Behaviour::maxStep,
     .initial = 0.35, .allowed = {0, 1000}, .slider = {0, 2},
     .help = "A higher ledge is a wall from below, and a drop from above."};
constexpr Parameter fleeRadius
    {.key = "flee_radius", .label = "Flee within", .group = "Other species", .unit = "m",
     .field = &Behaviour::fleeRadius, .initial = 6, .allowed = {0, 1000}, .slider = {0, 20},
     .help = "How far away it notices a species that it flees."};
constexpr Parameter huntRadius
    {.key = "hunt_radius", .label = "Hunt within", .group = "Other species", .unit = "m",
     .field = &Behaviour::huntRadius, .initial = 8, .allowed = {0, 1000}, .slider = {0, 20},
     .help = "How far away it notices a species that it hunts."};
// clang-format on

} // namespace throng::rows
