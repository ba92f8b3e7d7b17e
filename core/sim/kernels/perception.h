#pragma once

#include "model/limits.h"
#include "sim/kernels/lookouts.h"
#include "sim/kernels/screens.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

struct Senses {
    float radius = 0;
    bool allRound = true;
    float viewLimit = 0; // cos × |cos| of half the field of view
    std::size_t cap = 0;
    bool wallsBlock = false;
    bool groundBlocks = false;

    HWY_INLINE Senses reaching(float distance) const {
        Senses farther = *this;
        farther.radius = distance;
        return farther;
    }

    // `ahead` is the part of the offset that lies along the heading.
    HWY_INLINE Mask hasInView(Floats ahead, Floats squaredDistance) const {
        return ahead * hn::Abs(ahead) >= all(viewLimit) * squaredDistance;
    }
};

HWY_INLINE Senses sensesOf(const Behaviour& behaviour) {
    const float cosine = hn::GetLane(directionAt(all(behaviour.fieldOfView / 720)).x);
    return {behaviour.senseRadius,     behaviour.fieldOfView >= 360,
            cosine * std::abs(cosine), static_cast<std::size_t>(behaviour.maxNeighbours),
            behaviour.wallsBlockSight, behaviour.wallsBlockSight};
}

// One other agent, as each lane of a batch perceives it.
struct Sighting {
    Vectors offset; // to it, across the seam if that is shorter
    Floats rise;
    Floats squaredDistance; // in 3D
    Mask seen;              // the lanes whose neighbour it is
    Mask kin;               // those of them that are of its species
    std::uint32_t index;
    Ints indices; // the index, in every lane
};

struct Nearest {
    Floats squaredDistance;
    Ints index;
    Mask found;
    bool gaveUp;
};

// The neighbours of a batch. Only one Perception at a time may use a workspace.
class Perception {
public:
    HWY_INLINE Perception(const Scene& scene, const Batch& batch, const Senses& senses, Workspace& workspace)
        : position_(batch.load(scene.agents.x, scene.agents.y)), self_(batch.indices()),
          heading_(senses.allRound ? zeroVectors()
                                   : batch.load(scene.agents.headingX, scene.agents.headingY)),
          z_(scene.level ? zeros() : batch.load(scene.agents.z)),
          headingZ_(scene.level ? zeros() : batch.load(scene.agents.headingZ)),
          lastDistance_(allInts(anything)), lastId_(allInts(anything)), lookouts_(workspace), scene_(scene),
          senses_(senses), candidates_(workspace.candidates), close_(workspace.close), screens_(workspace),
          species_(scene.agents.species[batch.first()]), first_(batch.first()), last_(batch.last()),
          nearSeam_(isNearSeam()) {
        const float reach = senses.radius + 2 * scene.drift;
        scene.grid.findCandidates(batch.first(), batch.last(), reach, workspace.candidates);
        if (senses.wallsBlock && scene.walls.hasObstacles() && scene.level) {
            screens_.collectFarSides(scene, batch, position_, senses.radius);
        } else if (senses.wallsBlock && scene.walls.hasObstacles()) {
            screens_.collect(scene, batch, position_, z_, senses.radius);
        }
        if (senses.groundBlocks && scene.uneven) {
            lookouts_.survey(scene, batch, senses.radius);
        }
        if (senses.cap > 0) {
            findLastNeighbour();
        }
    }

    HWY_INLINE Vectors position() const { return position_; }

    // Calls visit(sighting) for each agent that some lane may perceive, in the grid's order.
    template <class Visit>
    HWY_INLINE void forEach(const Visit& visit) const {
        scan<Path::Any>([&](const Sighting& other, Mask, bool) THRONG_LAMBDA { visit(other); });
    }

    // Calls each viewer's see(sighting) likewise, and returns those in range that are no farther than
    // `closeRange` from some lane, seen or not. They are few, so what is costly to work out for each is best
    // left until then. The list lasts until the next such call.
    template <class... Viewers>
    HWY_INLINE std::span<const CloseAgent> showTo(float closeRange, Viewers&... viewers) const {
        std::size_t most = 1;
        for (const IndexRange range : candidates_) {
            most += range.end - range.begin;
        }
        if (close_.size() < most) {
            close_.resize(2 * most);
        }
        const bool simple = scene_.level && !nearSeam_ && senses_.cap == 0;
        const bool bare = simple && screens_.empty() && senses_.allRound;
        if (bare) {
            const bool alike = scene_.species.size() == 1;
            return alike ? show<Path::BareAndAlike>(closeRange, viewers...)
                         : show<Path::Bare>(closeRange, viewers...);
        }
        return simple && screens_.areFew() ? show<Path::PlainAndLevel>(closeRange, viewers...)
                                           : show<Path::Any>(closeRange, viewers...);
    }

