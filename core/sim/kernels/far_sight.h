#pragma once

#include "sim/kernels/perception.h"

#include <algorithm>
#include <bit>

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

// Something as each lane of a batch sees it.
struct Glimpse {
    Vectors offset; // to it, across the seam if that is shorter
    Floats rise;
    Floats squaredDistance; // in 3D
    Mask seen;
};

// Looks out for a few things over a range of their own: the player, leaders, predators and prey. Sight is
// that of Perception, without the cap. Walls are looked up only once something is in view. It uses the
// workspace as a Perception does, so only one of either may be at work at a time.
class FarSight {
public:
    HWY_INLINE FarSight(const Scene& scene, const Batch& batch, const Senses& senses, Workspace& workspace)
        : position_(batch.load(scene.agents.x, scene.agents.y)), z_(batch.load(scene.agents.z)),
          lookouts_(workspace), scene_(scene), batch_(batch), workspace_(workspace), senses_(senses),
          screens_(workspace) {}

    HWY_INLINE Glimpse lookAt(glm::vec3 point) { return lookAt(point, all(senses_.radius * senses_.radius)); }

    // The nearest visible agent of any of these species, which must be on the rosters. Ties go to the lower
    // id.
    HWY_INLINE Glimpse nearestOf(std::span<const std::uint32_t> species) {
        Glimpse nearest{zeroVectors(), zeros(), all(senses_.radius * senses_.radius), noLanes()};
        Ints nearestId = allInts(std::numeric_limits<std::int32_t>::max());
        forEachCandidate(species, [&](std::uint32_t index) THRONG_LAMBDA {
            const Glimpse one = lookAt(placeOf(index), nearest.squaredDistance);
            if (!any(one.seen)) {
                return;
            }
            const Ints id = allInts(scene_.agents.id[index]);
            const Mask better = hn::And(
                one.seen, hn::Or(one.squaredDistance < nearest.squaredDistance, asMask(id < nearestId)));
            nearest = {choose(better, one.offset, nearest.offset), choose(better, one.rise, nearest.rise),
                       choose(better, one.squaredDistance, nearest.squaredDistance),
                       hn::Or(better, nearest.seen)};
            nearestId = choose(better, id, nearestId);
        });
        return nearest;
    }

    // Calls visit(glimpse) for each agent of these species that some lane sees: by species, in the grid's
    // order.
    template <class Visit>
    HWY_INLINE void forEachOf(std::span<const std::uint32_t> species, const Visit& visit) {
        forEachCandidate(species, [&](std::uint32_t index) THRONG_LAMBDA {
            if (const Glimpse one = lookAt(placeOf(index)); any(one.seen)) {
                visit(one);
            }
        });
    }

private:
    // For the first few points, a look-up for each costs less than one of all walls in range.
    static constexpr int looksWithoutSurvey = 4;

    glm::vec3 placeOf(std::uint32_t index) const {
        return {scene_.agents.x[index], scene_.agents.y[index], scene_.agents.z[index]};
    }

    HWY_INLINE Glimpse lookAt(glm::vec3 point, Floats squaredRange) {
        const Vectors offset = offsetTo(scene_, point, position_);
        const Floats rise = all(point.z) - z_;
        const Floats squared = dot(offset, offset) + rise * rise;
        Glimpse glimpse{offset, rise, squared, hn::And(batch_.occupied(), squared <= squaredRange)};
        if (any(glimpse.seen)) {
            dropUnseen(glimpse, point.z);
        }
        return glimpse;
    }

