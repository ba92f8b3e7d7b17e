#pragma once

#include "sim/kernels/contact.h"
#include "sim/rules/rule.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

// Make for the next point of one's course, stepping round whoever is in the way, and rest at its end.
// It is no attraction that any body in the way would cancel: two who meet head-on would then stand for ever.
class FollowPath : public Rule {
public:
    static constexpr std::string_view key = "follow_path";
    static constexpr auto weight = &Behaviour::followPath;

    HWY_INLINE explicit FollowPath(const Situation& situation)
        : ahead_(zeroVectors()), clearFor_(zeros()), sidestep_(zeros()), queueing_(noLanes()),
          queueingForAll_(noLanes()), resting_(noLanes()), blocked_(noLanes()), situation_(&situation) {
        const auto& [scene, batch, behaviour, senses, workspace] = situation;
        if (scene.courses.empty() || behaviour.followPath == 0) {
            return;
        }
        const AgentTable& agents = scene.agents;
        SpilledVectors offsets(zeroVectors());
        SpilledVectors endVelocities(zeroVectors());
        Spilled restDistances(all(-1)); // where the point is not the end
        Spilled queues(zeros());
        for (const std::size_t lane : LanesOf(batch.occupied())) {
            const std::uint32_t index = batch[lane];
            const Course& course = *courseOf(scene.courses[agents.species[index]], agents.id[index]);
            if (course.count > 0) {
                const glm::vec2 position(agents.x[index], agents.y[index]);
                offsets.set(lane, scene.walls.bounds().shortest(course.points[0] - position));
                endVelocities.set(lane, course.endVelocity);
                restDistances.lanes[lane] = course.isOnLastLeg() ? course.restDistance : -1;
                queues.lanes[lane] = static_cast<float>(course.queue);
            }
        }
        const Vectors offset = offsets.load();
        const Floats distance = hn::Sqrt(dot(offset, offset));
        ahead_ = unit(offset);
        queueing_ = queues.load() > zeros();
        queueingForAll_ = queues.load() == all(static_cast<float>(Course::Queue::BehindAll));
        clearFor_ = hn::Min(distance, all(2 * behaviour.radius + lookAhead));

        // It stops pushing once drag alone will bring it to rest at the end. Braking would overshoot under an
        // update budget.
        const Floats left = distance - restDistances.load();
        const Floats closing = dot(batch.load(agents.vx, agents.vy) - endVelocities.load(), ahead_);
        resting_ = hn::And(restDistances.load() >= zeros(),
                           left * all(std::max(behaviour.drag, leastDrag)) <= hn::Max(closing, zeros()));
    }

    HWY_INLINE void see(const Sighting& other) {
        const Situation& situation = *situation_;
        const AgentTable& agents = situation.scene.agents;
        const float touching = situation.behaviour.radius + behaviourOf(situation.scene, other.index).radius;
        const Floats along = dot(other.offset, ahead_);
        const Floats across = cross(ahead_, other.offset);
        const Floats pace = dot({all(agents.vx[other.index]), all(agents.vy[other.index])}, ahead_);
        const Mask inWay =
            hn::And(hn::And(other.seen, hn::And(along > zeros(), along < clearFor_)),
                    hn::And(hn::Abs(across) < all(touching), pace < all(situation.behaviour.maxSpeed / 2)));
        clearFor_ = choose(inWay, along, clearFor_);
        // Exactly head-on, both keep right.
        sidestep_ = choose(inWay, choose(across < all(-1e-3F), all(swerve), all(-swerve)), sidestep_);
    }

    HWY_INLINE Vectors direction(const Situation& situation) {
        const auto& [scene, batch, behaviour, senses, workspace] = situation;
        if (behaviour.bodyContact && any(queueing_)) {
            feelForQueue(situation);
        }
        resting_ = hn::Or(resting_, blocked_);
        // It leans against its sideways drift, or it would swing wide at corners and circle its point.
        const Floats drift = cross(ahead_, batch.load(scene.agents.vx, scene.agents.vy)) /
                             all(std::max(behaviour.maxSpeed, 0.01F));
        const Floats leftwards = sidestep_ - drift;
        return unit(ahead_ + Vectors{zeros() - ahead_.y, ahead_.x} * leftwards);
    }

    HWY_INLINE Mask resting() const { return resting_; }

    HWY_INLINE void describe(const Situation&, Decision& decision) const { decision.blocked = any(blocked_); }

private:
    // It leaves a gap, so that moving up in the queue does not jolt those in front.
    HWY_INLINE void feelForQueue(const Situation& situation) {
        constexpr float spacing = 1.5F;        // times the distance at which bodies touch
        constexpr float squaredCosine = 0.25F; // 60°
        const Scene& scene = situation.scene;
        forEachBody(scene, situation.batch, situation.behaviour.radius, spacing, situation.workspace,
                    [&](const Sighting& body, float) THRONG_LAMBDA {
                        const Model model = behaviourOf(scene, body.index).model;
                        const Mask waits = model == Model::Leader ? queueing_ : queueingForAll_;
                        const Floats along = dot(body.offset, ahead_);
                        const Mask inFront =
                            along * hn::Abs(along) > all(squaredCosine) * body.squaredDistance;
                        blocked_ = hn::Or(blocked_, hn::And(hn::And(body.seen, waits), inFront));
                    });
    }

    static constexpr float lookAhead = 1.5F; // metres beyond a body like its own
    static constexpr float swerve = 0.7F;    // sideways for each step ahead
    static constexpr float leastDrag = 0.25F;

    Vectors ahead_;
    Floats clearFor_; // as far as the nearest in its way
    Floats sidestep_; // to the left
    Mask queueing_;
    Mask queueingForAll_;
    Mask resting_;
    Mask blocked_;
    const Situation* situation_;
};

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
