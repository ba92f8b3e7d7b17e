#include "widgets/viewport/arena_parts.h"

#include <utility>

namespace throng::studio {

ArenaParts::Changes ArenaParts::update(const Arena& arena) {
    const bool anew = !land_ || arena.bounds != shown_.bounds || arena.terrain != shown_.terrain;
    if (anew) {
        startOver(arena);
    }
    followItems(arena);
    shown_ = arena;
    const std::set<Item> touched = std::exchange(touched_, {});
    if (anew) {
        moving_.clear();
        return {.terrain = true, .settled = true, .moving = true};
    }
    if (touched.empty()) {
        return {};
    }
    return {.settled = std::exchange(moving_, touched) != touched, .moving = true};
}

void ArenaParts::startOver(const Arena& arena) {
    shown_ = {.bounds = arena.bounds};
    parts_.clear();
    ground_.reset();
    land_.emplace(arena.bounds, arena.terrain);
    base_ = land_->terrainMeshes();
    base_.append(kerbOf(arena.bounds));
}

template <class Thing, class MayHaveChanged, class Make>
std::vector<Box> ArenaParts::follow(ItemKind kind, const std::vector<Thing>& before,
                                    const std::vector<Thing>& after, const MayHaveChanged& mayHaveChanged,
                                    const Make& make) {
    std::map<std::uint32_t, const Thing*> left;
    for (const Thing& thing : before) {
        left.emplace_hint(left.end(), thing.id, &thing);
    }
    std::vector<Box> boxes;
    std::vector<const Thing*> same;
    for (const Thing& thing : after) {
        if (const auto old = left.find(thing.id); old != left.end() && *old->second == thing) {
            same.push_back(&thing);
            left.erase(old);
        } else {
            boxes.push_back(boxAround(thing));
            make(thing, parts_[{kind, thing.id}] = {});
            touched_.insert({kind, thing.id});
        }
    }
    for (const auto& [id, old] : left) {
        boxes.push_back(boxAround(*old));
        if (touched_.insert({kind, id}).second) {
            parts_.erase({kind, id});
        }
    }
    for (const Thing* thing : same) {
        if (mayHaveChanged(*thing, boxes) && make(*thing, parts_[{kind, thing->id}])) {
            touched_.insert({kind, thing->id});
        }
    }
    return boxes;
}

bool ArenaParts::meetsAny(const Box& box, const std::vector<Box>& others) const {
    bool meets = false;
    for (const Box& other : others) {
        forEachShift(shown_.bounds, [&](Point shift) { meets = meets || other.moved(shift).meets(box); });
    }
    return meets;
}

void ArenaParts::followItems(const Arena& arena) {
    std::vector<Box> reshaped = follow(
        ItemKind::Slope, shown_.slopes, arena.slopes, [](const Slope&, const auto&) { return false; },
        [&](const Slope& slope, Part& part) {
            part.meshes = meshesOf(slope, arena.bounds);
            return true;
        });

    const bool regridded =
        Land::cellsAcrossHill(shown_.hills.size()) != Land::cellsAcrossHill(arena.hills.size());
    const std::vector<Box> hills = follow(
        ItemKind::Hill, shown_.hills, arena.hills,
        [&](const Hill& hill, const auto& changed) {
            return regridded || meetsAny(boxAround(hill), changed);
        },
        [&](const Hill& hill, Part& part) {
            part.meshes = land_->meshesOf(hill, arena.hills);
            return true;
        });
    reshaped.insert(reshaped.end(), hills.begin(), hills.end());
    if (!reshaped.empty()) {
        ground_.reset();
    }

    follow(
        ItemKind::Obstacle, shown_.obstacles, arena.obstacles,
        [&](const Obstacle& obstacle, const auto&) {
            return !reshaped.empty() && meetsAny(boxOf(obstacle.polygon), reshaped);
        },
        [&](const Obstacle& obstacle, Part& part) {
            const float top = (ground_ ? *ground_ : ground_.emplace(arena)).topOf(obstacle);
            if (top == part.top && !part.meshes.solids.empty()) {
                return false;
            }
            // High on a terrain, a shadow that ran on to the floor would be long, and buried.
            const float lowestShade =
                std::max(arena.bounds.min.z, arena.terrain ? top - 4 * obstacle.height : arena.bounds.min.z);
            part = {meshesOf(obstacle, top, lowestShade, arena.bounds), top};
            return true;
        });
}

ArenaMeshes ArenaParts::moving() const {
    ArenaMeshes meshes;
    for (const Item item : moving_) {
        if (const auto part = parts_.find(item); part != parts_.end()) {
            meshes.append(part->second.meshes);
        }
    }
    return meshes;
}

ArenaMeshes ArenaParts::settled() const {
    ArenaMeshes meshes{.solids = base_.solids, .shadows = base_.shadows};
    for (const auto& [item, part] : parts_) {
        if (!moving_.contains(item)) {
            meshes.append(part.meshes);
        }
    }
    return meshes;
}

ArenaMeshes meshesOf(const Arena& arena) {
    ArenaParts parts;
    parts.update(arena);
    ArenaMeshes meshes = parts.settled();
    meshes.append({.land = parts.terrain()});
    return meshes;
}

} // namespace throng::studio