    HWY_NOINLINE void dropUnseen(Glimpse& glimpse, float z) {
        const AgentTable& agents = scene_.agents;
        Mask& seen = glimpse.seen;
        if (!senses_.allRound) {
            const Floats ahead = dot(glimpse.offset, batch_.load(agents.headingX, agents.headingY)) +
                                 glimpse.rise * batch_.load(agents.headingZ);
            seen = hn::And(seen, senses_.hasInView(ahead, glimpse.squaredDistance));
        }
        if (!any(seen)) {
            return;
        }
        // What stands on a level floor is outside all solids.
        const bool alongFloor = scene_.level && z == scene_.walls.bounds().min.z;
        if (alongFloor && ++looks_ <= looksWithoutSurvey) {
            if (senses_.wallsBlock) {
                seen = hn::AndNot(Screens::hideOne(scene_, seen, position_, glimpse.offset, senses_.radius),
                                  seen);
            }
            return;
        }
        if (std::exchange(surveyedAlongFloor_, alongFloor) != alongFloor) {
            screens_.clear();
            if (senses_.wallsBlock && scene_.walls.hasObstacles() && alongFloor) {
                screens_.collectFarSides(scene_, batch_, position_, senses_.radius);
            } else if (senses_.wallsBlock && scene_.walls.hasObstacles()) {
                screens_.collect(scene_, batch_, position_, z_, senses_.radius);
            }
            if (senses_.groundBlocks && scene_.uneven) {
                lookouts_.survey(scene_, batch_, senses_.radius);
            }
        }
        seen = hn::AndNot(screens_.hide(seen, glimpse.offset, glimpse.rise, alongFloor), seen);
        seen = hn::AndNot(lookouts_.hide(scene_, seen, glimpse.offset, z), seen);
    }

    template <class Visit>
    HWY_INLINE void forEachCandidate(std::span<const std::uint32_t> species, const Visit& visit) {
        const float reach = senses_.radius + 2 * scene_.drift;
        std::vector<IndexRange>& ranges = workspace_.candidates;
        for (const std::uint32_t kind : species) {
            const std::span<const std::uint32_t> members = scene_.rosters.membersOf(kind);
            if (members.size() <= Rosters::few) {
                forEachNearby(members, scene_.rosters.placesOf(kind), reach, visit);
                continue;
            }
            if (scene_.grid.shareSpace(batch_.first(), members[0])) {
                scene_.grid.findCandidates(batch_.first(), batch_.last(), reach, ranges);
            } else {
                scene_.grid.findInAllSpaces(batch_.first(), batch_.last(), reach, ranges);
            }
            auto member = members.begin();
            for (const IndexRange range : ranges) {
                member = std::lower_bound(member, members.end(), range.begin);
                for (; member != members.end() && *member < range.end; ++member) {
                    visit(*member);
                }
            }
        }
    }

    // Leaves out those who are plainly too far from all of the batch, with one of them in each lane.
    template <class Visit>
    HWY_INLINE void forEachNearby(std::span<const std::uint32_t> members, const Rosters::Places& places,
                                  float reach, const Visit& visit) {
        const Vectors first{all(hn::GetLane(position_.x)), all(hn::GetLane(position_.y))};
        const Floats spread =
            hn::MaxOfLanes(floatTag, hn::Max(hn::Abs(position_.x - first.x), hn::Abs(position_.y - first.y)));
        const Floats farthest = (spread + all(reach)) * all(1.001F);
        std::uint64_t nearby = scene_.walls.bounds().edges == Edges::Wrap ? ~std::uint64_t{0} : 0;
        for (std::size_t place = 0; place < members.size(); place += laneCount) {
            const Vectors way =
                Vectors{hn::LoadU(floatTag, &places.x[place]), hn::LoadU(floatTag, &places.y[place])} - first;
            nearby |= std::uint64_t{bitsOf(hn::Max(hn::Abs(way.x), hn::Abs(way.y)) <= farthest)} << place;
        }
        nearby &= (std::uint64_t{1} << members.size()) - 1;
        for (; nearby != 0; nearby &= nearby - 1) {
            visit(members[static_cast<std::size_t>(std::countr_zero(nearby))]);
        }
    }

    Vectors position_;
    Floats z_;
    Lookouts lookouts_;
    const Scene& scene_;
    const Batch& batch_;
    Workspace& workspace_;
    Senses senses_;
    Screens screens_;
    int looks_ = 0;
    std::optional<bool> surveyedAlongFloor_; // empty until the first survey
};

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
