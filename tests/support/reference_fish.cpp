#include "support/reference_fish.h"

#include "support/reference.h"
#include "support/uneven.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace throng::test {
namespace {

using glm::dvec2;
using glm::dvec3;

constexpr double degree = std::numbers::pi / 180;
constexpr double rounding = 5e-5;
constexpr double far = 1e30;

// One obstacle, with its copies where the arena wraps.
class Prism {
public:
    Prism(Bounds bounds, const Obstacle& obstacle) : top_(double{bounds.min.z} + obstacle.height) {
        bounds.edges = bounds.edges == Edges::Wrap ? Edges::Wrap : Edges::Open;
        alone_ = {bounds, {obstacle}};
    }

    double distanceTo(dvec3 point) const {
        const double beside = distanceToWalls(alone_, point);
        const double above = point.z - top_;
        return beside > 0 && above > 0 ? std::hypot(beside, above) : std::max(beside, above);
    }

    // The distance grows fastest straight away from the closest point.
    dvec3 awayAt(dvec3 point) const {
        const auto along = [&](dvec3 step) { return distanceTo(point + step) - distanceTo(point - step); };
        return glm::normalize(dvec3(along({1e-6, 0, 0}), along({0, 1e-6, 0}), along({0, 0, 1e-6})));
    }

private:
    Arena alone_;
    double top_;
};

std::vector<Prism> prismsOf(const Arena& arena) {
    std::vector<Prism> prisms;
    prisms.reserve(arena.obstacles.size());
    for (const Obstacle& obstacle : arena.obstacles) {
        prisms.emplace_back(arena.bounds, obstacle);
    }
    return prisms;
}

double distanceToEdges(const Bounds& bounds, dvec3 point) {
    const dvec3 room = glm::min(point - dvec3(bounds.min), dvec3(bounds.max) - point);
    return bounds.edges == Edges::Open   ? far
           : bounds.edges == Edges::Wrap ? room.z
                                         : std::min({room.x, room.y, room.z});
}

dvec3 keptInTank(const Bounds& bounds, dvec3 point, double radius) {
    const dvec3 inside = glm::clamp(point, dvec3(bounds.min) + radius, dvec3(bounds.max) - radius);
    return bounds.edges == Edges::Solid  ? inside
           : bounds.edges == Edges::Wrap ? dvec3(dvec2(point), inside.z)
                                         : dvec3(dvec2(point), std::max(point.z, bounds.min.z + radius));
}

struct Sight {
    std::vector<const Agent*> agents; // nearest first
    bool borderline = false;
};

// Those whom `self` perceives of the agents that `counts`.
template <class Counts>
Sight sightOf(const Scenario& scenario, const std::vector<Agent>& agents, const Agent& self, Counts counts) {
    std::vector<Agent> others;
    std::copy_if(agents.begin(), agents.end(), std::back_inserter(others), counts);
    if (others.empty()) {
        return {};
    }
    const ReferenceDecision decision = referenceDecision(scenario, others, self);
    Sight sight{.borderline = decision.borderline};
    for (const std::uint32_t id : decision.neighbours) {
        sight.agents.push_back(
            &*std::find_if(agents.begin(), agents.end(), [&](const Agent& one) { return one.id == id; }));
    }
    const auto distanceTo = [&](const Agent* other) {
        return glm::length(offsetBetween(scenario.arena.bounds, self.position, other->position));
    };
    std::stable_sort(sight.agents.begin(), sight.agents.end(),
                     [&](const Agent* a, const Agent* b) { return distanceTo(a) < distanceTo(b); });
    for (std::size_t i = 1; i < std::min<std::size_t>(sight.agents.size(), 4); ++i) {
        sight.borderline |= distanceTo(sight.agents[i]) - distanceTo(sight.agents[i - 1]) < rounding;
    }
    return sight;
}

class Turner {
public:
    Turner(const Scenario& scenario, const Agent& self, ReferenceStep& step)
        : bounds_(scenario.arena.bounds), own_(scenario.species[self.species].behaviour),
          position_(self.position), dt_(1.0 / scenario.settings.tickRate), step_(step) {
        step.heading = self.heading;
    }

