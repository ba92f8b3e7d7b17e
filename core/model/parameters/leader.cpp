#include "model/parameters/shared_rows.h"
#include "model/parameters/tables.h"

namespace throng {
namespace {

using rows::anyWeight;
using rows::withDefault;

// clang-format off
constexpr Parameter table[] = {
    {.key = "follow_path", .label = "Follow path", .group = "Steering",
     .field = &Behaviour::followPath, .initial = 2, .allowed = anyWeight, .slider = {0, 5}, .prominent = true,
     .help = "How strongly it follows its planned path to the player. Keep it above the other weights, or they "
             "can hold it back at a narrow door."},
    rows::separation,
    rows::separationDistance,
    rows::obstacleAvoidance,
    rows::obstacleDistance,

    rows::senseRadius,
    rows::fieldOfView,
    rows::maxNeighbours,
    rows::wallsBlockSight,
    rows::eyeHeight,

    withDefault(rows::maxSpeed, 1.6),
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

std::span<const Parameter> leaderParameters() {
    return table;
}

} // namespace throng
