#include "exporting/level_mesh.h"

#include "meshes/shapes.h"
#include "meshes/tessellation.h"
#include "model/limits.h"
#include "sim/ground/ground.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <set>

namespace throng {
namespace {

constexpr int cellsAcrossHill = 32;
constexpr std::size_t fewestTerrainCells = 64; // so that triangles can follow a twisted cell
constexpr std::size_t mostLinesForHills = 1024;

void addTriangle(LevelPart& part, const std::array<glm::vec3, 3>& corners, glm::vec3 normal) {
    for (const glm::vec3 corner : corners) {
        part.indices.push_back(static_cast<std::uint32_t>(part.positions.size()));
        part.positions.push_back(corner);
        part.normals.push_back(normal);
    }
}

// It faces to the right of the line from `from` to `to`, which is its top.
void addSide(LevelPart& part, glm::vec3 from, glm::vec3 to, float foot) {
    if (glm::vec2(from) == glm::vec2(to)) {
        return;
    }
    const Point along = glm::normalize(Point(to) - Point(from));
    const glm::vec3 normal(along.y, -along.x, 0);
    if (to.z > foot) {
        addTriangle(part, {glm::vec3(from.x, from.y, foot), {to.x, to.y, foot}, to}, normal);
    }
    if (from.z > foot) {
        addTriangle(part, {glm::vec3(from.x, from.y, foot), to, from}, normal);
    }
}

void addPrism(LevelPart& part, const std::vector<Ring>& rings, float foot, float top) {
    const Ring corners = trianglesOf(rings);
    for (std::size_t first = 0; first < corners.size(); first += 3) {
        const auto at = [&](std::size_t corner, float z) { return glm::vec3(corners[first + corner], z); };
        addTriangle(part, {at(0, top), at(1, top), at(2, top)}, {0, 0, 1});
        addTriangle(part, {at(2, foot), at(1, foot), at(0, foot)}, {0, 0, -1});
    }
    for (const Ring& ring : outlineOf(rings)) {
        for (std::size_t index = 0; index < ring.size(); ++index) {
            addSide(part, {ring[index], top}, {ring[(index + 1) % ring.size()], top}, foot);
        }
    }
}

// Where the arena has no edges, the ground reaches under all that stands outside its box.
Box groundArea(const Arena& arena) {
    Box area = boxOf(arena.bounds);
    if (arena.bounds.edges != Edges::Open) {
        return area;
    }
    for (const Obstacle& obstacle : arena.obstacles) {
        area = area.joined(boxOf(obstacle.polygon));
    }
    for (const Slope& slope : arena.slopes) {
        area = area.joined(boxOf(slope.polygon));
    }
    for (const Hill& hill : arena.hills) {
        area = area.joined(Box::around(hill.centre, hill.radius));
    }
    return arena.terrain ? area.joined({arena.terrain->min, arena.terrain->max}) : area;
}

// Where the ground's grid cuts one axis: at each of the terrain's points, and closely across each hill.
class GridLines {
public:
    GridLines(const Arena& arena, const Box& area, int axis)
        : lines_{static_cast<float>(area.min[axis]), static_cast<float>(area.max[axis])} {
        if (const auto& terrain = arena.terrain) {
            const std::size_t cells = (axis == 0 ? terrain->columns : terrain->rows()) - 1;
            addEven(terrain->min[axis], terrain->max[axis],
                    cells * ((fewestTerrainCells + cells - 1) / cells), 0);
        }
        // Too many hills share their lines, ever farther apart.
        const std::set<float> withoutHills = lines_;
        for (double gap = 0;; gap = std::max(2 * gap, double{limits::shortestRun})) {
            for (const Hill& hill : arena.hills) {
                const Box box = Box::around(hill.centre, hill.radius);
                forEachShiftInto(arena.bounds, box, [&](Point shift) {
                    addEven(box.min[axis] + shift[axis], box.max[axis] + shift[axis], cellsAcrossHill,
                            std::max(gap, double{hill.radius} / cellsAcrossHill));
                });
            }
            if (lines_.size() <= withoutHills.size() + mostLinesForHills) {
                break;
            }
            lines_ = withoutHills;
        }
    }

