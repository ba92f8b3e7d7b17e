#include "model/parameters/shared_rows.h"
#include "model/parameters/tables.h"

namespace throng {
namespace {

// clang-format off
constexpr Parameter table[] = {
    {.key = "repulsion_radius", .label = "Repulsion", .group = "Zones", .unit = "m",
     .field = &Behaviour::repulsionRadius, .initial = 1, .allowed = {0, 10'000}, .slider = {0, 5},
     .prominent = true, .help = "With anyone this near, it heeds nothing but getting away."},
    {.key = "orientation_width", .label = "Orientation", .group = "Zones", .unit = "m",
     .field = &Behaviour::orientationWidth, .initial = 2.5, .allowed = {0, 10'000}, .slider = {0, 15},
     .prominent = true,
     .help = "The width of the next zone out. It heads the way of those in it. As this grows, a swarm "
             "becomes a torus, and then a parallel group."},
    {.key = "attraction_width", .label = "Attraction", .group = "Zones", .unit = "m",
     .field = &Behaviour::attractionWidth, .initial = 14, .allowed = {0, 10'000}, .slider = {0, 15},
     .prominent = true, .help = "The width of the outermost zone. It heads toward those in it."},
    {.key = "turn_rate", .label = "Turn rate", .group = "Turns", .unit = "°/s", .field = &Behaviour::turnRate,
     .initial = 40, .allowed = {0, 36'000}, .slider = {0, 180}, .prominent = true,
     .help = "It never turns faster than this."},
    {.key = "noise", .label = "Noise", .group = "Turns", .unit = "°", .field = &Behaviour::noise,
     .initial = 2.865, .allowed = {0, 360}, .slider = {0, 30}, .prominent = true,
     .help = "The standard deviation of the error in its wish at each tick, both sideways and up or down."},
    rows::fleeRadius,
    rows::huntRadius,
    {.key = "field_of_view", .label = "Field of view", .group = "Senses", .unit = "°",
     .field = &Behaviour::fieldOfView, .initial = 270, .allowed = {0, 360}, .slider = {0, 360},
     .help = "The full angle about its heading in which it notices others. Repulsion acts all round."},
    rows::wallsBlockSight,
    {.key = "speed", .label = "Speed", .group = "Body", .unit = "m/s", .field = &Behaviour::speed,
     .initial = 3, .allowed = {0, limits::speed}, .slider = {0, 8}, .prominent = true,
     .help = "It always moves this fast."},
    rows::radius,
};
// clang-format on

} // namespace

std::span<const Parameter> couzinParameters() {
    return table;
}

} // namespace throng