    bool isBelow(double value, double threshold) {
        step_.borderline |= std::abs(value - threshold) < rounding;
        return value < threshold;
    }

    // About the axis that is square to both, by Rodrigues' formula.
    void turn(dvec3 wanted, std::string_view key, double rate) {
        const dvec3 heading = step_.heading;
        const dvec3 axis = glm::cross(heading, wanted);
        const double between = std::atan2(glm::length(axis), glm::dot(heading, wanted));
        step_.borderline |= glm::length(wanted) < 0.1 || between > 175 * degree;
        const double angle = std::min(between, rate * degree * dt_);
        if (angle > 0) {
            step_.heading =
                heading * std::cos(angle) + glm::cross(glm::normalize(axis), heading) * std::sin(angle);
            step_.degreesPerSecond[key] += angle / degree / dt_;
        }
    }

    void avoid(const std::vector<Prism>& prisms) {
        double nearest = position_.z - bounds_.min.z;
        const Prism* closest = nullptr;
        for (const Prism& prism : prisms) {
            if (const double distance = prism.distanceTo(position_); isBelow(distance, nearest)) {
                nearest = distance;
                closest = &prism;
            }
        }
        if (isBelow(nearest, own_.obstacleDistance)) {
            const dvec3 away = closest == nullptr ? dvec3(0, 0, 1) : closest->awayAt(position_);
            const bool underTheTop =
                bounds_.edges != Edges::Open && isBelow(bounds_.max.z - position_.z, nearest);
            if (!(underTheTop && isBelow(std::cos(45 * degree), away.z))) {
                turn(away, "obstacle_turn", own_.obstacleTurn);
            }
        }
        if (isBelow(distanceToEdges(bounds_, position_), own_.wallDistance)) {
            const dvec3 toCentre = (dvec3(bounds_.min) + dvec3(bounds_.max)) / 2.0 - position_;
            turn(bounds_.edges == Edges::Wrap ? dvec3(0, 0, toCentre.z) : toCentre, "turn_around",
                 own_.turnAround);
        }
    }

    void swim(const std::vector<Prism>& prisms) {
        const double length = own_.speed * dt_;
        if (std::all_of(prisms.begin(), prisms.end(), [&](const Prism& prism) {
                return prism.distanceTo(position_) > own_.radius + length + 0.001;
            })) {
            step_.position = keptInTank(bounds_, position_ + step_.heading * length, own_.radius);
        }
    }

private:
    const Bounds& bounds_;
    const Behaviour& own_;
    dvec3 position_;
    double dt_;
    ReferenceStep& step_;
};

} // namespace

double leastRoom(const World& world) {
    const Arena& arena = world.scenario().arena;
    const std::vector<Prism> prisms = prismsOf(arena);
    double least = far;
    for (std::size_t i = 0; i < world.agentCount(); ++i) {
        const Agent agent = world.agent(i);
        const Behaviour& own = world.scenario().species[agent.species].behaviour;
        if (!swims(own.model)) {
            continue;
        }
        if (!std::isfinite(glm::length(agent.position + agent.velocity + agent.heading))) {
            return -far;
        }
        const double ground =
            arena.isFlat() ? arena.bounds.min.z : referenceHeight(arena, dvec2(agent.position));
        double room = std::min(agent.position.z - ground, distanceToEdges(arena.bounds, agent.position));
        for (const Prism& prism : prisms) {
            room = std::min(room, prism.distanceTo(agent.position));
        }
        least = std::min(least, room - own.radius);
    }
    return least;
}