    std::vector<float> places() const { return {lines_.begin(), lines_.end()}; }

private:
    // A line is left out where another lies within the gap.
    void addEven(double first, double last, std::size_t cells, double gap) {
        for (std::size_t line = 0; line <= cells; ++line) {
            const auto place = static_cast<float>(std::lerp(first, last, static_cast<double>(line) / cells));
            const auto next = lines_.lower_bound(place);
            if (next != lines_.begin() && next != lines_.end() &&
                std::min(*next - place, place - *std::prev(next)) > gap) {
                lines_.insert(next, place);
            }
        }
    }

    std::set<float> lines_;
};

LevelPart groundPart(const Arena& arena) {
    const Box area = groundArea(arena);
    const std::vector<float> xs = GridLines(arena, area, 0).places();
    const std::vector<float> ys = GridLines(arena, area, 1).places();
    const Ground ground({.bounds = arena.bounds, .hills = arena.hills, .terrain = arena.terrain});
    // On the very edge, a wrapping arena has the height of the opposite one.
    const Box inner = area.grown(-1e-6);
    LevelPart part{.name = "Ground"};
    for (const float y : ys) {
        for (const float x : xs) {
            part.positions.emplace_back(x, y, ground.heightAt(glm::clamp(Point(x, y), inner.min, inner.max)));
        }
    }

    const auto columns = static_cast<std::uint32_t>(xs.size());
    const auto rows = static_cast<std::uint32_t>(ys.size());
    const auto at = [&](std::uint32_t column, std::uint32_t row) {
        return part.positions[row * columns + column];
    };
    for (std::uint32_t row = 0; row < rows; ++row) {
        for (std::uint32_t column = 0; column < columns; ++column) {
            const glm::vec3 east =
                at(std::min(column + 1, columns - 1), row) - at(std::max(column, 1U) - 1, row);
            const glm::vec3 north =
                at(column, std::min(row + 1, rows - 1)) - at(column, std::max(row, 1U) - 1);
            part.normals.push_back(normalOf({east.z / east.x, north.z / north.y}));
            if (const std::uint32_t here = row * columns + column; row > 0 && column > 0) {
                const std::uint32_t south = here - columns;
                part.indices.insert(part.indices.end(), {south - 1, south, here, south - 1, here, here - 1});
            }
        }
    }

    const float floor = arena.bounds.min.z;
    for (std::uint32_t column = 1; column < columns; ++column) {
        addSide(part, at(column - 1, 0), at(column, 0), floor);
        addSide(part, at(column, rows - 1), at(column - 1, rows - 1), floor);
    }
    for (std::uint32_t row = 1; row < rows; ++row) {
        addSide(part, at(columns - 1, row - 1), at(columns - 1, row), floor);
        addSide(part, at(0, row), at(0, row - 1), floor);
    }
    return part;
}

template <class Item, class Add>
void addParts(std::vector<LevelPart>& parts, const std::vector<Item>& items, const LevelPart& unnamed,
              const Add& add) {
    const std::size_t shared = parts.size();
    parts.push_back(unnamed);
    for (const Item& item : items) {
        if (item.name.empty()) {
            add(parts[shared], item);
        } else {
            add(parts.emplace_back(LevelPart{item.name, unnamed.material, item.id}), item);
        }
    }
}

} // namespace

std::vector<LevelPart> levelMesh(const Arena& arena) {
    const Bounds& bounds = arena.bounds;
    std::vector<LevelPart> parts;
    parts.push_back(groundPart(arena));
    addParts(parts, arena.slopes, {"Slopes", LevelMaterial::Slope}, [&](LevelPart& part, const Slope& slope) {
        const SlopeShape shape = shapeOf(slope, bounds);
        for (const auto& [corners, normal] : shape.top) {
            addTriangle(part, corners, normal);
        }
        for (const auto& [from, to] : shape.rim) {
            addSide(part, from, to, bounds.min.z);
        }
    });
    const Ground ground(arena);
    addParts(parts, arena.obstacles, {"Obstacles", LevelMaterial::Obstacle},
             [&](LevelPart& part, const Obstacle& obstacle) {
                 for (const std::vector<Ring>& rings : footprintsOf(obstacle, bounds)) {
                     addPrism(part, rings, bounds.min.z, ground.topOf(obstacle));
                 }
             });
    std::erase_if(parts, [](const LevelPart& part) { return part.indices.empty(); });
    return parts;
}

} // namespace throng
