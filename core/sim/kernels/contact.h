#pragma once

#include "sim/kernels/far_sight.h"
#include "sim/kernels/slopes.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

// Calls visit(sighting, touching) for each agent with body contact whose centre is nearer than `scale`
// times the distance `touching` at which the two bodies touch. Touch needs no field of view.
template <class Visit>
HWY_INLINE void forEachBody(const Scene& scene, const Batch& batch, float radius, float scale,
                            Workspace& workspace, const Visit& visit, bool wallsBlock = true) {
    const Senses touch{.radius = (radius + scene.largestBody) * scale, .wallsBlock = wallsBlock};
    const Perception perception(scene, batch, touch, workspace);
    for (const CloseAgent close : perception.showTo(touch.radius)) {
        Sighting sighting = perception.sightingOf(close);
        const Behaviour& other = behaviourOf(scene, sighting.index);
        if (other.bodyContact) {
            const float touching = radius + other.radius;
            const float reach = touching * scale;
            sighting.seen = hn::And(sighting.seen, sighting.squaredDistance < all(reach * reach));
            visit(sighting, touching);
        }
    }
}

// The player's body, for the lanes that it is within `scale` times touching distance of.
HWY_INLINE Glimpse feelForPlayer(const Scene& scene, const Batch& batch, float radius, float scale,
                                 Workspace& workspace) {
    const Senses touch{.radius = (radius + scene.playerBody) * scale, .wallsBlock = scale > 1};
    return FarSight(scene, batch, touch, workspace).lookAt(scene.player->position);
}

// The player does not budge, so a body gives way by the whole overlap.
HWY_INLINE void giveWayToPlayer(const Scene& scene, const Batch& batch, float radius, Workspace& workspace,
                                Vectors& push) {
    const Glimpse player = feelForPlayer(scene, batch, radius, 1, workspace);
    if (any(player.seen)) {
        const Mask samePoint = dot(player.offset, player.offset) < all(negligibleSquared);
        const Vectors toward =
            choose(samePoint, partingDirection(scene, batch.load(scene.agents.id)), unit(player.offset));
        addWhere(player.seen, toward * (hn::Sqrt(player.squaredDistance) - all(radius + scene.playerBody)),
                 push);
    }
}

// A leader shoulders others aside. As an equal, it would be held fast by the ring of its own followers.
inline float shareOfOverlap(Model own, Model other) {
    return own == other ? 0.5F : own == Model::Leader ? 0.02F : 0.98F;
}

// Works out how far each body gives way: its share of each overlap.
inline void findContacts(const Scene& scene, std::span<const std::uint32_t> members, Workspace& workspace) {
    const Behaviour& behaviour = behaviourOf(scene, members[0]);
    forEachBatch(
        scene.grid, members, behaviour.radius + scene.largestBody, [&](const Batch& batch) THRONG_LAMBDA {
            Vectors push = zeroVectors();
            Mask crowded = noLanes();
            const auto giveWayTo = [&](Sighting body, float touching) THRONG_LAMBDA {
                crowded = hn::Or(crowded, body.seen);
                body.seen = hn::And(body.seen, body.squaredDistance < all(touching * touching));
                const Floats distance = hn::Sqrt(body.squaredDistance);
                const Floats flatSquared = dot(body.offset, body.offset);
                Vectors away = body.offset * (all(-1) / hn::Max(distance, all(1e-6F)));
                const Mask samePoint = hn::And(body.seen, flatSquared < all(negligibleSquared));
                if (any(samePoint)) {
                    const Vectors apart = partingDirection(scene, batch.load(scene.agents.id)) -
                                          partingDirection(scene, allInts(scene.agents.id[body.index]));
                    away = choose(samePoint, unit(apart), away);
                }
                const float share = shareOfOverlap(behaviour.model, behaviourOf(scene, body.index).model);
                addWhere(body.seen, away * ((all(touching) - distance) * all(share)), push);
            };
            if (behaviour.bodyContact) {
                // Bodies that overlap cannot have a wall between them.
                forEachBody(scene, batch, behaviour.radius, scene.crowded != nullptr ? 1 + elbowRoom : 1,
                            workspace, giveWayTo, false);
                if (scene.playerBody > 0) {
                    giveWayToPlayer(scene, batch, behaviour.radius, workspace, push);
                }
            }
            // In a heap, the halves would add up to a leap.
            push = limited(push, all(std::max(behaviour.radius, scene.largestBody)));
            batch.store(push.x, scene.pushX);
            batch.store(push.y, scene.pushY);
            if (scene.crowded != nullptr) {
                batch.store(choose(hn::Or(crowded, longerAxis(push) > zeros()), allInts(1), allInts(0)),
                            scene.crowded);
            }
        });
}

inline void giveWay(const Scene& scene, std::size_t begin, std::size_t end, Workspace& workspace) {
    AgentTable& agents = scene.agents;
    Floats drift = all(workspace.drift);
    forEachBlock(scene, begin, end, [&](const Block& block, const Behaviour& behaviour) THRONG_LAMBDA {
        const Vectors push{block.load(scene.pushX), block.load(scene.pushY)};
        const Block pushed = block.only(longerAxis(push) > zeros());
        if (!any(pushed.active())) {
            return;
        }
        Vectors velocity = block.load(agents.vx, agents.vy);
        if (scene.uneven) {
            const Footing footing = workspace.footing(scene, behaviour);
            const Vectors moved = walkOver(scene, pushed, behaviour, footing, push, 0, velocity, drift);
            velocity = Underfoot(scene, pushed, behaviour, footing.gait)
                           .withinTopSpeed(velocity + moved * all(1 / scene.dt));
        } else {
            const Vectors moved = displace(scene, pushed, behaviour, push, velocity, drift, workspace);
            velocity = limited(velocity + moved * all(1 / scene.dt), topSpeedOf(scene, block, behaviour));
        }
        pushed.store(flushed(velocity), agents.vx, agents.vy);
    });
    workspace.drift = largestOf(drift);
}

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