ReferenceSchool::Seen ReferenceSchool::look(const std::vector<Agent>& agents, const Agent& self) const {
    const Behaviour& own = scenario_.species[self.species].behaviour;
    const auto offsetTo = [&](const Agent* other) {
        return offsetBetween(scenario_.arena.bounds, self.position, other->position);
    };
    Sight near = sightOf(scenario_, agents, self, [&](const Agent& other) {
        return swims(scenario_.species[other.species].behaviour.model);
    });
    Seen seen{.from = self.position, .borderline = near.borderline};
    for (const Agent* other : near.agents) {
        seen.neighbours.push_back(other->id);
    }
    std::sort(seen.neighbours.begin(), seen.neighbours.end());
    if (!near.agents.empty()) {
        seen.closestId = near.agents[0]->id;
        seen.closest = offsetTo(near.agents[0]);
    }
    std::erase_if(near.agents, [&](const Agent* other) { return other->species != self.species; });
    near.agents.resize(
        std::min<std::size_t>(near.agents.size(), own.guide == Guide::Closest ? 1 : agents.size()));
    for (const Agent* guide : near.agents) {
        seen.guide =
            seen.guide.value_or(dvec3(0)) + offsetTo(guide) / static_cast<double>(near.agents.size());
        seen.guideHeading += dvec3(guide->heading);
    }

    const auto nearestOf = [&](Attitude attitude, float range) -> std::optional<dvec3> {
        Scenario farther{.arena = scenario_.arena, .species = scenario_.species};
        farther.species[self.species].behaviour.senseRadius = range;
        farther.species[self.species].behaviour.maxNeighbours = 0;
        const Sight sight = sightOf(farther, agents, self, [&](const Agent& other) {
            return std::count(scenario_.relations.begin(), scenario_.relations.end(),
                              Relation{self.species, attitude, other.species}) > 0;
        });
        seen.borderline |= sight.borderline;
        return sight.agents.empty() ? std::nullopt : std::optional(offsetTo(sight.agents[0]));
    };
    seen.threat = nearestOf(Attitude::Flees, own.fleeRadius);
    seen.prey = nearestOf(Attitude::Hunts, own.huntRadius);
    return seen;
}

ReferenceStep ReferenceSchool::step(const std::vector<Agent>& agents, const Agent& self, bool steered) {
    const Behaviour& own = scenario_.species[self.species].behaviour;
    const Bounds& bounds = scenario_.arena.bounds;
    if (steered) {
        seen_[self.id] = look(agents, self);
    }
    const Seen& seen = seen_[self.id];
    const dvec3 since = offsetBetween(bounds, seen.from, self.position);

    ReferenceStep step{
        .neighbours = seen.neighbours, .closest = seen.closestId, .borderline = seen.borderline};
    Turner fish(scenario_, self, step);
    if (scenario_.target) {
        const dvec3 toTarget = offsetBetween(bounds, self.position, *scenario_.target);
        if (fish.isBelow(own.targetMinDistance, glm::length(toTarget))) {
            fish.turn(toTarget, "target_turn", own.targetTurn);
        } else {
            fish.turn(-toTarget, "turn_around", own.turnAround);
        }
    }
    if (seen.guide) {
        fish.turn(seen.guideHeading, "alignment_turn", own.alignmentTurn);
        if (fish.isBelow(own.holdDistance, glm::length(*seen.guide - since))) {
            fish.turn(*seen.guide - since, "cohesion_turn", own.cohesionTurn);
        }
    }
    if (seen.closest && fish.isBelow(glm::length(*seen.closest - since), own.minimumDistance)) {
        fish.turn(since - *seen.closest, "separation_turn", own.separationTurn);
    }
    if (seen.prey) {
        fish.turn(*seen.prey - since, "hunt_turn", own.huntTurn);
    }
    if (seen.threat) {
        fish.turn(since - *seen.threat, "flee_turn", own.fleeTurn);
    }
    const std::vector<Prism> prisms = prismsOf(scenario_.arena);
    fish.avoid(prisms);
    fish.turn({dvec2(step.heading), 0}, "level_turn", own.levelTurn);
    fish.swim(prisms);
    return step;
}

} // namespace throng::test
