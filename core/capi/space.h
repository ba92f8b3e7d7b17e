#pragma once

#include "capi/failure.h"
#include "model/arena.h"

#include <cmath>

namespace throng::capi {

// Between the host's axes and units, and the world's. Whatever goes in must be finite.
class Space {
public:
    Space(std::uint32_t axes, float unitsPerMetre)
        : yIsUp_(axes == THRONG_AXES_UNITY || axes == THRONG_AXES_GODOT),
          north_(axes == THRONG_AXES_GODOT || axes == THRONG_AXES_UNREAL ? -1 : 1),
          unitsPerMetre_(unitsPerMetre) {}

    throng_vec3 directionOut(glm::vec3 direction) const {
        const float forward = direction.y * north_ + 0.0F;
        return yIsUp_ ? throng_vec3{direction.x, direction.z, forward}
                      : throng_vec3{direction.x, forward, direction.z};
    }
    throng_vec3 out(glm::vec3 vector) const { return directionOut(vector * unitsPerMetre_); }
    float out(float length) const { return length * unitsPerMetre_; }

    glm::vec3 directionIn(const throng_vec3* given, const char* name) const {
        const auto [x, y, z] = *required(given, name);
        if (!std::isfinite(x) || !std::isfinite(y) || !std::isfinite(z)) {
            refuseValue(std::string(name) + " must be made of finite numbers");
        }
        // Adding 0 clears the sign of a mirrored 0, which would otherwise show in the hash.
        return (yIsUp_ ? glm::vec3(x, z * north_, y) : glm::vec3(x, y * north_, z)) + 0.0F;
    }
    glm::vec3 in(const throng_vec3* given, const char* name) const {
        return directionIn(given, name) / unitsPerMetre_;
    }
    float in(float length) const { return length / unitsPerMetre_; }

    // Of glm::vec2, it leaves out the heights.
    template <class Point>
    std::vector<Point> listIn(const throng_vec3* given, std::uint32_t count, const char* name) const {
        std::vector<Point> points;
        points.reserve(count);
        for (const throng_vec3& point : listOf(given, count, name)) {
            points.emplace_back(in(&point, name));
        }
        return points;
    }

private:
    bool yIsUp_;
    float north_; // along the host's other level axis
    float unitsPerMetre_;
};

} // namespace throng::capi
