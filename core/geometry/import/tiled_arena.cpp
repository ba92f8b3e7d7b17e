#include "geometry/import/tiled_arena.h"

#include "geometry/import/tiled_choice.h"
#include "geometry/import/words.h"
#include "geometry/region_cleaning.h"
#include "model/limits.h"

#include <glm/common.hpp>

namespace throng {
namespace {

constexpr std::size_t longestLine = 2'000; // points

// Throws InputError with the reason, if the object can be no wall.
std::vector<Region> regionsOf(const Ring& points, std::optional<float> lineWidth, const Region& arena) {
    const auto isFar = [](glm::vec2 point) {
        return !(std::abs(point.x) <= limits::coordinate && std::abs(point.y) <= limits::coordinate);
    };
    if (std::any_of(points.begin(), points.end(), isFar)) {
        throw InputError("reaches more than " + numberText(limits::coordinate) + " m from the origin");
    }
    std::vector<Region> regions;
    if (lineWidth && points.size() > longestLine) {
        throw InputError("is a line of more than " + countText(longestLine) + " points");
    }
    if (lineWidth) {
        regions = thickened(points, false, *lineWidth);
    } else if (std::optional<Region> region = tidied({points}, toleranceFor({points}))) {
        if (const std::optional<std::string> flaw = flawOf(*region)) {
            throw InputError(*flaw);
        }
        regions.push_back(std::move(*region));
    }
    if (regions.empty()) {
        throw InputError("has no area");
    }
    if (!intersect(regions.front(), arena)) {
        throw InputError("lies outside the map");
    }
    return regions;
}

Ring pointsInMetres(const TiledObject& object, const TiledMap::Box& box, double scale) {
    Ring points;
    for (const glm::dvec2 pixel : object.points) {
        // To a hundredth of a millimetre, so that a quarter turn leaves round numbers, and no −0.
        const glm::dvec2 metres = glm::dvec2(pixel.x - box.min.x, box.max.y - pixel.y) * scale;
        points.emplace_back(glm::round(metres * 1e5) / 1e5 + 0.0);
    }
    return points;
}

void addFirstFew(const Warnings& all, const std::string& things, Warnings& notes) {
    constexpr std::size_t most = 20;
    notes.insert(notes.end(), all.begin(),
                 all.begin() + static_cast<std::ptrdiff_t>(std::min(all.size(), most)));
    if (all.size() > most) {
        notes.push_back("left out: " + countText(all.size() - most) + " more " + things);
    }
}

} // namespace

void layOut(const TiledMap& map, const ImportOptions& options, Import& result) {
    const double scale = result.cellSize / map.tileSize.x;
    const glm::dvec2 size = (map.box.max - map.box.min) * scale;
    checkLevelSize(size, result.cellSize, "tile");
    Arena& arena = result.scenario.arena;
    arena.bounds.max = {size, arena.bounds.max.z};
    const Region whole{{{0, 0}, {size.x, 0}, size, {0, size.y}}};

    result.walls = chooseWalls(map, options);
    Warnings notWalls;
    for (const std::string& groups : describeChoice(map, result.walls, false)) {
        notWalls.push_back("left out: " + groups);
    }
    addFirstFew(notWalls, "layers", result.notes);

    Warnings unfit;
    std::size_t boxed = 0;
    for (const TiledObject& object : map.objects) {
        Ring points = pointsInMetres(object, map.box, scale);
        const bool isLine = map.groups[object.group].form == TiledGroup::Form::Lines;
        if (!result.walls[object.group]) {
            if (!isLine && !points.empty()) {
                points.push_back(points.front());
            }
            result.outlinesLeftOut.push_back(std::move(points));
            continue;
        }
        const auto lineWidth =
            isLine ? std::optional(options.lineWidth.value_or(usualLineWidth)) : std::nullopt;
        try {
            for (Region& region : regionsOf(points, lineWidth, whole)) {
                arena.obstacles.push_back({static_cast<std::uint32_t>(arena.obstacles.size()),
                                           std::move(region.polygon), std::move(region.holes), result.height,
                                           object.name});
            }
            boxed += object.hasOwnCollisionShapes ? 1 : 0;
        } catch (const InputError& reason) {
            unfit.push_back(object.label + " is left out: it " + reason.what());
        }
    }
    addFirstFew(unfit, "objects that can be no walls", result.notes);
    if (boxed > 0) {
        result.notes.push_back("left out: the collision shapes within the tiles of " +
                               counted(boxed, "tile object") + "; the whole box of each is the wall");
    }
    if (arena.obstacles.empty()) {
        result.notes.emplace_back(map.objects.empty()
                                      ? "the map has no shapes in object layers, so the level has no walls"
                                      : "nothing became a wall; choose the layers or classes that are");
    }
}

} // namespace throng
