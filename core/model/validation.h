#pragma once

#include "model/scenario.h"

#include <cmath>

namespace throng {

// Throws InputError, naming the place as a file would ("spawns[2].count …"), unless a world can run the
// scenario. Polygons may still cross themselves: a world copes, and geometry/polygon_check.h reports it.
void validate(const Scenario& scenario);

// The same for single things, which messages call `place`.
void validate(const Spawn& spawn, const Scenario& scenario, const std::string& place);
// These allocate only to refuse.
void validatePosition(glm::vec3 position, const char* place);
void validateVelocity(glm::vec3 velocity, const char* place);

// Whether each component is a number from -limit to limit.
template <class Point>
bool isWithin(const Point& point, float limit) {
    for (int axis = 0; axis < Point::length(); ++axis) {
        if (!(std::abs(point[axis]) <= limit)) {
            return false;
        }
    }
    return true;
}

} // namespace throng
