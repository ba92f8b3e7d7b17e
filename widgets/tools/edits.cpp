#include "widgets/tools/edits.h"

#include "model/input_error.h"

#include <glm/mat2x2.hpp>
#include <glm/matrix.hpp>

#include <numbers>

namespace throng::studio {
namespace {

constexpr float leastHeight = 0.1F;

class Mapping {
public:
    explicit Mapping(const Transform& transform) : pivot_(transform.pivot), shift_(transform.shift) {
        // Rounded, so that quarter turns are exact.
        const auto tidy = [](double value) { return std::round(value * 1e12) / 1e12; };
        const double angle = transform.degrees * std::numbers::pi / 180;
        const Point east(tidy(std::cos(angle)), tidy(std::sin(angle)));
        const Point axis = transform.axis;
        const glm::dmat2 stretched(axis * transform.stretch.x, leftOf(axis) * transform.stretch.y);
        linear_ = glm::dmat2(east, leftOf(east)) * stretched * glm::transpose(glm::dmat2(axis, leftOf(axis)));
        keepsAngles_ = std::abs(transform.stretch.x) == std::abs(transform.stretch.y);
    }

    void apply(Obstacle& obstacle) const {
        apply(obstacle.polygon);
        for (Ring& hole : obstacle.holes) {
            apply(hole);
        }
    }

    void apply(Slope& slope) const {
        const Point contour = linear_ * leftOf(Point(slope.to - slope.from));
        apply(slope.polygon);
        apply(slope.from);
        apply(slope.to);
        // An uneven stretch skews the lines of equal height, and the way up must stay square to them.
        if (!keepsAngles_ && squaredLength(contour) > 0) {
            const Point skew =
                contour * (dot(Point(slope.to - slope.from), contour) / squaredLength(contour));
            slope.to -= glm::vec3(skew, 0);
        }
    }

    void apply(Hill& hill) const {
        apply(hill.centre);
        hill.radius = static_cast<float>(hill.radius * std::sqrt(std::abs(glm::determinant(linear_))));
    }

    void apply(Spawn& spawn) const {
        apply(spawn.polygon);
        apply(spawn.positions);
        for (glm::vec3& velocity : spawn.velocities) {
            if (const Point turned = linear_ * Point(velocity); squaredLength(turned) > 0) {
                velocity = {turned * (lengthOf(Point(velocity)) / lengthOf(turned)), velocity.z};
            }
        }
    }

    template <glm::length_t Size>
    void apply(glm::vec<Size, float>& point) const {
        const glm::vec2 mapped = pivot_ + linear_ * (Point(point) - pivot_) + shift_;
        point.x = mapped.x;
        point.y = mapped.y;
    }

