// All that calls Boost.Geometry is in this file, because it compiles slowly.
#include "geometry/regions.h"

#include "geometry/overlay.h"
#include "model/wording.h"

#include <boost/geometry/algorithms/area.hpp>
#include <boost/geometry/algorithms/correct.hpp>
#include <boost/geometry/algorithms/difference.hpp>
#include <boost/geometry/algorithms/distance.hpp>
#include <boost/geometry/algorithms/intersects.hpp>
#include <boost/geometry/algorithms/is_valid.hpp>
#include <boost/geometry/algorithms/union.hpp>
#include <boost/geometry/geometries/point_xy.hpp>
#include <boost/geometry/geometries/polygon.hpp>
#include <boost/geometry/strategies/strategies.hpp>

namespace throng {
namespace {

namespace bg = boost::geometry;
using BoostPoint = bg::model::d2::point_xy<double>;
using BoostPolygon = bg::model::polygon<BoostPoint>;

BoostPolygon toBoost(const Region& region) {
    const auto converted = [](const Ring& ring) {
        BoostPolygon::ring_type points;
        for (const glm::vec2 point : ring) {
            points.emplace_back(point.x, point.y);
        }
        return points;
    };
    BoostPolygon polygon;
    polygon.outer() = converted(region.polygon);
    for (const Ring& hole : region.holes) {
        polygon.inners().push_back(converted(hole));
    }
    bg::correct(polygon);
    return polygon;
}

std::vector<Region> fromBoost(const std::vector<BoostPolygon>& polygons) {
    // Boost's rings run clockwise, and end with their first point.
    const auto converted = [](const BoostPolygon::ring_type& points) {
        Ring ring;
        for (std::size_t i = points.size(); i-- > 1;) {
            ring.emplace_back(points[i].x(), points[i].y());
        }
        return ring;
    };
    std::vector<Region> regions;
    for (const BoostPolygon& polygon : polygons) {
        regions.push_back({converted(polygon.outer())});
        for (const auto& hole : polygon.inners()) {
            regions.back().holes.push_back(converted(hole));
        }
    }
    return regions;
}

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

Findings examine(const Region& region) {
    Findings findings;
    bg::is_valid(toBoost(region), findings, bg::default_strategy());
    return findings;
}

std::optional<std::string> flawOfRing(const Ring& ring) {
    if (ring.size() < 3) {
        return "needs at least 3 points";
    }
    const Findings findings = examine({ring});
    if (findings.failure == bg::failure_invalid_coordinate) {
        return "has a point that is not a finite number";
    }
    if (findings.failure == bg::failure_self_intersections) {
        return "crosses itself" + findings.near;
    }
    if (findings.failure == bg::failure_spikes) {
        return "doubles back on itself" + findings.near;
    }
    if (findings.failure != bg::no_failure || findings.cancelsOut) {
        return "has no area";
    }
    return std::nullopt;
}

} // namespace

std::optional<std::string> flawOf(const Region& region) {
    if (auto flaw = flawOfRing(region.polygon); flaw || region.holes.empty()) {
        return flaw;
    }
    for (const Ring& hole : region.holes) {
        if (const auto flaw = flawOfRing(hole)) {
            return "has a hole that " + *flaw;
        }
    }
    const Findings findings = examine(region);
    if (findings.failure == bg::failure_self_intersections) {
        return "has a hole that crosses the outline or another hole" + findings.near;
    }
    if (findings.failure == bg::failure_interior_rings_outside) {
        return "has a hole outside the polygon";
    }
    if (findings.failure == bg::failure_nested_interior_rings) {
        return "has a hole within another; make the island an obstacle of its own";
    }
    return std::nullopt;
}

double areaOf(const Region& region) {
    return bg::area(toBoost(region));
}

double distanceTo(const Region& region, glm::vec2 point) {
    return bg::distance(BoostPoint(point.x, point.y), toBoost(region));
}

bool intersect(const Region& a, const Region& b) {
    return bg::intersects(toBoost(a), toBoost(b));
}

std::optional<Overlay> overlayOf(const Region& a, const Region& b) {
    const BoostPolygon first = toBoost(a);
    const BoostPolygon second = toBoost(b);
    std::vector<BoostPolygon> united;
    std::vector<BoostPolygon> remainder;
    try {
        bg::union_(first, second, united);
        bg::difference(first, second, remainder);
    } catch (const bg::exception&) {
        return std::nullopt;
    }
    return Overlay{fromBoost(united), fromBoost(remainder)};
}

} // namespace throng
