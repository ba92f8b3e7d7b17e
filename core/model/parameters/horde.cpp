#include "model/parameters/shared_rows.h"
#include "model/parameters/tables.h"

namespace throng {
namespace {

using rows::anyWeight;

constexpr std::string_view scentSteerings[] = {"aim", "align"};

// clang-format off
constexpr Parameter table[] = {
    {.key = "alignment", .label = "Alignment", .group = "Steering", .field = &Behaviour::alignment,
     .initial = 0.5, .allowed = anyWeight, .slider = {0, 3}, .prominent = true,
     .help = "How strongly it walks the way that neighbours of its own species walk."},
    {.key = "cohesion", .label = "Cohesion", .group = "Steering", .field = &Behaviour::cohesion,
     .initial = 0.15, .allowed = anyWeight, .slider = {0, 3}, .prominent = true,
     .help = "How strongly it is drawn to the middle of the neighbours of its own species."},
    rows::separation,
    rows::separationDistance,
    rows::obstacleAvoidance,
    rows::obstacleDistance,
    {.key = "wander", .label = "Wander", .group = "Steering", .field = &Behaviour::wander,
     .initial = 0.5, .allowed = anyWeight, .slider = {0, 3}, .prominent = true,
     .help = "How strongly it follows a heading of its own, which drifts at random."},
    {.key = "wander_drift", .label = "Wander drift", .group = "Steering", .unit = "°/√s",
     .field = &Behaviour::wanderDrift, .initial = 60, .allowed = {0, 3600}, .slider = {0, 360},
     .help = "How far its own heading typically drifts in one second."},

    {.key = "chase", .label = "Chase", .group = "The hunt",
     .field = &Behaviour::chase, .initial = 2, .allowed = anyWeight, .slider = {0, 5}, .prominent = true,
     .help = "How strongly it makes for the player, once it sees the player nearby."},
    {.key = "chase_radius", .label = "Chase within", .group = "The hunt", .unit = "m",
     .field = &Behaviour::chaseRadius, .initial = 8, .allowed = {0, 1000}, .slider = {0, 20},
     .help = "How far away it can see the player, within its field of view and never through a wall."},
    {.key = "lunge", .label = "Lunge", .group = "The hunt", .unit = "×",
     .field = &Behaviour::lunge, .initial = 1.6, .allowed = {0, 10}, .slider = {1, 4},
     .help = "Its top speed is multiplied by this while it chases the player or hunts its prey."},
    {.key = "follow_scent", .label = "Follow scent", .group = "The hunt",
     .field = &Behaviour::followScent, .initial = 1.5, .allowed = anyWeight, .slider = {0, 5},
     .prominent = true,
     .help = "How strongly it follows the freshest scent that no wall hides."},
    {.key = "scent_radius", .label = "Smell within", .group = "The hunt", .unit = "m",
     .field = &Behaviour::scentRadius, .initial = 8, .allowed = {0, 1000}, .slider = {0, 20},
     .help = "How far away a scent can be noticed."},
    {.key = "scent_steering", .label = "Scent steering", .group = "The hunt",
     .field = &Behaviour::scentSteering, .initial = 0,
     .help = "With aim it makes for a point just beyond the scent, and finds doors. With align it mostly "
             "walks the way that the scent points.",
     .choices = scentSteerings},
    {.key = "follow_leader", .label = "Follow leader", .group = "The hunt",
     .field = &Behaviour::followLeader, .initial = 1, .allowed = anyWeight, .slider = {0, 5}, .prominent = true,
     .help = "How strongly it makes for the nearest leader that it sees."},
    {.key = "leader_radius", .label = "Leader within", .group = "The hunt", .unit = "m",
     .field = &Behaviour::leaderRadius, .initial = 10, .allowed = {0, 1000}, .slider = {0, 20},
     .help = "How far away it notices a leader."},

    {.key = "flee", .label = "Flee", .group = "Other species",
     .field = &Behaviour::flee, .initial = 3, .allowed = anyWeight, .slider = {0, 5},
     .help = "How strongly it runs from the species that it flees, and most from the nearest."},
    rows::fleeRadius,
    {.key = "hunt", .label = "Hunt", .group = "Other species",
     .field = &Behaviour::hunt, .initial = 2, .allowed = anyWeight, .slider = {0, 5},
     .help = "How strongly it makes for the nearest of the species that it hunts."},
    rows::huntRadius,

    rows::senseRadius,
    rows::fieldOfView,
    rows::maxNeighbours,
    rows::wallsBlockSight,
    rows::eyeHeight,

    rows::maxSpeed,
    rows::acceleration,
    rows::drag,
    rows::radius,
    rows::bodyContact,

    rows::uphill,
    rows::slopeSlowdown,
    rows::maxSlope,
    rows::maxStep,
};
// clang-format on

} // namespace

std::span<const Parameter> hordeParameters() {
    return table;
}

} // namespace throng
