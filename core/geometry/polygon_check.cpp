#include "geometry/polygon_check.h"

#include "geometry/outline_index.h"
#include "geometry/regions.h"
#include "model/input_error.h"
#include "model/limits.h"

#include <algorithm>

namespace throng {
namespace {

void check(const Region& region, const std::string& place) {
    if (const std::optional<std::string> flaw = flawOf(region)) {
        throw InputError(place + " " + *flaw);
    }
}

// Boost walks the whole outline for each hole. So where both are many, the holes are tried against each other
// within a plain frame, and against the outline only if they come near it.
std::optional<std::string> flawOfObstacle(const Obstacle& obstacle) {
    constexpr std::size_t littleWork = 100'000;
    if (obstacle.polygon.size() * obstacle.holes.size() <= littleWork) {
        return flawOf({obstacle.polygon, obstacle.holes});
    }
    const OutlineIndex outline(obstacle.polygon);
    Region doubtful{obstacle.polygon};
    std::copy_if(obstacle.holes.begin(), obstacle.holes.end(), std::back_inserter(doubtful.holes),
                 [&](const Ring& hole) { return !outline.holdsClearly(hole); });
    constexpr float far = 2 * limits::coordinate;
    const std::optional<std::string> flaw = flawOf(doubtful);
    return flaw ? flaw : flawOf({{{-far, -far}, {far, -far}, {far, far}, {-far, far}}, obstacle.holes});
}

void checkObstacle(const Obstacle& obstacle, const std::string& place) {
    const std::optional<std::string> flaw = flawOfObstacle(obstacle);
    if (!flaw) {
        return;
    }
    check({obstacle.polygon}, place + ".polygon");
    for (std::size_t hole = 0; hole < obstacle.holes.size(); ++hole) {
        check({obstacle.holes[hole]}, place + ".holes[" + std::to_string(hole) + "]");
    }
    throw InputError(place + ".holes " + *flaw);
}

} // namespace

void checkPolygons(const Scenario& scenario) {
    for (std::size_t i = 0; i < scenario.arena.obstacles.size(); ++i) {
        checkObstacle(scenario.arena.obstacles[i], "arena.obstacles[" + std::to_string(i) + "]");
    }
    for (std::size_t i = 0; i < scenario.arena.slopes.size(); ++i) {
        check({scenario.arena.slopes[i].polygon}, "arena.slopes[" + std::to_string(i) + "].polygon");
    }
    for (std::size_t i = 0; i < scenario.spawns.size(); ++i) {
        if (!scenario.spawns[i].polygon.empty()) {
            check({scenario.spawns[i].polygon}, "spawns[" + std::to_string(i) + "].polygon");
        }
    }
}

} // namespace throng
