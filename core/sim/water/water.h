#pragma once

#include "model/behaviour.h"
#include "sim/surroundings.h"
#include "sim/water/tank.h"

#include <optional>

namespace throng {

using Place = glm::dvec3;

inline double lengthOf(Place vector) {
    return std::sqrt(vector.x * vector.x + vector.y * vector.y + vector.z * vector.z);
}

// Couzin's model is one of unbounded space. So it has no floor in an open arena with nothing in it.
inline bool isAdrift(Model model, const Surroundings& around) {
    return model == Model::Couzin && around.walls.bounds().edges == Edges::Open &&
           !around.walls.hasObstacles() && around.ground.isFlat();
}

// The space around swimmers of one size, for one of them at a time.
//
// A swimmer is a ball to the tank, to obstacles and to cliffs. Over unbroken ground, its centre stays one
// radius above the point beneath it.
class Water {
public:
    struct NearestSolid {
        Place away{};        // from its closest point; zero if nothing is in range
        float clearance = 0; // no obstacle or uneven ground is nearer than this
    };

    struct Stroke {
        // False if the body can simply take its step. Then only the clearance counts.
        bool deflected = false;
        glm::vec3 position{};
        glm::vec3 remainder{}; // what rounding the position left over
        glm::vec3 travelled{};
        float clearance = 0;
    };

    Water(const Surroundings& around, float radius, NearWalls& nearWalls, std::vector<Cliff>& nearCliffs);

    const Tank& tank() const { return tank_; }
    // Whether it holds more than the tank and its flat floor, which are left to the caller.
    bool hasSolids() const { return around_.walls.hasObstacles() || !around_.ground.isFlat(); }
    // A length above any rounding of a position near a solid.
    double skin() const { return skin_; }
    // With more clearance than this beyond its step, a body is never deflected.
    float safeClearance() const { return static_cast<float>(radius_ + 4 * skin_); }

    bool hasRoomAt(glm::vec3 centre) const;
    // A height from which on up there is room above this point, unless the tank ends below it.
    double lowestRoomAbove(Point point) const;

    NearestSolid nearestSolid(glm::vec3 centre, double range) const;

    // Moves a body that has room at `from` by `step`, sliding along what it meets. However long the step, it
    // passes through nothing and ends where it has room. `end` is where the tank alone would bring it.
    Stroke swim(glm::vec3 from, glm::vec3 step, glm::vec3 end) const;

private:
    struct Gap {
        double width;  // negative within a solid
        Place outward; // unit length
    };

    struct Settled {
        Place centre;
        bool pushed;
        double clearance;
    };

    // Calls visit(closestPoint, top) for at least the obstacles' edges and the cliffs within `reach`.
    template <class Visit>
    void forEachFace(Point point, double reach, const Visit& visit) const;
    // To obstacles and cliffs. It is no wider than `reach`.
    Gap gapAt(Place centre, double reach) const;
    double clearanceAt(Place centre, const Gap& gap) const;
    // Pushes a body out of the solids that it overlaps a little. Empty where it is wedged.
    std::optional<Settled> settle(Place centre) const;

    const Surroundings& around_;
    Tank tank_;
    double radius_;
    double skin_;
    NearWalls& nearWalls_;
    std::vector<Cliff>& nearCliffs_;
};

} // namespace throng
