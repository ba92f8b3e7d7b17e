#include "model/parameters/shared_rows.h"
#include "model/parameters/tables.h"

namespace throng {
namespace {

using rows::withDefault;

constexpr Range anyRate{0, 36'000};
constexpr std::string_view guides[] = {"closest", "group"};

// clang-format off
constexpr Parameter table[] = {
    {.key = "target_turn", .label = "To the target", .group = "Turns", .unit = "°/s",
     .field = &Behaviour::targetTurn, .initial = 110, .allowed = anyRate, .slider = {0, 360}, .prominent = true,
     .help = "How fast it turns toward the target. With the closest neighbour as guide, the school scatters "
             "unless there is a target and this is above the alignment turn."},
    {.key = "alignment_turn", .label = "Alignment", .group = "Turns", .unit = "°/s",
     .field = &Behaviour::alignmentTurn, .initial = 70, .allowed = anyRate, .slider = {0, 360},
     .prominent = true,
     .help = "How fast it turns the way that its guide swims. With the closest neighbour as guide, the "
             "school scatters unless there is a target and this is below the turn to the target."},
    {.key = "cohesion_turn", .label = "Cohesion", .group = "Turns", .unit = "°/s",
     .field = &Behaviour::cohesionTurn, .initial = 20, .allowed = anyRate, .slider = {0, 360},
     .prominent = true,
     .help = "How fast it turns toward a guide that is beyond the hold distance."},
    {.key = "separation_turn", .label = "Separation", .group = "Turns", .unit = "°/s",
     .field = &Behaviour::separationTurn, .initial = 120, .allowed = anyRate, .slider = {0, 360},
     .prominent = true,
     .help = "How fast it turns away from a neighbour within the minimum distance."},
    {.key = "obstacle_turn", .label = "Avoid obstacles", .group = "Turns", .unit = "°/s",
     .field = &Behaviour::obstacleTurn, .initial = 240, .allowed = anyRate, .slider = {0, 360},
     .help = "How fast it turns away from a near obstacle or the ground. Even at 0 it never enters one."},
    {.key = "turn_around", .label = "Turn around", .group = "Turns", .unit = "°/s",
     .field = &Behaviour::turnAround, .initial = 60, .allowed = anyRate, .slider = {0, 360},
     .help = "How fast it turns away from a target that is too near, and from the arena's edge."},
    {.key = "level_turn", .label = "Levelling", .group = "Turns", .unit = "°/s",
     .field = &Behaviour::levelTurn, .initial = 10, .allowed = anyRate, .slider = {0, 360},
     .help = "How fast it turns back to the horizontal. At 0 a school circles in any plane."},
    {.key = "guide", .label = "Guide", .group = "Turns",
     .field = &Behaviour::guide, .initial = 0,
     .help = "Whom it follows: its closest neighbour, or the mean of all its neighbours.",
     .choices = guides},

    {.key = "target_min_distance", .label = "From the target", .group = "Distances", .unit = "m",
     .field = &Behaviour::targetMinDistance, .initial = 4, .allowed = {0, 1000}, .slider = {0, 10},
     .prominent = true,
     .help = "Nearer to the target than this, it turns away."},
    {.key = "hold_distance", .label = "Hold distance", .group = "Distances", .unit = "m",
     .field = &Behaviour::holdDistance, .initial = 1, .allowed = {0, 1000}, .slider = {0, 10},
     .help = "A guide farther away than this sets off cohesion."},
    {.key = "minimum_distance", .label = "Personal space", .group = "Distances", .unit = "m",
     .field = &Behaviour::minimumDistance, .initial = 0.6, .allowed = {0, 1000}, .slider = {0, 4},
     .help = "A neighbour nearer than this sets off separation."},
    {.key = "obstacle_distance", .label = "From obstacles", .group = "Distances", .unit = "m",
     .field = &Behaviour::obstacleDistance, .initial = 1.5, .allowed = {0, 100}, .slider = {0, 5},
     .help = "An obstacle or ground nearer than this to its centre sets off avoidance."},
    {.key = "wall_distance", .label = "From the edge", .group = "Distances", .unit = "m",
     .field = &Behaviour::wallDistance, .initial = 2, .allowed = {0, 1000}, .slider = {0, 10},
     .help = "A solid edge of the arena nearer than this turns it toward the arena's centre."},

    {.key = "flee_turn", .label = "Flee", .group = "Other species", .unit = "°/s",
     .field = &Behaviour::fleeTurn, .initial = 300, .allowed = anyRate, .slider = {0, 720},
     .help = "How fast it turns away from the nearest of the species that it flees."},
    rows::fleeRadius,
    {.key = "hunt_turn", .label = "Hunt", .group = "Other species", .unit = "°/s",
     .field = &Behaviour::huntTurn, .initial = 90, .allowed = anyRate, .slider = {0, 360},
     .help = "How fast it turns toward the nearest of the species that it hunts."},
    rows::huntRadius,

    rows::senseRadius,
    withDefault(rows::fieldOfView, 360),
    rows::maxNeighbours,
    rows::wallsBlockSight,

    {.key = "speed", .label = "Speed", .group = "Body", .unit = "m/s",
     .field = &Behaviour::speed, .initial = 2, .allowed = {0, limits::speed}, .slider = {0, 8},
     .prominent = true,
     .help = "It always swims this fast."},
    withDefault(rows::radius, 0.1),
};
// clang-format on

} // namespace

std::span<const Parameter> fishParameters() {
    return table;
}

} // namespace throng
