#pragma once

#include "model/arena.h"

#include <algorithm>
#include <cmath>

namespace throng {

// The box that an arena leaves to the centre of a swimmer. Every arena has a floor, one that wraps also has a
// top, and a solid one has all six faces.
struct Tank {
    static constexpr float noFace = 1e30F;

    Tank() : min(-noFace), max(noFace) {} // with no faces at all
    Tank(const Bounds& bounds, float radius) : Tank() {
        for (int axis = 0; axis < 3; ++axis) {
            if (axis == 2 || bounds.edges == Edges::Solid) {
                min[axis] = inset(bounds.min[axis], radius);
                max[axis] = bounds.edges == Edges::Open ? noFace : -inset(-bounds.max[axis], radius);
            }
        }
    }

    bool isTooSmall() const { return min.x > max.x || min.y > max.y || min.z > max.z; }

    template <class Vector>
    Vector clamped(Vector place) const {
        using Number = typename Vector::value_type;
        for (int axis = 0; axis < 3; ++axis) {
            place[axis] = std::min<Number>(std::max<Number>(place[axis], min[axis]), max[axis]);
        }
        return place;
    }

    glm::vec3 min;
    glm::vec3 max;

private:
    // Far from the origin, the nearest float may leave a body noticeably within the face.
    static float inset(float face, float radius) {
        const float place = face + radius;
        return place - face < radius - 1e-5F ? std::nextafter(place, noFace) : place;
    }
};

} // namespace throng
