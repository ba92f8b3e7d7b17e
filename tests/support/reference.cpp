#include "support/reference.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace throng::test {
namespace {

using glm::dvec2;
using glm::dvec3;

constexpr double rounding = 2e-5;

template <class Vector>
Vector unit(Vector vector) {
    return glm::length(vector) < 1e-6 ? Vector(0) : glm::normalize(vector);
}

double degreesBetween(dvec3 a, dvec3 b) {
    return std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b)) * 180 / std::numbers::pi;
}

struct Solid {
    std::vector<std::pair<dvec2, dvec2>> edges;
    double top = 0;

    dvec2 closestTo(dvec2 point) const {
        dvec2 best(1e30);
        for (const auto& [a, b] : edges) {
            const dvec2 foot =
                a + (b - a) * std::clamp(glm::dot(point - a, b - a) / glm::dot(b - a, b - a), 0.0, 1.0);
            best = glm::distance(foot, point) < glm::distance(best, point) ? foot : best;
        }
        return best;
    }

    bool contains(dvec2 point) const {
        bool inside = false;
        for (const auto& [a, b] : edges) {
            inside ^= (a.x > point.x) != (b.x > point.x) &&
                      a.y + (point.x - a.x) / (b.x - a.x) * (b.y - a.y) > point.y;
        }
        return inside;
    }

    bool hides(dvec3 eye, dvec3 offset) const {
        return std::any_of(edges.begin(), edges.end(), [&](const auto& edge) {
            const dvec2 along = edge.second - edge.first;
            const dvec2 start = edge.first - dvec2(eye);
            const double determinant = offset.x * along.y - offset.y * along.x;
            const double onSight = (start.x * along.y - start.y * along.x) / determinant;
            const double onEdge = (start.x * offset.y - start.y * offset.x) / determinant;
            return onSight > 0 && onSight < 1 && onEdge >= 0 && onEdge <= 1 &&
                   eye.z + onSight * offset.z < top;
        });
    }
};

// With their eight copies, where the arena wraps.
std::vector<Solid> solidsOf(const Arena& arena) {
    std::vector<Solid> solids;
    const int copies = arena.bounds.edges == Edges::Wrap ? 1 : 0;
    for (const Obstacle& obstacle : arena.obstacles) {
        std::vector<Ring> rings = obstacle.holes;
        rings.push_back(obstacle.polygon);
        for (int row = -copies; row <= copies; ++row) {
            for (int column = -copies; column <= copies; ++column) {
                const dvec2 shift = dvec2(column, row) * dvec2(arena.bounds.size());
                Solid& solid = solids.emplace_back(Solid{.top = arena.bounds.min.z + obstacle.height});
                for (const Ring& ring : rings) {
                    for (std::size_t i = 0; i < ring.size(); ++i) {
                        solid.edges.emplace_back(dvec2(ring[i]) + shift,
                                                 dvec2(ring[(i + 1) % ring.size()]) + shift);
                    }
                }
            }
        }
    }
    return solids;
}

double distanceToSolids(const std::vector<Solid>& solids, const Bounds& bounds, dvec2 point) {
    double least = 1e30;
    if (bounds.edges == Edges::Solid) {
        least = std::min(
            {point.x - bounds.min.x, bounds.max.x - point.x, point.y - bounds.min.y, bounds.max.y - point.y});
    }
    for (const Solid& solid : solids) {
        least =
            std::min(least, glm::distance(point, solid.closestTo(point)) * (solid.contains(point) ? -1 : 1));
    }
    return least;
}

class Observer {
public:
    Observer(const Scenario& scenario, const std::vector<Agent>& agents, const Agent& self)
        : scenario_(scenario), self_(self), own_(scenario.species[self.species].behaviour),
          solids_(solidsOf(scenario.arena)) {
        for (const Agent& agent : agents) {
            if (agent.id != self.id) {
                const dvec3 offset = offsetBetween(scenario.arena.bounds, self.position, agent.position);
                others_.push_back({&agent, offset, glm::length(offset)});
            }
        }
        std::sort(others_.begin(), others_.end(), [](const Other& a, const Other& b) {
            return std::pair(a.distance, a.agent->id) < std::pair(b.distance, b.agent->id);
        });
    }