    template <class Place>
    void apply(std::vector<Place>& points) const {
        for (Place& point : points) {
            apply(point);
        }
    }

private:
    Point pivot_;
    Point shift_;
    glm::dmat2 linear_{};
    bool keepsAngles_ = true;
};

void raise(float& height, float metres, float base) {
    height = std::max(height + metres, std::min(height, base + leastHeight));
}

void raise(Slope& slope, float metres, float floor) {
    if (slope.isPlatform()) {
        raise(slope.from.z, metres, floor);
        slope.to.z = slope.from.z;
    } else {
        raise(slope.to.z > slope.from.z ? slope.to.z : slope.from.z, metres,
              std::min(slope.from.z, slope.to.z));
    }
}

template <class Change>
void changeRing(Scenario& scenario, Item item, std::size_t ring, const Change& change) {
    if (item == routeItem && scenario.player) {
        change(scenario.player->route);
    }
    visitItem(scenario, item, [&]<class Thing>(Thing& thing) {
        if constexpr (std::is_same_v<Thing, Obstacle>) {
            change(ring == 0 ? thing.polygon : thing.holes.at(ring - 1));
            std::erase_if(thing.holes, [](const Ring& hole) { return hole.size() < 3; });
        } else if constexpr (!std::is_same_v<Thing, Hill>) {
            change(thing.polygon);
        }
    });
}

Obstacle reshaped(const Obstacle& obstacle, const Region& region) {
    return {obstacle.id, region.polygon, region.holes, obstacle.height, obstacle.name};
}

} // namespace

std::string renumbered(const std::string& name, const std::function<bool(const std::string&)>& isTaken) {
    constexpr std::size_t mostDigits = 6;
    const std::size_t start = name.find_last_not_of("0123456789") + 1;
    if (start == 0 || start == name.size() || name[start - 1] != ' ' || name.size() - start > mostDigits) {
        return name;
    }
    std::string unused = name;
    for (int number = std::stoi(name.substr(start)) + 1; isTaken(unused); ++number) {
        unused = name.substr(0, start) + std::to_string(number);
    }
    return unused;
}

void removeItems(Scenario& scenario, const Items& items) {
    forEachItemList(scenario, [&](ItemKind kind, auto& list) {
        std::erase_if(list, [&](const auto& thing) { return items.contains({kind, thing.id}); });
    });
    if (items.contains(playerItem)) {
        scenario.player.reset();
    }
    if (items.contains(routeItem) && scenario.player) {
        scenario.player->route.clear();
        scenario.player->loop = false;
    }
    if (items.contains(targetItem)) {
        scenario.target.reset();
    }
}

void checkShapes(const Scenario& scenario, const Items& items) {
    forEachItem(scenario, [&](Item item, const auto& thing) {
        if (item.kind == ItemKind::Hill || !items.contains(item)) {
            return;
        }
        const Region footprint = footprintOf(thing);
        if (const auto flaw = footprint.polygon.empty() ? std::nullopt : flawOf(footprint)) {
            throw InputError(labelOf(scenario, item) + " " + *flaw);
        }
    });
}

void transformItems(Scenario& scenario, const Items& items, const Transform& transform) {
    const Mapping mapping(transform);
    forEachOf(scenario, items, [&](auto& thing) { mapping.apply(thing); });
    if (items.contains(playerItem) && scenario.player) {
        mapping.apply(scenario.player->position);
    }
    if (items.contains(routeItem) && scenario.player) {
        mapping.apply(scenario.player->route);
    }
    if (items.contains(targetItem) && scenario.target) {
        mapping.apply(*scenario.target);
    }
}

std::optional<float> heightOf(const Scenario& scenario, Item item) {
    if (item == targetItem && scenario.target) {
        return scenario.target->z - scenario.arena.bounds.min.z;
    }
    std::optional<float> height;
    visitItem(scenario, item, [&]<class Thing>(const Thing& thing) {
        if constexpr (std::is_same_v<Thing, Slope>) {
            height = std::max(thing.from.z, thing.to.z) - scenario.arena.bounds.min.z;
        } else if constexpr (!std::is_same_v<Thing, Spawn>) {
            height = thing.height;
        }
    });
    return height;
}

void raiseItems(Scenario& scenario, const Items& items, float metres) {
    forEachOf(scenario, items, [&]<class Thing>(Thing& thing) {
        if constexpr (std::is_same_v<Thing, Slope>) {
            raise(thing, metres, scenario.arena.bounds.min.z);
        } else if constexpr (!std::is_same_v<Thing, Spawn>) {
            raise(thing.height, metres, 0);
        }
    });
    if (items.contains(targetItem) && scenario.target) {
        const Bounds& bounds = scenario.arena.bounds;
        scenario.target->z = std::clamp(scenario.target->z + metres, bounds.min.z, bounds.max.z);
    }
}

void moveCorner(Scenario& scenario, Item item, Corner corner, glm::vec2 to) {
    changeRing(scenario, item, corner.ring, [&](Ring& ring) { ring.at(corner.index) = to; });
}

void insertCorner(Scenario& scenario, Item item, Corner corner, glm::vec2 at) {
    changeRing(scenario, item, corner.ring, [&](Ring& ring) {
        ring.insert(ring.begin() + static_cast<std::ptrdiff_t>(corner.index), at);
    });
}

void removeCorner(Scenario& scenario, Item item, Corner corner) {
    changeRing(scenario, item, corner.ring, [&](Ring& ring) {
        if (item != routeItem && corner.ring == 0 && ring.size() <= 3) {
            throw InputError(labelOf(scenario, item) + " needs at least 3 corners");
        }
        ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(corner.index));
    });
}

Items mergeObstacles(Scenario& scenario, const Items& items) {
    Items merged;
    std::vector<Obstacle> parts;
    std::vector<Region> footprints;
    for (const Obstacle& obstacle : scenario.arena.obstacles) {
        if (const Item item{ItemKind::Obstacle, obstacle.id}; items.contains(item)) {
            merged.insert(item);
            parts.push_back(obstacle);
            footprints.push_back(footprintOf(obstacle));
        }
    }
    const std::vector<Region> wholes = unionOf(footprints);
    if (wholes.size() >= parts.size()) {
        throw InputError("Only obstacles that overlap or share a side can be merged");
    }
    removeItems(scenario, merged);
    merged.clear();
    for (const Region& whole : wholes) {
        Obstacle obstacle = reshaped({.height = 0}, whole);
        const Box box = throng::boxOf(whole.polygon);
        for (std::size_t part = 0; part < parts.size(); ++part) {
            if (box.meets(throng::boxOf(parts[part].polygon)) && intersect(whole, footprints[part])) {
                obstacle.height = std::max(obstacle.height, parts[part].height);
                obstacle.name = obstacle.name.empty() ? parts[part].name : obstacle.name;
            }
        }
        merged.insert(addItem(scenario, obstacle));
    }
    return merged;
}

Items cutPassage(Scenario& scenario, Point from, Point to, double width) {
    // What the passage only grazes stays whole.
    const double graze = std::min({0.02, width / 4, lengthOf(to - from) / 4});
    const Point inwards = (to - from) * (graze / lengthOf(to - from));
    const Region core{band(from + inwards, to - inwards, width - 2 * graze)};
    const Box reach = throng::boxOf(core.polygon);

    Items left;
    Items gone;
    std::vector<Obstacle> splitOff;
    for (Obstacle& obstacle : scenario.arena.obstacles) {
        if (!reach.meets(throng::boxOf(obstacle.polygon)) || !intersect(core, footprintOf(obstacle))) {
            continue;
        }
        const std::vector<Region> pieces = differenceOf({footprintOf(obstacle)}, {{band(from, to, width)}});
        (pieces.empty() ? gone : left).insert({ItemKind::Obstacle, obstacle.id});
        for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
            (piece == 0 ? obstacle : splitOff.emplace_back()) = reshaped(obstacle, pieces[piece]);
        }
    }
    if (left.empty() && gone.empty()) {
        throw InputError("There is no obstacle here to cut");
    }
    for (const Obstacle& piece : splitOff) {
        left.insert(addItem(scenario, piece));
    }
    removeItems(scenario, gone);
    return left;
}

} // namespace throng::studio