    // One of that list. Its `kin` is left empty.
    HWY_INLINE Sighting sightingOf(CloseAgent close) const {
        const AgentTable& agents = scene_.agents;
        Vectors offset = Vectors{all(agents.x[close.index]), all(agents.y[close.index])} - position_;
        if (nearSeam_) {
            offset = acrossSeam(offset, scene_.walls.bounds().size());
        }
        if (scene_.level) {
            return {offset,    zeros(),     dot(offset, offset), maskOf(close.seenBy),
                    noLanes(), close.index, allInts(close.index)};
        }
        const Floats rise = all(agents.z[close.index]) - z_;
        return {offset,
                rise,
                dot(offset, offset) + rise * rise,
                maskOf(close.seenBy),
                noLanes(),
                close.index,
                allInts(close.index)};
    }

    // Calls each viewer's seeClose(sighting) for all of that list.
    template <class... Viewers>
    HWY_INLINE void showClose(std::span<const CloseAgent> close, Viewers&... viewers) const {
        if (nearSeam_ || !scene_.level) {
            for (const CloseAgent one : close) {
                const Sighting other = sightingOf(one);
                (viewers.seeClose(other), ...);
            }
            return;
        }
        // The usual case, on copies that stay in registers.
        const float* const x = scene_.agents.x.data();
        const float* const y = scene_.agents.y.data();
        const Vectors position = position_;
        [&](Viewers... copies) THRONG_LAMBDA {
            for (const CloseAgent& one : close) {
                const Vectors offset = Vectors{all(x[one.index]), all(y[one.index])} - position;
                const Sighting other{offset,    zeros(),  dot(offset, offset), maskOf(one.seenBy),
                                     noLanes(), one.index};
                (copies.seeClose(other), ...);
            }
            ((viewers = copies), ...);
        }(viewers...);
    }

    // The same for swimmers. It may leave out those beyond `squaredFarthest`, which the visitor may lower.
    template <class Visit>
    HWY_INLINE void forEachInWater(const Floats& squaredFarthest, const Visit& visit) const {
        const auto plainly = [&](const Sighting& other, Mask, bool) THRONG_LAMBDA { visit(other); };
        if (seesAllInWater()) {
            scan<Path::PlainAndAllRound>(plainly);
        } else {
            scan<Path::Any>(plainly, &squaredFarthest);
        }
    }

    // Each lane's nearest, without a branch for each agent. Where it meets two equally near, which is rare,
    // it gives up.
    HWY_INLINE Nearest nearestInWater() const {
        const Floats unseen = all(std::numeric_limits<float>::infinity());
        Floats least = all(std::numeric_limits<float>::max());
        Ints which = self_;
        Mask tied = noLanes();
        const auto consider = [&](Floats squared, Ints indices) THRONG_LAMBDA {
            tied = hn::Or(tied, squared == least);
            which = choose(squared < least, indices, which);
            least = hn::Min(least, squared);
        };
        if (seesAllInWater()) { // the radius can wait until the end
            scan<Path::PlainAndAllRound>([&](const Sighting& other, Mask, bool mayBeSelf) THRONG_LAMBDA {
                consider(mayBeSelf ? choose(other.seen, other.squaredDistance, unseen)
                                   : other.squaredDistance,
                         other.indices);
            });
        } else {
            scan<Path::Any>(
                [&](const Sighting& other, Mask, bool) THRONG_LAMBDA {
                    consider(choose(other.seen, other.squaredDistance, unseen), other.indices);
                },
                &least);
        }
        return {least, which, least <= all(senses_.radius * senses_.radius), any(tied)};
    }

private:
    static constexpr std::uint32_t anything = std::numeric_limits<std::int32_t>::max();

    HWY_INLINE bool seesAllInWater() const {
        return !nearSeam_ && screens_.empty() && lookouts_.empty() && senses_.cap == 0 && senses_.allRound;
    }

