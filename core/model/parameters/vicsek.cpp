#include "model/parameters/shared_rows.h"
#include "model/parameters/tables.h"

namespace throng {
namespace {

using rows::withDefault;

// clang-format off
constexpr Parameter table[] = {
    {.key = "noise", .label = "Noise", .group = "Turns", .unit = "°", .field = &Behaviour::noise,
     .initial = 60, .allowed = {0, 360}, .slider = {0, 360}, .prominent = true,
     .help = "The full width of the random angle that is added to its heading at each tick."},
    withDefault(rows::senseRadius, 1),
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