    ReferenceDecision decide(const std::optional<PlayerState>& player, std::span<const Scent> scents) {
        dvec2 velocities(0);
        dvec2 offsets(0);
        dvec2 pushes(0);
        double kin = 0;
        for (const Other& other : neighbours()) {
            result_.neighbours.push_back(other.agent->id);
            if (other.agent->species == self_.species) {
                velocities += dvec2(other.agent->velocity);
                offsets += dvec2(other.offset);
                ++kin;
            }
            if (isBelow(other.distance, own_.separationDistance)) {
                pushes -= dvec2(other.offset) / (other.distance * other.distance);
            }
        }
        std::sort(result_.neighbours.begin(), result_.neighbours.end());
        const bool atRest = kin == 0 || isBelow(glm::length(velocities) / kin, 0.05);
        result_.directions = {{"alignment", atRest ? dvec2(0) : direction(velocities)},
                              {"cohesion", direction(offsets)},
                              {"separation", direction(pushes)},
                              {"obstacle_avoidance", direction(wallPushes())}};
        std::optional<dvec3> toPlayer;
        if (player) {
            toPlayer = offsetBetween(scenario_.arena.bounds, self_.position, player->position);
        }
        auto& rules = result_.directions;
        rules["chase"] = chase(toPlayer);
        rules["follow_scent"] = followScent(scents);
        rules["follow_leader"] =
            direction(nearest(own_.leaderRadius, [&](const Agent& other) {
                          return scenario_.species[other.species].behaviour.model == Model::Leader;
                      }).value_or(dvec2(0)));
        rules["flee"] = flee();
        const auto prey =
            nearest(own_.huntRadius, [&](const Agent& other) { return has(Attitude::Hunts, other); });
        rules["hunt"] = direction(prey.value_or(dvec2(0)));
        result_.lunging = result_.lunging || prey;

        const dvec2 attraction = unit(offsets) * double{own_.cohesion} + rules["chase"] * double{own_.chase} +
                                 rules["follow_scent"] * double{own_.followScent} +
                                 rules["follow_leader"] * double{own_.followLeader} +
                                 rules["hunt"] * double{own_.hunt};
        result_.blocked =
            isBlocked(attraction) || (toPlayer && scenario_.player->bodyContact &&
                                      isInTheWay(*toPlayer, scenario_.player->radius, attraction));
        return result_;
    }

private:
    struct Other {
        const Agent* agent;
        dvec3 offset;
        double distance;
    };

    bool isBelow(double value, double threshold, double margin = rounding) {
        result_.borderline = result_.borderline || std::abs(value - threshold) < margin;
        return value < threshold;
    }

    // A sum that all but cancels out points wherever rounding sends it.
    dvec2 direction(dvec2 sum) {
        result_.borderline = result_.borderline || (sum != dvec2(0) && glm::length(sum) < 0.02);
        return unit(sum);
    }

    bool isHidden(dvec3 eye, dvec3 offset) const {
        return std::any_of(solids_.begin(), solids_.end(),
                           [&](const Solid& solid) { return solid.hides(eye, offset); });
    }

    bool sees(dvec3 offset, double range, bool wallsBlock) {
        return isBelow(glm::length(offset), range) &&
               (own_.fieldOfView == 360 ||
                isBelow(degreesBetween(self_.heading, offset), own_.fieldOfView / 2, 1e-3)) &&
               !(wallsBlock && isHidden(self_.position, offset));
    }

    bool has(Attitude attitude, const Agent& other) const {
        return std::count(scenario_.relations.begin(), scenario_.relations.end(),
                          Relation{self_.species, attitude, other.species}) > 0;
    }

    template <class Matters>
    std::optional<dvec2> nearest(double range, const Matters& matters) {
        const Other* first = nullptr;
        for (const Other& other : others_) {
            if (matters(*other.agent) && sees(other.offset, range, own_.wallsBlockSight)) {
                if (first != nullptr) {
                    isBelow(first->distance, other.distance);
                    break;
                }
                first = &other;
            }
        }
        return first == nullptr ? std::nullopt : std::optional(dvec2(first->offset));
    }

