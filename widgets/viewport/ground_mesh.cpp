#include "widgets/viewport/ground_mesh.h"

#include "meshes/clipping.h"
#include "meshes/shapes.h"

#include <algorithm>
#include <tuple>

namespace throng::studio {
namespace {

// The copies of the hills that `hill` stands on, and of itself.
std::vector<Hill> hillsUnder(const Hill& hill, const Box& box, const std::vector<Hill>& hills,
                             const Bounds& bounds) {
    std::vector<Hill> under;
    for (const Hill& other : hills) {
        if (std::tie(other.radius, other.id) >= std::tie(hill.radius, hill.id)) {
            forEachShift(bounds, [&](Point shift) {
                if (boxAround(other).moved(shift).meets(box)) {
                    under.push_back({.centre = other.centre + glm::vec2(shift),
                                     .radius = other.radius,
                                     .height = other.height});
                }
            });
        }
    }
    return under;
}

std::vector<float> evenLines(double first, double last, int cells) {
    std::vector<float> lines;
    for (int line = 0; line <= cells; ++line) {
        lines.push_back(static_cast<float>(std::lerp(first, last, static_cast<double>(line) / cells)));
    }
    return lines;
}

} // namespace

ArenaMeshes meshesOf(const Slope& slope, const Bounds& bounds) {
    ArenaMeshes meshes;
    const SlopeShape shape = shapeOf(slope, bounds);
    for (const auto& [corners, normal] : shape.top) {
        for (const glm::vec3 corner : corners) {
            meshes.slopes.push_back({corner, normal, glm::dot(normal, sunDirection)});
        }
    }
    for (const auto& [from, to] : shape.rim) {
        addSide(meshes, from, to, bounds);
        addShadow(meshes, from, to, bounds.min.z, bounds);
    }
    return meshes;
}

struct Land::Grid {
    std::vector<float> xs;
    std::vector<float> ys;
    std::vector<Vertex> vertices; // row by row from the south

