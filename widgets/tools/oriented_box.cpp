#include "widgets/tools/oriented_box.h"

namespace throng::studio {
namespace {

std::vector<Wall> edgesOf(const Scenario& scenario, const Items& items) {
    std::vector<Wall> edges;
    forEachOf(scenario, items, [&](const auto& thing) {
        const Ring ring = footprintOf(thing).polygon;
        for (std::size_t index = 0; index < ring.size(); ++index) {
            edges.push_back({ring[index], ring[(index + 1) % ring.size()]});
        }
    });
    return edges;
}

std::optional<Point> slantOf(const std::vector<Wall>& edges) {
    constexpr double tolerance = 0.005; // metres
    const auto length = [](const Wall& edge) { return lengthOf(edge.b - edge.a); };
    const auto isSquareTo = [&](Point axis) {
        return std::ranges::all_of(edges, [axis](const Wall& edge) {
            const Point run = edge.b - edge.a;
            return std::min(std::abs(dot(axis, run)), std::abs(cross(axis, run))) <= tolerance;
        });
    };
    if (isSquareTo({1, 0})) {
        return std::nullopt;
    }
    const Wall longest = std::ranges::max(edges, {}, length);
    Point axis = (longest.b - longest.a) / length(longest);
    // At 45°, rounding must not decide which side is the width.
    constexpr double bias = 0.001;
    while (axis.x + axis.y <= bias || axis.y - axis.x > bias) {
        axis = leftOf(axis);
    }
    return isSquareTo(axis) ? std::optional(axis) : std::nullopt;
}

} // namespace

std::optional<OrientedBox> orientedBoxOf(const Scenario& scenario, const Items& items) {
    const std::vector<Wall> edges = edgesOf(scenario, items);
    const std::optional<Point> slant = slantOf(edges);
    if (!slant) {
        const std::optional<Box> upright = boxOf(scenario, items);
        return upright ? std::optional(OrientedBox{.local = *upright}) : std::nullopt;
    }
    OrientedBox box{.axis = *slant};
    box.local = Box::around(box.toLocal(edges.front().a), 0);
    for (const Wall& edge : edges) {
        box.local = box.local.joined(Box::around(box.toLocal(edge.a), 0));
    }
    return box;
}

} // namespace throng::studio
