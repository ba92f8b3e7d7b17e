#pragma once

#include "widgets/tools/shapes.h"

namespace throng::studio {

// A box with axes of its own.
struct OrientedBox {
    Point axis{1, 0}; // its x in the world, within 45° of east
    Box local{};

    Point toWorld(Point own) const { return axis * own.x + leftOf(axis) * own.y; }
    Point toLocal(Point world) const { return {dot(axis, world), cross(axis, world)}; }
    Point centre() const { return toWorld(centreOf(local)); }
    Point size() const { return local.max - local.min; }
};

// It follows the items' edges if they are all square to each other, so that scaling keeps them so. Otherwise
// it has the world's axes. Empty if none of the items has a place of its own.
std::optional<OrientedBox> orientedBoxOf(const Scenario& scenario, const Items& items);

} // namespace throng::studio
