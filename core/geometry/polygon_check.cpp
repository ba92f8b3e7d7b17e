#include "geometry/polygon_check.h"

#include "model/wording.h"

#include <boost/geometry/algorithms/correct.hpp>
#include <boost/geometry/algorithms/is_valid.hpp>
#include <boost/geometry/geometries/point_xy.hpp>
#include <boost/geometry/geometries/polygon.hpp>
#include <boost/geometry/strategies/strategies.hpp>

namespace throng {
namespace {

namespace bg = boost::geometry;
using BoostPoint = bg::model::d2::point_xy<double>;
using BoostPolygon = bg::model::polygon<BoostPoint>;

// Boost's validity policy: it is told of each finding, and answers whether to go on.
struct Findings {
    template <bg::validity_failure_type Failure, class... Details>
    bool apply(const Details&... details) {
        // An outline that winds both ways has no area to speak of, and its crossing is found later.
        if (Failure == bg::failure_wrong_orientation) {
            cancelsOut = true;
            return true;
        }
        if (Failure == bg::no_failure || Failure == bg::failure_duplicate_points) {
            return true;
        }
        failure = Failure;
        (notePlace(details), ...);
        return false;
    }

    template <class Detail>
    void notePlace(const Detail& detail) {
        if constexpr (std::is_same_v<Detail, BoostPoint>) {
            const auto rounded = [](double value) { return numberText(std::round(value * 100) / 100); };
            near = " near (" + rounded(detail.x()) + ", " + rounded(detail.y()) + ")";
        } else if constexpr (requires { detail.front().point; }) {
            notePlace(BoostPoint(detail.front().point));
        }
    }

    bg::validity_failure_type failure = bg::no_failure;
    bool cancelsOut = false;
    std::string near;
};

Findings examine(const Ring& outline, const std::vector<Ring>& holes) {
    const auto converted = [](const Ring& ring) {
        BoostPolygon::ring_type points;
        for (const glm::vec2 point : ring) {
            points.emplace_back(point.x, point.y);
        }
        return points;
    };
    BoostPolygon polygon;
    polygon.outer() = converted(outline);
    for (const Ring& hole : holes) {
        polygon.inners().push_back(converted(hole));
    }
    bg::correct(polygon);
    Findings findings;
    bg::is_valid(polygon, findings, bg::default_strategy());
    return findings;
}

void checkRing(const Ring& ring, const std::string& place) {
    const Findings findings = examine(ring, {});
    if (findings.failure == bg::failure_self_intersections) {
        throw InputError(place + " crosses itself" + findings.near);
    }
    if (findings.failure == bg::failure_spikes) {
        throw InputError(place + " doubles back on itself" + findings.near);
    }
    if (findings.failure != bg::no_failure || findings.cancelsOut) {
        throw InputError(place + " has no area");
    }
}

void checkObstacle(const Obstacle& obstacle, const std::string& place) {
    checkRing(obstacle.polygon, place + ".polygon");
    if (obstacle.holes.empty()) {
        return;
    }
    for (std::size_t hole = 0; hole < obstacle.holes.size(); ++hole) {
        checkRing(obstacle.holes[hole], place + ".holes[" + std::to_string(hole) + "]");
    }
    const Findings findings = examine(obstacle.polygon, obstacle.holes);
    if (findings.failure == bg::failure_self_intersections) {
        throw InputError(place + ".holes has a hole that crosses the outline or another hole" +
                         findings.near);
    }
    if (findings.failure == bg::failure_interior_rings_outside) {
        throw InputError(place + ".holes has a hole outside the polygon");
    }
    if (findings.failure == bg::failure_nested_interior_rings) {
        throw InputError(place + ".holes has a hole within another; make the island an obstacle of its own");
    }
}

} // namespace

void checkPolygons(const Scenario& scenario) {
    for (std::size_t i = 0; i < scenario.arena.obstacles.size(); ++i) {
        checkObstacle(scenario.arena.obstacles[i], "arena.obstacles[" + std::to_string(i) + "]");
    }
    for (std::size_t i = 0; i < scenario.arena.slopes.size(); ++i) {
        checkRing(scenario.arena.slopes[i].polygon, "arena.slopes[" + std::to_string(i) + "].polygon");
    }
    for (std::size_t i = 0; i < scenario.spawns.size(); ++i) {
        if (!scenario.spawns[i].polygon.empty()) {
            checkRing(scenario.spawns[i].polygon, "spawns[" + std::to_string(i) + "].polygon");
        }
    }
}

} // namespace throng
