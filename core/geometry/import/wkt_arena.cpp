#include "geometry/import/wkt_arena.h"

#include "geometry/import/words.h"
#include "geometry/region_cleaning.h"

#include <glm/common.hpp>

#include <limits>

namespace throng {
namespace {

constexpr double farthestOrigin = 1'000; // metres; beyond it, floats are more than 0.1 mm apart
constexpr std::size_t mostSeparateAreas = 1'000;

std::vector<Region> regionsOf(const WktPolygon& polygon, double scale, glm::dvec2 shift, Warnings& notes) {
    Region drawn;
    for (const std::vector<glm::dvec2>& points : polygon.rings) {
        Ring& ring = drawn.polygon.empty() ? drawn.polygon : drawn.holes.emplace_back();
        for (const glm::dvec2 point : points) {
            ring.emplace_back(point * scale + shift);
        }
    }
    const std::optional<Region> region = tidied(drawn, toleranceFor(drawn));
    if (!region) {
        notes.push_back(polygon.place + ": left out: a polygon with no area");
        return {};
    }
    if (const std::size_t lost = drawn.holes.size() - region->holes.size(); lost > 0) {
        notes.push_back(polygon.place + ": left out: " + counted(lost, "hole") + " with no area");
    }
    const std::optional<std::string> flaw = flawOf(*region);
    if (!flaw) {
        return {*region};
    }
    std::vector<Region> rings;
    forEachRing(*region, [&](const Ring& ring) { rings.push_back({ring}); });
    if (std::any_of(rings.begin(), rings.end(), flawOf) || rings.size() > mostSeparateAreas) {
        throw InputError(polygon.place + ": the polygon " + *flaw);
    }
    notes.push_back(polygon.place + ": the polygon's holes overlap each other or its outline, or lie outside "
                                    "it; whatever any of them covers is an obstacle");
    return differenceOf({rings.front()}, {rings.begin() + 1, rings.end()});
}

} // namespace

void layOut(const WalkableArea& area, const ImportOptions& /*options*/, Import& result) {
    glm::dvec2 min(std::numeric_limits<double>::max());
    glm::dvec2 max(std::numeric_limits<double>::lowest());
    for (const WktPolygon& polygon : area.polygons) {
        for (const std::vector<glm::dvec2>& ring : polygon.rings) {
            for (const glm::dvec2 point : ring) {
                min = glm::min(min, point * result.cellSize);
                max = glm::max(max, point * result.cellSize);
            }
        }
    }
    checkLevelSize(max - min, result.cellSize, "unit");
    glm::dvec2 shift(0, 0);
    if (std::max(std::abs(min.x), std::abs(min.y)) > farthestOrigin) {
        shift -= glm::floor(min);
        result.notes.push_back("it lies far from the origin, so it was moved by (" + numberText(shift.x) +
                               ", " + numberText(shift.y) + ") m to keep its precision");
    }

    std::vector<Region> walkable;
    for (const WktPolygon& polygon : area.polygons) {
        for (Region& region : regionsOf(polygon, result.cellSize, shift, result.notes)) {
            walkable.push_back(std::move(region));
        }
    }
    walkable = unionOf(walkable);
    if (walkable.empty() || walkable.size() > mostSeparateAreas) {
        throw InputError("there are " + counted(walkable.size(), "separate walkable area") +
                         "; there must be from 1 to " + countText(mostSeparateAreas));
    }

    Arena& arena = result.scenario.arena;
    const glm::vec2 low = min + shift;
    const glm::vec2 high = max + shift;
    arena.bounds.min = {low, 0};
    arena.bounds.max = {high, arena.bounds.max.z};
    for (Region& solid : differenceOf({{{low, {high.x, low.y}, high, {low.x, high.y}}}}, walkable)) {
        arena.obstacles.push_back({.id = static_cast<std::uint32_t>(arena.obstacles.size()),
                                   .polygon = std::move(solid.polygon),
                                   .holes = std::move(solid.holes),
                                   .height = result.height});
    }
}

} // namespace throng
