#include "geometry/free_area.h"

#include <algorithm>

namespace throng {
namespace {

struct Edge {
    glm::dvec2 south;
    glm::dvec2 north;
    int entering; // 1 where a solid starts, going east, and −1 where it ends
};

void addEdges(const Ring& ring, bool isHole, std::vector<Edge>& edges) {
    double turning = 0;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const glm::dvec2 from = ring[i];
        const glm::dvec2 to = ring[(i + 1) % ring.size()];
        turning += from.x * to.y - from.y * to.x;
    }
    const int southward = (turning > 0) != isHole ? 1 : -1;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const glm::dvec2 from = ring[i];
        const glm::dvec2 to = ring[(i + 1) % ring.size()];
        if (from.y != to.y) {
            edges.push_back(from.y > to.y ? Edge{to, from, southward} : Edge{from, to, -southward});
        }
    }
}

// Where edges wrap, what sticks out comes back in on the other side.
void addWrappedCopies(const Bounds& bounds, std::vector<Edge>& edges) {
    const std::size_t originals = edges.size();
    for (int copy = 0; copy < 9; ++copy) {
        const glm::dvec2 shift = glm::dvec2(glm::ivec2(copy % 3, copy / 3) - 1) * glm::dvec2(bounds.size());
        for (std::size_t i = 0; i < originals && shift != glm::dvec2(0); ++i) {
            edges.push_back({edges[i].south + shift, edges[i].north + shift, edges[i].entering});
        }
    }
}

// With a border at every corner, a strip's middle gives its exact area unless edges cross within it.
std::vector<double> stripBorders(const Bounds& bounds, const std::vector<Edge>& edges) {
    constexpr int evenStrips = 2'048;
    constexpr std::size_t mostStrips = 16'384;
    std::vector<double> borders;
    for (const Edge& edge : edges) {
        for (const double y : {edge.south.y, edge.north.y}) {
            borders.push_back(std::clamp<double>(y, bounds.min.y, bounds.max.y));
        }
    }
    std::sort(borders.begin(), borders.end());
    borders.erase(std::unique(borders.begin(), borders.end()), borders.end());
    if (borders.size() > mostStrips) {
        borders.clear();
    }
    for (int i = 0; i <= evenStrips; ++i) {
        borders.push_back(bounds.min.y + (double{bounds.max.y} - bounds.min.y) * i / evenStrips);
    }
    std::sort(borders.begin(), borders.end());
    return borders;
}

double freeLengthAt(double y, const std::vector<Edge>& crossing, const Bounds& bounds) {
    std::vector<std::pair<double, int>> changes{{bounds.max.x, 0}};
    for (const Edge& edge : crossing) {
        const glm::dvec2 run = edge.north - edge.south;
        const double x = edge.south.x + (y - edge.south.y) / run.y * run.x;
        changes.emplace_back(std::clamp<double>(x, bounds.min.x, bounds.max.x), edge.entering);
    }
    std::sort(changes.begin(), changes.end());
    double length = 0;
    double last = bounds.min.x;
    int solids = 0;
    for (const auto& [x, entering] : changes) {
        length += solids > 0 ? 0 : x - last;
        solids += entering;
        last = x;
    }
    return length;
}

} // namespace

double freeAreaOf(const Arena& arena) {
    std::vector<Edge> edges;
    for (const Obstacle& obstacle : arena.obstacles) {
        addEdges(obstacle.polygon, false, edges);
        for (const Ring& hole : obstacle.holes) {
            addEdges(hole, true, edges);
        }
    }
    if (arena.bounds.edges == Edges::Wrap) {
        addWrappedCopies(arena.bounds, edges);
    }
    std::sort(edges.begin(), edges.end(), [](const Edge& a, const Edge& b) { return a.south.y < b.south.y; });
    const std::vector<double> borders = stripBorders(arena.bounds, edges);
    std::vector<Edge> crossing;
    auto next = edges.begin();
    double area = 0;
    for (std::size_t i = 1; i < borders.size(); ++i) {
        const double y = (borders[i - 1] + borders[i]) / 2;
        for (; next != edges.end() && next->south.y <= y; ++next) {
            crossing.push_back(*next);
        }
        std::erase_if(crossing, [&](const Edge& edge) { return edge.north.y <= y; });
        area += freeLengthAt(y, crossing, arena.bounds) * (borders[i] - borders[i - 1]);
    }
    return area;
}

} // namespace throng
