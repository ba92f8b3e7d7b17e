#include "geometry/polygon_check.h"

#include "geometry/regions.h"
#include "model/input_error.h"

namespace throng {
namespace {

void check(const Region& region, const std::string& place) {
    if (const std::optional<std::string> flaw = flawOf(region)) {
        throw InputError(place + " " + *flaw);
    }
}

void checkObstacle(const Obstacle& obstacle, const std::string& place) {
    const std::optional<std::string> flaw = flawOf({obstacle.polygon, obstacle.holes});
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
