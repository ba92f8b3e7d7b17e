#include "geometry/import/cell_outlines.h"

#include "model/limits.h"
#include "model/wording.h"

#include <array>

namespace throng {
namespace {

// East, north, west, south: adding 1 turns left.
constexpr std::array<glm::ivec2, 4> steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
// The corner of a cell at which one arrives by walking along its side that way, with the cell on the left.
constexpr std::array<glm::ivec2, 4> sideEnds{{{1, 0}, {1, 1}, {0, 1}, {0, 0}}};

class Tracer {
public:
    Tracer(const CellMap& map, double cellSize)
        : map_(map), cellSize_(cellSize), groups_(map.solid.size(), none), traced_(map.solid.size()) {}

    // Rows are scanned from the south, so the first south side found of any group is on its outline.
    std::vector<Obstacle> traceAll(float height) {
        std::vector<Obstacle> obstacles;
        for (glm::ivec2 cell(0, 0); cell.y < map_.height; ++cell.y) {
            for (cell.x = 0; cell.x < map_.width; ++cell.x) {
                if (!map_.isSolid(cell) || map_.isSolid(cell + steps[3]) || traced_[map_.indexOf(cell)]) {
                    continue;
                }
                if (groupAt(cell) == none) {
                    const auto id = static_cast<std::uint32_t>(obstacles.size());
                    markGroup(cell, id);
                    obstacles.push_back({.id = id, .polygon = traceRing(cell), .height = height});
                } else {
                    obstacles[groupAt(cell)].holes.push_back(traceRing(cell));
                }
            }
        }
        return obstacles;
    }

private:
    static constexpr std::uint32_t none = ~0U;

    std::uint32_t groupAt(glm::ivec2 cell) const {
        return map_.isSolid(cell) ? groups_[map_.indexOf(cell)] : none;
    }

    void markGroup(glm::ivec2 seed, std::uint32_t group) {
        groups_[map_.indexOf(seed)] = group;
        for (std::vector<glm::ivec2> front{seed}, next; !front.empty(); front.swap(next), next.clear()) {
            for (const glm::ivec2 cell : front) {
                for (const glm::ivec2 step : steps) {
                    if (map_.isSolid(cell + step) && groupAt(cell + step) == none) {
                        groups_[map_.indexOf(cell + step)] = group;
                        next.push_back(cell + step);
                    }
                }
            }
        }
    }

    // Walks with the group on the left, from the south side of `start`. Where the group touches itself at
    // a corner, the walk steps across, so that each ring borders one free region and stays simple.
    Ring traceRing(glm::ivec2 start) {
        const std::uint32_t group = groupAt(start);
        Ring ring;
        glm::ivec2 cell = start;
        std::size_t way = 0;
        do {
            if (way == 0) {
                traced_[map_.indexOf(cell)] = true;
            }
            const glm::ivec2 corner = cell + sideEnds[way];
            const glm::ivec2 ahead = cell + steps[way];
            const std::size_t right = (way + 3) % 4;
            if (groupAt(ahead + steps[right]) == group) {
                cell = ahead + steps[right];
                way = right;
            } else if (groupAt(ahead) == group) {
                cell = ahead;
                continue;
            } else {
                way = (way + 1) % 4;
            }
            ring.emplace_back(glm::dvec2(corner) * cellSize_);
            if (++edges_ > limits::wallEdges) {
                throw InputError("the map needs more than " + countText(limits::wallEdges) +
                                 " wall edges, which is the limit");
            }
        } while (cell != start || way != 0);
        return ring;
    }

    const CellMap& map_;
    double cellSize_;
    std::vector<std::uint32_t> groups_;
    std::vector<bool> traced_; // the cell's south side is part of a ring
    std::size_t edges_ = 0;
};

} // namespace

std::vector<Obstacle> outlinesOf(const CellMap& map, double cellSize, float height) {
    return Tracer(map, cellSize).traceAll(height);
}

} // namespace throng