    HWY_INLINE bool isNearSeam() const {
        const Bounds& bounds = scene_.walls.bounds();
        if (bounds.edges != Edges::Wrap) {
            return false;
        }
        const Floats margin =
            hn::Min(hn::Min(position_.x - all(bounds.min.x), all(bounds.max.x) - position_.x),
                    hn::Min(position_.y - all(bounds.min.y), all(bounds.max.y) - position_.y));
        return any(margin <= all(senses_.radius * 1.001F + static_cast<float>(4 * scene_.walls.skin())));
    }

    // The plain paths leave out only steps that would change nothing.
    enum class Path {
        Bare,          // on level, open ground, looking all round
        BareAndAlike,  // among one species
        PlainAndLevel, // with few screens
        PlainAndAllRound,
        Any
    };

    // The hottest loop of all. Apart from its caller, and on copies of the viewers, it keeps their sums in
    // registers.
    template <Path Chosen, class... Viewers>
    HWY_NOINLINE std::span<const CloseAgent> show(float closeRange, Viewers&... viewers) const {
        CloseAgent* next = close_.data();
        const Floats squaredRange = all(std::min(closeRange * closeRange, senses_.radius * senses_.radius));
        [&](Viewers... copies) THRONG_LAMBDA {
            scan<Chosen>([&](const Sighting& other, Mask inRange, bool mayBeSelf) THRONG_LAMBDA {
                (copies.see(other), ...);
                const Mask near = other.squaredDistance <= squaredRange;
                const Mask close = mayBeSelf ? hn::And(inRange, near) : near;
                constexpr bool seesAll = Chosen == Path::Bare || Chosen == Path::BareAndAlike;
                *next = {other.index, bitsOf(seesAll ? close : hn::And(other.seen, close))};
                next += oneIfAny(close);
            });
            ((viewers = copies), ...);
        }(viewers...);
        return {close_.data(), next};
    }

    // Calls visit(sighting, lanes that have it in range, whether it may be one of the batch).
    template <Path Chosen, class Visit>
    HWY_INLINE void scan(const Visit& visit, const Floats* squaredFarthest = nullptr) const {
        constexpr bool plain = Chosen != Path::Any;
        const AgentTable& agents = scene_.agents;
        const Floats squaredRadius = all(senses_.radius * senses_.radius);
        const Senses senses = senses_; // local copies, which the visitor cannot alias
        const bool level = plain ? Chosen != Path::PlainAndAllRound : scene_.level;
        const glm::vec2 arenaSize = scene_.walls.bounds().size();
        const Vectors position = position_;
        const Ints self = self_;
        const std::uint32_t ownSpecies = species_;
        const auto scanRange = [&](IndexRange range, auto mayHoldSelf) THRONG_LAMBDA {
            Ints indices = allInts(range.begin);
            for (std::uint32_t other = range.begin; other < range.end;
                 ++other, indices = indices + allInts(1)) {
                Vectors offset = Vectors{all(agents.x[other]), all(agents.y[other])} - position;
                if (!plain && nearSeam_) {
                    offset = acrossSeam(offset, arenaSize);
                }
                const Floats rise = level ? zeros() : all(agents.z[other]) - z_;
                const Floats squared = level ? dot(offset, offset) : dot(offset, offset) + rise * rise;
                const Mask near = squared <= squaredRadius;
                const Mask inRange = mayHoldSelf ? hn::AndNot(asMask(indices == self), near) : near;
                Mask seen = inRange;
                if ((Chosen == Path::PlainAndLevel || !plain) && !senses.allRound) {
                    const Floats ahead =
                        level ? dot(offset, heading_) : dot(offset, heading_) + rise * headingZ_;
                    seen = hn::And(seen, senses.hasInView(ahead, squared));
                }
                if constexpr (Chosen == Path::PlainAndLevel) {
                    seen = hn::AndNot(screens_.hideByAll(offset, rise, true), seen);
                }
                if constexpr (!plain) {
                    if (squaredFarthest != nullptr) {
                        seen = hn::And(seen, squared <= *squaredFarthest);
                    }
                    if (senses_.cap > 0) {
                        seen = hn::AndNot(isBeyondCap(squared, agents.id[other]), seen);
                    }
                    if (!screens_.empty() && any(seen)) {
                        seen = hn::AndNot(screens_.hide(seen, offset, rise, level), seen);
                    }
                    if (!level) {
                        seen = hn::AndNot(lookouts_.hide(scene_, seen, offset, agents.z[other]), seen);
                    }
                }
                Mask kin = seen;
                if (Chosen != Path::BareAndAlike && HWY_UNLIKELY(agents.species[other] != ownSpecies)) {
                    kin = noLanes();
                }
                visit(Sighting{offset, rise, squared, seen, kin, other, indices}, inRange, mayHoldSelf);
            }
        };
        for (const IndexRange range : candidates_) {
            if (plain && (last_ < range.begin || first_ >= range.end)) {
                scanRange(range, std::false_type());
            } else {
                scanRange(range, std::true_type());
            }
        }
    }

