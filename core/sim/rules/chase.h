#pragma once

#include "sim/kernels/far_sight.h"
#include "sim/rules/rule.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

// Make for the player, once it is in plain sight nearby.
class Chase : public Rule {
public:
    static constexpr std::string_view key = "chase";
    static constexpr auto weight = &Behaviour::chase;
    static constexpr WhenBlocked whenBlocked = WhenBlocked::Dropped;

    HWY_INLINE explicit Chase(const Situation&) : seesPlayer_(noLanes()) {}

    HWY_INLINE Vectors direction(const Situation& situation) {
        const auto& [scene, batch, behaviour, senses, workspace] = situation;
        if (scene.player == nullptr || behaviour.chase == 0) {
            return zeroVectors();
        }
        Senses sight = senses.reaching(behaviour.chaseRadius);
        // Whatever it may notice of its own kind, it never knows of a player behind a wall.
        sight.wallsBlock = sight.groundBlocks = true;
        const Glimpse player = FarSight(scene, batch, sight, workspace).lookAt(scene.player->position);
        seesPlayer_ = player.seen;
        return any(player.seen) ? where(player.seen, unit(player.offset)) : zeroVectors();
    }

    HWY_INLINE Mask lunging() const { return seesPlayer_; }

private:
    Mask seesPlayer_;
};

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
