#include "meshes/shapes.h"

#include "meshes/clipping.h"
#include "meshes/tessellation.h"

#include <glm/geometric.hpp>

namespace throng {
namespace {

// One copy of a slope. A place's share is 0 level with `from`, and 1 level with `to`.
class Incline {
public:
    Incline(const Slope& slope, glm::vec2 shift)
        : origin_(glm::vec2(slope.from) + shift), start_(slope.from.z), rise_(slope.to.z - slope.from.z) {
        if (!slope.isPlatform()) {
            const glm::vec2 run(slope.to - slope.from);
            sharePerMetre_ = run / glm::dot(run, run);
        }
    }

    float shareAt(glm::vec2 place) const { return glm::dot(place - origin_, sharePerMetre_); }
    glm::vec3 above(glm::vec2 place) const {
        return {place, start_ + rise_ * std::clamp(shareAt(place), 0.0F, 1.0F)};
    }

    // The ramp between its ends, and the level ground beyond either.
    void addTop(SlopeShape& shape, const Ring& triangle) const {
        const auto beforeEnd = [&](float end) {
            return [=, this](glm::vec2 at) { return shareAt(at) - end; };
        };
        const auto pastEnd = [&](float end) { return [=, this](glm::vec2 at) { return end - shareAt(at); }; };
        addFan(shape, clipped(clipped(triangle, pastEnd(0)), beforeEnd(1)), sharePerMetre_ * rise_);
        if (rise_ != 0) {
            addFan(shape, clipped(triangle, beforeEnd(0)), {});
            addFan(shape, clipped(triangle, pastEnd(1)), {});
        }
    }

    // The edge's ends, and between them the places where it bends.
    std::vector<glm::vec3> profileOf(glm::vec2 from, glm::vec2 to) const {
        const float first = shareAt(from);
        const float last = shareAt(to);
        std::vector<glm::vec3> profile{above(from)};
        for (const float end : {first < last ? 0.0F : 1.0F, first < last ? 1.0F : 0.0F}) {
            if (std::min(first, last) < end && end < std::max(first, last)) {
                profile.push_back(above(from + (to - from) * ((end - first) / (last - first))));
            }
        }
        profile.push_back(above(to));
        return profile;
    }

private:
    void addFan(SlopeShape& shape, const Ring& convex, glm::vec2 gradient) const {
        const glm::vec3 normal = normalOf(gradient);
        for (std::size_t index = 2; index < convex.size(); ++index) {
            shape.top.push_back({{above(convex[0]), above(convex[index - 1]), above(convex[index])}, normal});
        }
    }

    glm::vec2 origin_;
    glm::vec2 sharePerMetre_{};
    float start_;
    float rise_;
};

} // namespace

glm::vec3 normalOf(glm::vec2 gradient) {
    return glm::normalize(glm::vec3(-gradient, 1));
}

std::vector<std::vector<Ring>> footprintsOf(const Obstacle& obstacle, const Bounds& bounds) {
    std::vector<std::vector<Ring>> footprints;
    for (const glm::vec2 shift : shiftsInto(bounds, boxOf(obstacle.polygon))) {
        std::vector<Ring>& rings = footprints.emplace_back(1, obstacle.polygon);
        rings.insert(rings.end(), obstacle.holes.begin(), obstacle.holes.end());
        if (bounds.edges == Edges::Wrap) {
            for (Ring& ring : rings) {
                ring = clippedToBounds(shifted(std::move(ring), shift), bounds);
            }
        }
    }
    return footprints;
}

SlopeShape shapeOf(const Slope& slope, const Bounds& bounds) {
    SlopeShape shape;
    for (const glm::vec2 shift : shiftsInto(bounds, boxOf(slope.polygon))) {
        const Incline incline(slope, shift);
        std::vector<Ring> rings{shifted(slope.polygon, shift)};
        if (bounds.edges != Edges::Open) {
            rings[0] = clippedToBounds(std::move(rings[0]), bounds);
        }
        const Ring corners = trianglesOf(rings);
        for (auto first = corners.begin(); first != corners.end(); first += 3) {
            incline.addTop(shape, {first, first + 3});
        }
        for (const Ring& ring : outlineOf(rings)) {
            for (std::size_t index = 0; index < ring.size(); ++index) {
                const auto profile = incline.profileOf(ring[index], ring[(index + 1) % ring.size()]);
                for (std::size_t end = 1; end < profile.size(); ++end) {
                    if (glm::vec2(profile[end - 1]) != glm::vec2(profile[end])) {
                        shape.rim.push_back({profile[end - 1], profile[end]});
                    }
                }
            }
        }
    }
    return shape;
}

} // namespace throng