    dvec2 chase(std::optional<dvec3> toPlayer) {
        result_.lunging = toPlayer && sees(*toPlayer, own_.chaseRadius, true);
        return result_.lunging ? direction(*toPlayer) : dvec2(0);
    }

    dvec2 flee() {
        dvec2 pushes(0);
        for (const Other& other : others_) {
            if (has(Attitude::Flees, *other.agent) &&
                sees(other.offset, own_.fleeRadius, own_.wallsBlockSight)) {
                pushes -= dvec2(other.offset) / (other.distance * other.distance);
            }
        }
        return direction(pushes);
    }

    dvec2 followScent(std::span<const Scent> scents) {
        std::optional<dvec2> way;
        for (const Scent& scent : std::vector(scents.rbegin(), scents.rend())) {
            const dvec3 offset = offsetBetween(scenario_.arena.bounds, self_.position, scent.position);
            if (!isBelow(glm::length(offset), own_.scentRadius)) {
                continue;
            }
            const dvec2 to(offset);
            const dvec2 onward(scent.direction);
            result_.hiddenScents.push_back(
                isHidden({dvec2(self_.position), scenario_.arena.bounds.min.z}, {to, 0}));
            if (way || result_.hiddenScents.back()) {
                continue;
            }
            if (own_.scentSteering == ScentSteering::Aim) {
                way = direction(to + 0.5 * onward);
            } else {
                way = isBelow(0, glm::dot(to, onward)) ? direction(onward + direction(to)) : onward;
            }
        }
        return way.value_or(dvec2(0));
    }

    std::vector<Other> neighbours() {
        std::vector<Other> seen;
        for (const Other& other : others_) {
            if (sees(other.offset, own_.senseRadius, own_.wallsBlockSight)) {
                seen.push_back(other);
            }
        }
        const auto cap = static_cast<std::size_t>(own_.maxNeighbours);
        if (cap > 0 && seen.size() > cap) {
            isBelow(seen[cap - 1].distance, seen[cap].distance);
            seen.resize(cap);
        }
        return seen;
    }

    dvec2 wallPushes() {
        const dvec2 position(self_.position);
        const Bounds& bounds = scenario_.arena.bounds;
        std::vector<dvec2> points;
        if (bounds.edges == Edges::Solid) {
            points = {{bounds.min.x, position.y},
                      {bounds.max.x, position.y},
                      {position.x, bounds.min.y},
                      {position.x, bounds.max.y}};
        }
        for (const Solid& solid : solids_) {
            points.push_back(solid.closestTo(position));
        }
        dvec2 sum(0);
        for (const dvec2 point : points) {
            const double distance = glm::distance(position, point);
            if (isBelow(distance, own_.obstacleDistance) &&
                !isHidden({position, bounds.min.z}, {(point - position) * 0.999, 0})) {
                sum += (position - point) / (distance * distance);
            }
        }
        return sum;
    }

    bool isInTheWay(dvec3 offset, double radius, dvec2 attraction) {
        return own_.bodyContact && attraction != dvec2(0) &&
               isBelow(glm::length(offset), 1.1 * (own_.radius + radius)) &&
               isBelow(degreesBetween({attraction, 0}, offset), 60, 1e-2) &&
               !isHidden(self_.position, offset);
    }

    bool isBlocked(dvec2 attraction) {
        return std::any_of(others_.begin(), others_.end(), [&](const Other& other) {
            const Behaviour& body = scenario_.species[other.agent->species].behaviour;
            return body.bodyContact && isInTheWay(other.offset, body.radius, attraction);
        });
    }

    const Scenario& scenario_;
    const Agent& self_;
    const Behaviour& own_;
    std::vector<Solid> solids_;
    std::vector<Other> others_; // nearest first
    ReferenceDecision result_;
};