    // Floats that are not negative sort as their bits do.
    HWY_INLINE static Ints rankOf(Floats squaredDistance) { return hn::BitCast(intTag, squaredDistance); }

    HWY_INLINE Mask isBeyondCap(Floats squaredDistance, std::uint32_t id) const {
        const Ints rank = rankOf(squaredDistance);
        return asMask(hn::Or(rank > lastDistance_, hn::And(rank == lastDistance_, allInts(id) > lastId_)));
    }

    // Fills `smallest` with each lane's cap + 1 smallest keys, in ascending order.
    template <class KeyOf>
    HWY_INLINE void findSmallest(Ints* smallest, const KeyOf& keyOf) const {
        const std::size_t cap = senses_.cap;
        for (std::size_t place = 0; place <= cap; ++place) {
            smallest[place] = allInts(anything);
        }
        scan<Path::Any>([&](const Sighting& sighting, Mask, bool) THRONG_LAMBDA {
            Ints key = choose(sighting.seen, keyOf(sighting), allInts(anything));
            if (any(asMask(key < smallest[cap]))) {
                for (std::size_t place = 0; place <= cap; ++place) {
                    const Ints larger = hn::Max(key, smallest[place]);
                    smallest[place] = hn::Min(key, smallest[place]);
                    key = larger;
                }
            }
        });
    }

    // Finds the distance and the id of the last agent that fits under the cap. Ties go to the lower id, so
    // the result does not depend on the order of cells.
    HWY_NOINLINE void findLastNeighbour() {
        const std::size_t cap = senses_.cap;
        Ints distances[limits::neighbourCap + 1];
        findSmallest(distances,
                     [](const Sighting& sighting) THRONG_LAMBDA { return rankOf(sighting.squaredDistance); });
        const Ints last = distances[cap - 1];
        lastDistance_ = last;
        if (!any(asMask(hn::And(distances[cap] == last, last < allInts(anything))))) {
            return;
        }
        // Those nearer than the tie take the first places, and the tied follow by id.
        Ints ids[limits::neighbourCap + 1];
        findSmallest(ids, [&](const Sighting& sighting) THRONG_LAMBDA {
            return choose(asMask(rankOf(sighting.squaredDistance) < last), hn::Set(intTag, -1),
                          allInts(scene_.agents.id[sighting.index]));
        });
        lastId_ = ids[cap - 1];
    }

    Vectors position_;
    Ints self_;
    Vectors heading_;
    Floats z_;
    Floats headingZ_;
    Ints lastDistance_;
    Ints lastId_;
    Lookouts lookouts_;
    const Scene& scene_;
    Senses senses_;
    const std::vector<IndexRange>& candidates_;
    std::vector<CloseAgent>& close_;
    Screens screens_;
    std::uint32_t species_;
    std::uint32_t first_; // the batch's indices lie between these
    std::uint32_t last_;
    bool nearSeam_;
};

// The ids of the neighbours of a batch of one, ascending.
inline std::vector<std::uint32_t> neighboursOf(const Scene& scene, const Batch& batch, const Senses& senses,
                                               Workspace& workspace) {
    std::vector<std::uint32_t> ids;
    Perception(scene, batch, senses, workspace).forEach([&](const Sighting& sighting) THRONG_LAMBDA {
        if (any(hn::And(sighting.seen, batch.occupied()))) {
            ids.push_back(scene.agents.id[sighting.index]);
        }
    });
    std::sort(ids.begin(), ids.end());
    return ids;
}

// The direction in which an agent leaves a point that it shares with another.
HWY_INLINE Vectors partingDirection(const Scene& scene, Ints ids) {
    return directionAt(randomCentred(randomKey(scene.seed, scene.tick, Purpose::Parting), ids));
}

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
