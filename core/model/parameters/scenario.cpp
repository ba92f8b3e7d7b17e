#include "model/limits.h"
#include "model/parameter.h"

namespace throng {
namespace {

constexpr std::string_view schedules[] = {"round_robin", "near_player"};

// clang-format off
constexpr Parameter settingTable[] = {
    {.key = "update_budget", .label = "Update budget", .group = "Simulation", .unit = "agents",
     .field = &Settings::updateBudget, .initial = 0, .allowed = {0, limits::agents}, .slider = {0, 5000},
     .prominent = true,
     .help = "How many agents are re-steered in each tick, in turn. The rest keep their last decision. "
             "0 steers all."},
    {.key = "budget_schedule", .label = "Schedule", .group = "Simulation",
     .field = &Settings::budgetSchedule, .initial = 0,
     .help = "Who gets the budget: all in turn, or mostly those near the player. The second lets a hidden "
             "player's position affect when agents think.",
     .choices = schedules},
    {.key = "planning_budget", .label = "Planning budget", .group = "Simulation", .unit = "steps",
     .field = &Settings::planningBudget, .initial = 2000, .allowed = {1, 100'000'000}, .slider = {100, 20'000},
     .help = "How much searching for leaders' paths is done in each tick. More gives fresher paths on a large "
             "level, and slower ticks. It counts work, never time, so runs repeat."},
    {.key = "tick_rate", .label = "Tick rate", .group = "Simulation", .unit = "Hz", .field = &Settings::tickRate,
     .initial = 60, .allowed = {1, 1000}, .slider = {10, 240}, .needsRestart = true,
     .help = "Ticks in each simulated second. Changing it restarts the run."},
    {.key = "density_cell", .label = "Density cell", .group = "Metrics", .unit = "m",
     .field = &Settings::densityCell, .initial = 2, .allowed = {0.1, 1000}, .slider = {0.5, 10},
     .help = "The side of the squares, or for those who fill a volume the cubes, in which density is counted. "
             "It does not affect the run."},
    {.key = "cluster_distance", .label = "Cluster distance", .group = "Metrics", .unit = "m",
     .field = &Settings::clusterDistance, .initial = 2, .allowed = {0, 1000}, .slider = {0.5, 10},
     .help = "Agents this near each other belong to one cluster. It does not affect the run."},
};

constexpr Parameter playerTable[] = {
    {.key = "speed", .label = "Speed", .group = "Player", .unit = "m/s",
     .field = &Player::speed, .initial = 4, .allowed = {0, limits::speed}, .slider = {0, 10}, .prominent = true,
     .help = "How fast the player walks on level ground."},
    {.key = "scent_spacing", .label = "Scent spacing", .group = "Player", .unit = "m",
     .field = &Player::scentSpacing, .initial = 1, .allowed = {0.05, 1000}, .slider = {0.2, 5},
     .prominent = true,
     .help = "The player leaves a scent each time it has walked this far."},
    {.key = "scent_lifetime", .label = "Scent lifetime", .group = "Player", .unit = "s",
     .field = &Player::scentLifetime, .initial = 30, .allowed = {0, 100'000}, .slider = {0, 120},
     .prominent = true,
     .help = "How long a scent lasts. At 0 the player leaves none."},
    {.key = "radius", .label = "Body radius", .group = "Player", .unit = "m",
     .field = &Player::radius, .initial = 0.25, .allowed = {0.01, 100}, .slider = {0.05, 1},
     .help = "Half the width of the player's body, which never overlaps a wall."},
    {.key = "body_contact", .label = "Body contact", .group = "Player",
     .field = &Player::bodyContact, .initial = 0,
     .help = "Whether agents with body contact give way to the player, and cannot walk through it."},
    {.key = "eye_height", .label = "Eye height", .group = "Player", .unit = "m",
     .field = &Player::eyeHeight, .initial = 1.6, .allowed = {0.01, 1000}, .slider = {0.1, 4},
     .help = "The player looks and aims from this height."},
    {.key = "slope_slowdown", .label = "Slowing", .group = "Player",
     .field = &Player::slopeSlowdown, .initial = 1, .allowed = {0, 1000}, .slider = {0, 5},
     .help = "How much a climb lowers the player's speed. At 1, a climb of 45° halves it."},
    {.key = "max_slope", .label = "Steepest slope", .group = "Player", .unit = "°",
     .field = &Player::maxSlope, .initial = 45, .allowed = {0, 90}, .slider = {0, 90},
     .help = "Steeper ground is a wall to the player from below, and a drop from above."},
    {.key = "max_step", .label = "Highest step", .group = "Player", .unit = "m",
     .field = &Player::maxStep, .initial = 0.35, .allowed = {0, 1000}, .slider = {0, 2},
     .help = "A higher ledge is a wall to the player from below, and a drop from above."},
};
// clang-format on

} // namespace

std::span<const Parameter> settingParameters() {
    return settingTable;
}

std::span<const Parameter> playerParameters() {
    return playerTable;
}

} // namespace throng