void countClusters(const Scenario& scenario, std::vector<Agent> left, Metrics& metrics) {
    while (!left.empty()) {
        std::vector<Agent> cluster{left.back()};
        left.pop_back();
        for (std::size_t next = 0; next < cluster.size(); ++next) {
            const auto linked = std::partition(left.begin(), left.end(), [&](const Agent& other) {
                return glm::length(offsetBetween(scenario.arena.bounds, cluster[next].position,
                                                 other.position)) > scenario.settings.clusterDistance;
            });
            cluster.insert(cluster.end(), linked, left.end());
            left.erase(linked, left.end());
        }
        ++metrics.clusters;
        metrics.largestCluster = std::max<double>(metrics.largestCluster, cluster.size());
    }
}

} // namespace

dvec3 offsetBetween(const Bounds& bounds, dvec3 from, dvec3 to) {
    const dvec3 offset = to - from;
    if (bounds.edges != Edges::Wrap) {
        return offset;
    }
    return {std::remainder(offset.x, bounds.size().x), std::remainder(offset.y, bounds.size().y), offset.z};
}

double distanceToWalls(const Arena& arena, dvec2 point) {
    return distanceToSolids(solidsOf(arena), arena.bounds, point);
}

double leastClearance(const World& world) {
    const Scenario& scenario = world.scenario();
    const std::vector<Solid> solids = solidsOf(scenario.arena);
    double least = 1e30;
    for (const Agent& agent : world.agentsById()) {
        const double clearance = distanceToSolids(solids, scenario.arena.bounds, dvec2(agent.position)) -
                                 scenario.species[agent.species].behaviour.radius;
        least = std::isfinite(agent.position.x + agent.position.y) ? std::min(least, clearance) : -1e30;
    }
    return least;
}

ReferenceDecision referenceDecision(const Scenario& scenario, const std::vector<Agent>& agents,
                                    const Agent& self, const std::optional<PlayerState>& player,
                                    std::span<const Scent> scents) {
    return Observer(scenario, agents, self).decide(player, scents);
}

Metrics referenceMetrics(const Scenario& scenario, const std::vector<Agent>& agents, int species) {
    std::vector<Agent> group;
    std::copy_if(agents.begin(), agents.end(), std::back_inserter(group),
                 [&](const Agent& agent) { return species < 0 || std::cmp_equal(agent.species, species); });
    const auto count = static_cast<double>(group.size());
    dvec3 centroid(0);
    for (const Agent& agent : group) {
        centroid += dvec3(agent.position) / count;
    }
    const double side = scenario.settings.densityCell;
    const auto cellOf = [&](const Agent& agent) {
        return glm::floor((dvec2(agent.position) - dvec2(scenario.arena.bounds.min)) / side);
    };

    Metrics metrics{.agents = count};
    dvec3 headings(0);
    dvec3 momentum(0);
    for (const Agent& agent : group) {
        double neighbours = 0;
        double density = 0;
        double nearest = agents.size() > 1 ? 1e30 : 0;
        for (const Agent& other : agents) {
            density += cellOf(other) == cellOf(agent) ? 1 / (side * side) : 0;
            if (other.id != agent.id) {
                const double distance =
                    glm::length(offsetBetween(scenario.arena.bounds, agent.position, other.position));
                neighbours += distance <= scenario.species[agent.species].behaviour.senseRadius ? 1 : 0;
                nearest = std::min(nearest, distance);
            }
        }
        metrics.neighboursMean += neighbours / count;
        metrics.neighboursMax = std::max(metrics.neighboursMax, neighbours);
        metrics.densityMean += density / count;
        metrics.densityMax = std::max(metrics.densityMax, density);
        metrics.nearestMean += nearest / count;
        metrics.speedMean += glm::length(dvec3(agent.velocity)) / count;
        headings += unit(dvec3(agent.velocity)) / count;
        momentum += glm::cross(unit(dvec3(agent.position) - centroid), unit(dvec3(agent.velocity))) / count;
    }
    metrics.polarisation = glm::length(headings);
    metrics.milling = glm::length(momentum);
    countClusters(scenario, group, metrics);
    return metrics;
}

} // namespace throng::test
