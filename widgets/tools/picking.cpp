#include "widgets/tools/picking.h"

#include "model/limits.h"
#include "widgets/tools/markers.h"

#include <glm/common.hpp>

#include <limits>

namespace throng::studio {
namespace {

double highestOf(const Ground& ground) {
    return ground.reliefIn(Box::around({0, 0}, 2 * limits::coordinate)).highest;
}

// In pixels. Empty if a part of it lies behind the camera.
template <class Level>
Region projected(Region region, const OrbitCamera& camera, const Level& levelAt) {
    bool seen = true;
    const auto project = [&](Ring& ring) {
        for (glm::vec2& corner : ring) {
            const QVector3D point(corner.x, corner.y, levelAt(corner));
            seen = seen && camera.depthOf(point) >= camera.nearestDepth();
            const QPointF pixel = camera.pixelOf(point);
            corner = {pixel.x(), pixel.y()};
        }
    };
    project(region.polygon);
    std::ranges::for_each(region.holes, project);
    return seen ? region : Region();
}

bool touchesOutline(const Ring& rubberBand, const Region& region) {
    if (region.polygon.empty() || !throng::boxOf(rubberBand).meets(throng::boxOf(region.polygon))) {
        return false;
    }
    return intersect({rubberBand}, region) && !std::ranges::all_of(rubberBand, [&](glm::vec2 corner) {
               return distanceTo(region, corner) == 0;
           });
}

} // namespace

float levelOf(const Scenario& scenario, const Ground& ground, Item item, Point corner) {
    float level = isMarker(item) ? static_cast<float>(ground.heightAt(corner)) : 0;
    visitItem(scenario, item, [&](const auto& thing) { level = levelOf(thing, ground, corner); });
    return level;
}

std::optional<glm::vec3> Picker::groundAt(QPointF pixel) const {
    const std::optional<Ray> ray = camera_.rayAt(pixel);
    if (!ray) {
        return std::nullopt;
    }
    constexpr double stride = 0.1;
    constexpr double mostStrides = 4'000;
    constexpr int halvings = 24;
    const auto isUnderground = [&](double z) { return z <= ground_.heightAt(ray->at(z)); };
    const double floor = scenario_.arena.bounds.min.z;
    const double top = std::min(highestOf(ground_), ray->origin.z);
    const int strides =
        1 + static_cast<int>(std::min(lengthOf(ray->at(top) - ray->at(floor)) / stride, mostStrides));

    double above = top;
    double below = top;
    for (int step = 1; step <= strides && !isUnderground(below); ++step) {
        above = below;
        below = top + (floor - top) * step / strides;
    }
    for (int halving = 0; halving < halvings; ++halving) {
        const double middle = (above + below) / 2;
        (isUnderground(middle) ? below : above) = middle;
    }
    return glm::vec3(ray->at(below), below);
}

std::optional<glm::vec3> Picker::hitOn(const Obstacle& obstacle, const Ray& ray, double lowest) const {
    const double top = std::min<double>(ground_.topOf(obstacle), ray.origin.z);
    if (top < lowest) {
        return std::nullopt;
    }
    const Region footprint = footprintOf(obstacle);
    if (distanceTo(footprint, ray.at(top)) == 0) {
        return glm::vec3(ray.at(top), top);
    }
    const Point fall = ray.at(lowest) - ray.at(top);
    for (const Stretch stretch : stretchesWithin(footprint, ray.at(top), fall)) {
        if (stretch.enter >= 0 && stretch.enter <= 1) {
            return glm::vec3(ray.at(top) + fall * stretch.enter, top + (lowest - top) * stretch.enter);
        }
    }
    return std::nullopt;
}

std::optional<Hit> Picker::obstacleAt(QPointF pixel) const {
    const std::optional<Ray> ray = camera_.rayAt(pixel);
    const std::optional<glm::vec3> ground = groundAt(pixel);
    if (!ray || !ground) {
        return std::nullopt;
    }
    const double highestGround = highestOf(ground_);
    const double reach = reachAt(*ground);
    std::optional<Hit> first;
    std::optional<Hit> beside; // a thin wall is too hard to hit exactly
    for (const Obstacle& obstacle : scenario_.arena.obstacles) {
        const Item item{ItemKind::Obstacle, obstacle.id};
        const Box box = throng::boxOf(obstacle.polygon).grown(reach);
        const Box passed = Box::spanning(Point(*ground), ray->at(highestGround + obstacle.height));
        forEachShift(scenario_.arena.bounds, [&](Point shift) {
            if (!box.moved(shift).meets(passed)) {
                return;
            }
            const Ray shifted{ray->origin - glm::dvec3(shift, 0), ray->direction};
            if (const auto point = hitOn(obstacle, shifted, ground->z)) {
                first = first && first->point.z > point->z ? first : Hit{item, *point + glm::vec3(shift, 0)};
            } else if (distanceTo(footprintOf(obstacle), Point(*ground) - shift) <= reach) {
                beside = {item, *ground};
            }
        });
    }
    return first ? first : beside;
}

Ring Picker::pixelsOf(const std::vector<glm::vec3>& points) const {
    Ring pixels;
    for (const glm::vec3 point : points) {
        if (camera_.depthOf(toQt(point)) < camera_.nearestDepth()) {
            return {};
        }
        const QPointF pixel = camera_.pixelOf(toQt(point));
        pixels.emplace_back(pixel.x(), pixel.y());
    }
    return pixels;
}

// Markers are drawn over all else. The route comes last, since it often starts under the player.
std::optional<Hit> Picker::markerAt(QPointF pixel) const {
    const Point pointer(pixel.x(), pixel.y());
    const std::optional<Ray> ray = camera_.rayAt(pixel);
    for (const Item marker : {targetItem, playerItem, routeItem}) {
        const double reach = marker == routeItem ? 4 : 9; // pixels
        const std::vector<glm::vec3> spine = spineOf(scenario_, ground_, marker);
        for (std::size_t index = 0; ray && index < spine.size(); ++index) {
            const Ring ends = pixelsOf({spine[index], spine[std::min(index + 1, spine.size() - 1)]});
            if (ends.empty()) {
                continue;
            }
            const Point nearest =
                ends[0] == ends[1] ? Point(ends[0]) : Wall{ends[0], ends[1]}.closestTo(pointer);
            if (lengthOf(nearest - pointer) <= reach) {
                return Hit{marker, {ray->at(spine[index].z), spine[index].z}};
            }
        }
    }
    return std::nullopt;
}

std::optional<Hit> Picker::itemAt(QPointF pixel) const {
    if (const std::optional<Hit> marker = markerAt(pixel)) {
        return marker;
    }
    if (const std::optional<Hit> obstacle = obstacleAt(pixel)) {
        return obstacle;
    }
    const std::optional<glm::vec3> ground = groundAt(pixel);
    const std::optional<Item> item = ground ? groundItemAt(*ground) : std::nullopt;
    return ground && item ? std::optional(Hit{*item, *ground}) : std::nullopt;
}

// The smallest wins, so that everything can be reached. A zone also answers at its outline.
std::optional<Item> Picker::groundItemAt(glm::vec3 point) const {
    constexpr float margin = 0.01F;
    const Point place(point);
    std::optional<Item> best;
    double smallest = std::numeric_limits<double>::infinity();
    forEachItem(scenario_, [&]<class Thing>(Item item, const Thing& thing) {
        if constexpr (!std::is_same_v<Thing, Obstacle>) {
            const Region footprint = footprintOf(thing);
            if (footprint.polygon.empty() ||
                !throng::boxOf(footprint.polygon).meets(Box::around(place, reachAt(point)))) {
                return;
            }
            const bool onOutline = item.kind == ItemKind::Spawn &&
                                   lengthOf(nearestEdge(footprint, place).point - place) <= reachAt(point);
            const bool isCovered =
                item.kind == ItemKind::Slope && levelOf(thing, ground_, place) < point.z - margin;
            const double size = onOutline ? 0 : areaOf(footprint);
            if (size <= smallest && !isCovered && (onOutline || distanceTo(footprint, place) <= margin)) {
                smallest = size;
                best = item;
            }
        }
    });
    return best;
}

Items Picker::itemsIn(const QRectF& pixels) const {
    const QRectF area = pixels.normalized().adjusted(-0.5, -0.5, 0.5, 0.5);
    const Ring rubberBand = rectangle({area.left(), area.top()}, {area.right(), area.bottom()});
    Items items;
    forEachItem(scenario_, [&](Item item, const auto& thing) {
        const Region footprint = footprintOf(thing);
        const auto isTouchedAt = [&](const auto& levelAt) {
            return touchesOutline(rubberBand, projected(footprint, camera_, levelAt));
        };
        const auto levelAt = [&](Point corner) { return levelOf(thing, ground_, corner); };
        const auto isSolidTouched = [&] {
            return isTouchedAt([top = levelAt({})](Point /*corner*/) { return top; }) ||
                   isTouchedAt([this](Point corner) { return ground_.heightAt(corner); });
        };
        if (item.kind == ItemKind::Obstacle ? isSolidTouched() : isTouchedAt(levelAt)) {
            items.insert(item);
        }
    });
    for (const Item marker : markersOf(scenario_)) {
        if (std::ranges::any_of(spineOf(scenario_, ground_, marker), [&](glm::vec3 point) {
                const Ring seen = pixelsOf({point});
                return !seen.empty() && area.contains(seen[0].x, seen[0].y);
            })) {
            items.insert(marker);
        }
    }
    return items;
}

double Picker::reachAt(glm::vec3 point) const {
    constexpr double pixels = 4;
    return pixels * camera_.pixelAngle() * camera_.depthOf(toQt(point));
}

} // namespace throng::studio
