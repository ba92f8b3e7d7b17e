#include "model/parameters/shared_rows.h"
#include "model/parameters/tables.h"

namespace throng {
namespace {

using rows::withDefault;

// clang-format off
constexpr Parameter table[] = {
    {.key = "noise", .label = "Noise", .group = "Turns", .unit = "°", .field = &Behaviour::noise,
     .initial = 60, .allowed = {0, 360}, .slider = {0, 360}, .prominent = true,
     .help = "The full width of the random angle that is added to its heading at each tick. Order "
             "falls as this rises, and at 360 none is left."},
    rows::fleeRadius,
    rows::huntRadius,
    {.key = "sense_radius", .label = "Align within", .group = "Senses", .unit = "m",
     .field = &Behaviour::senseRadius, .initial = 1, .allowed = rows::senseRadius.allowed, .slider = {0, 5},
     .prominent = true,
     .help = "It takes the mean heading of itself and those of its species that are this near."},
    withDefault(rows::fieldOfView, 360),
    rows::maxNeighbours,
    rows::wallsBlockSight,
    {.key = "speed", .label = "Speed", .group = "Body", .unit = "m/s", .field = &Behaviour::speed,
     .initial = 0.03, .allowed = {0, limits::speed}, .slider = {0, 3}, .prominent = true,
     .help = "It always moves this fast."},
    withDefault(rows::radius, 0.05),
};
// clang-format on

} // namespace

std::span<const Parameter> vicsekParameters() {
    return table;
}

} // namespace throng
