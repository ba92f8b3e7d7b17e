#pragma once

#include "sim/ground/ground.h"
#include "widgets/tools/shapes.h"
#include "widgets/viewport/orbit_camera.h"

#include <QRectF>

namespace throng::studio {

struct Hit {
    Item item;
    glm::vec3 point;
};

// The height at which an item's corner is seen and grabbed: on a roof, on a slope, or else on the ground.
template <class Thing>
float levelOf(const Thing& thing, const Ground& ground, Point corner) {
    if constexpr (std::is_same_v<Thing, Obstacle>) {
        return ground.topOf(thing);
    } else if constexpr (std::is_same_v<Thing, Slope>) {
        return heightOf(thing, corner);
    } else {
        return static_cast<float>(ground.heightAt(corner));
    }
}

float levelOf(const Scenario& scenario, const Ground& ground, Item item, Point corner);

// Finds what lies under a pixel, by a ray against the level's own geometry.
class Picker {
public:
    Picker(const Scenario& scenario, const Ground& ground, const OrbitCamera& camera)
        : scenario_(scenario), ground_(ground), camera_(camera) {}

    // It sees through obstacles. Empty in the sky.
    std::optional<glm::vec3> groundAt(QPointF pixel) const;
    std::optional<Hit> obstacleAt(QPointF pixel) const;
    std::optional<Hit> itemAt(QPointF pixel) const;
    // Those that the rectangle touches, but not one that it lies wholly within.
    Items itemsIn(const QRectF& pixels) const;

private:
    // On the screen; empty if any of it lies behind the camera.
    Ring pixelsOf(const std::vector<glm::vec3>& points) const;
    std::optional<Hit> markerAt(QPointF pixel) const;
    std::optional<glm::vec3> hitOn(const Obstacle& obstacle, const Ray& ray, double lowest) const;
    std::optional<Item> groundItemAt(glm::vec3 point) const;
    double reachAt(glm::vec3 point) const;

    const Scenario& scenario_;
    const Ground& ground_;
    const OrbitCamera& camera_;
};

inline QVector3D toQt(glm::vec3 point) {
    return {point.x, point.y, point.z};
}

} // namespace throng::studio