    std::size_t indexOf(std::size_t column, std::size_t row) const { return row * xs.size() + column; }
    const Vertex& at(std::size_t column, std::size_t row) const { return vertices[indexOf(column, row)]; }
};

// It does not wrap, or the eastern edge would take the western edge's heights.
Land::Land(const Bounds& bounds, const std::optional<Terrain>& terrain)
    : bounds_(bounds), terrain_(terrain), bare_({.bounds = {bounds.min, bounds.max}, .terrain = terrain}) {}

int Land::cellsAcrossHill(std::size_t hills) {
    return hills <= 24 ? 32 : hills <= 200 ? 16 : 8;
}

// They run through the terrain's points, or through every so many of those that lie in the arena.
std::vector<float> Land::terrainLines(int axis) const {
    constexpr double fewestCellsAcross = 32; // so that triangles can follow a twisted cell
    const Box area = drawnArea(bounds_);
    const double start = terrain_->min[axis];
    const double length = terrain_->max[axis] - start;
    const auto cells = static_cast<double>((axis == 0 ? terrain_->columns : terrain_->rows()) - 1);
    const auto pointAt = [&](double place) { return std::clamp((place - start) / length, 0.0, 1.0) * cells; };
    const double first = std::floor(pointAt(area.min[axis]));
    const double last = std::ceil(pointAt(area.max[axis]));
    const double count = std::max(last - first, 1.0);
    const double step = count > fewestCellsAcross ? std::ceil(count / mostTerrainCellsAcross)
                                                  : 1 / std::ceil(fewestCellsAcross / count);

    const auto lowest = static_cast<float>(area.min[axis]);
    const auto highest = static_cast<float>(area.max[axis]);
    std::vector<float> lines{lowest, highest};
    for (int line = 0; (line - 1) * step < last - first; ++line) {
        const double place = start + length * std::min(first + line * step, last) / cells;
        lines.push_back(std::clamp(static_cast<float>(place), lowest, highest));
    }
    std::ranges::sort(lines);
    lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
    return lines;
}

Land::Grid Land::gridOn(std::vector<float> xs, std::vector<float> ys, const std::vector<Hill>& hills) const {
    Grid grid{std::move(xs), std::move(ys)};
    // The light follows the terrain's lie over a few of the mesh's cells, not each small bump.
    const Point reach =
        terrain_ ? Point(terrain_->max - terrain_->min) / double{mostTerrainCellsAcross} : Point(1);
    const auto terrainGradientAt = [&](Point place) {
        const auto across = [&](Point step) {
            return bare_.heightAt(place + step) - bare_.heightAt(place - step);
        };
        return terrain_ ? glm::vec2(Point(across({reach.x, 0}), across({0, reach.y})) / (2.0 * reach))
                        : glm::vec2(0);
    };
    for (const float y : grid.ys) {
        for (const float x : grid.xs) {
            const glm::vec2 place(x, y);
            auto height = static_cast<float>(bare_.heightAt(place));
            glm::vec2 gradient(0);
            for (const Hill& hill : hills) {
                const glm::vec2 offset = (place - hill.centre) / hill.radius;
                const float left = std::max(1 - glm::dot(offset, offset), 0.0F);
                height += hill.height * left * left;
                gradient -= offset * (4 * hill.height * left / hill.radius);
            }
            grid.vertices.push_back({{place, height},
                                     normalOf(gradient),
                                     glm::dot(normalOf(gradient + terrainGradientAt(place)), sunDirection)});
        }
    }
    return grid;
}

// Each corner of a cell goes down by as much as the cell's triangles rise above any point of the terrain.
void Land::sinkBelowTerrain(Grid& grid) const {
    struct Place {
        std::size_t point;
        std::size_t cell;
        float share;
    };
    const auto placesAlong = [&](int axis, const std::vector<float>& lines, std::size_t points) {
        std::vector<Place> places;
        const auto all = evenLines(terrain_->min[axis], terrain_->max[axis], static_cast<int>(points) - 1);
        for (std::size_t point = 0; point < points; ++point) {
            if (const float at = all[point]; lines.front() <= at && at <= lines.back()) {
                const auto end = std::lower_bound(lines.begin() + 1, lines.end(), at);
                places.push_back({point, static_cast<std::size_t>(end - lines.begin()) - 1,
                                  (at - end[-1]) / (end[0] - end[-1])});
            }
        }
        return places;
    };
    const std::vector<Place> columns = placesAlong(0, grid.xs, terrain_->columns);
    std::vector<float> excess(grid.vertices.size()); // of each cell, at its south-western corner
    for (const Place& y : placesAlong(1, grid.ys, terrain_->rows())) {
        for (const Place& x : columns) {
            const auto corner = [&](int east, int north) {
                return grid.at(x.cell + east, y.cell + north).position.z;
            };
            const float between = x.share > y.share ? corner(1, 0) : corner(0, 1);
            const float drawn = corner(0, 0) + (between - corner(0, 0)) * std::max(x.share, y.share) +
                                (corner(1, 1) - between) * std::min(x.share, y.share);
            float& most = excess[grid.indexOf(x.cell, y.cell)];
            most = std::max(most, drawn - bounds_.min.z - terrain_->at(x.point, y.point));
        }
    }
    for (std::size_t row = 0; row < grid.ys.size(); ++row) {
        for (std::size_t column = 0; column < grid.xs.size(); ++column) {
            const std::size_t west = std::max<std::size_t>(column, 1) - 1;
            const std::size_t south = std::max<std::size_t>(row, 1) - 1;
            grid.vertices[grid.indexOf(column, row)].position.z -=
                std::max({excess[grid.indexOf(west, south)], excess[grid.indexOf(column, south)],
                          excess[grid.indexOf(west, row)], excess[grid.indexOf(column, row)]});
        }
    }
}

void Land::addGrid(ArenaMeshes& meshes, const Grid& grid, const Hill* within) const {
    for (std::size_t row = 0; row + 1 < grid.ys.size(); ++row) {
        for (std::size_t column = 0; column + 1 < grid.xs.size(); ++column) {
            const Vertex corners[] = {grid.at(column, row), grid.at(column + 1, row),
                                      grid.at(column + 1, row + 1), grid.at(column, row + 1)};
            const glm::vec2 min(corners[0].position);
            const glm::vec2 max(corners[2].position);
            if (within != nullptr &&
                glm::distance(glm::clamp(within->centre, min, max), within->centre) >= within->radius) {
                continue;
            }
            addQuad(meshes.land, corners[0], corners[1], corners[2], corners[3]);
            const bool isOnEdge[] = {min.y == bounds_.min.y, max.x == bounds_.max.x, max.y == bounds_.max.y,
                                     min.x == bounds_.min.x};
            for (int side = 0; side < 4 && bounds_.edges != Edges::Open; ++side) {
                if (isOnEdge[side]) {
                    addSide(meshes, corners[side].position, corners[(side + 1) % 4].position, bounds_);
                }
            }
        }
    }
}

ArenaMeshes Land::terrainMeshes() const {
    ArenaMeshes meshes;
    if (terrain_) {
        Grid grid = gridOn(terrainLines(0), terrainLines(1), {});
        sinkBelowTerrain(grid);
        addGrid(meshes, grid, nullptr);
    }
    return meshes;
}

ArenaMeshes Land::meshesOf(const Hill& hill, const std::vector<Hill>& hills) const {
    ArenaMeshes meshes;
    const Box area = drawnArea(bounds_);
    for (const glm::vec2 shift : shiftsInto(bounds_, boxAround(hill))) {
        const Hill copy{.centre = hill.centre + shift, .radius = hill.radius};
        const Box box{glm::max(boxAround(copy).min, area.min), glm::min(boxAround(copy).max, area.max)};
        if (box.min.x >= box.max.x || box.min.y >= box.max.y) {
            continue;
        }
        const auto lines = [&](int axis) {
            const int fewest = cellsAcrossHill(hills.size());
            const double terrainCells = (box.max[axis] - box.min[axis]) / bare_.detail();
            return evenLines(box.min[axis], box.max[axis],
                             static_cast<int>(std::clamp<double>(terrainCells, fewest, 2 * fewest)));
        };
        addGrid(meshes, gridOn(lines(0), lines(1), hillsUnder(hill, box, hills, bounds_)), &copy);
    }
    return meshes;
}

} // namespace throng::studio
