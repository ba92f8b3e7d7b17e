#pragma once

#include "sim/world.h"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

// An independent answer for Vicsek's and Couzin's models.
namespace throng::test::particles {

using Vector = glm::dvec3;

inline Vector unit(Vector vector) {
    return glm::length(vector) < 1e-6 ? Vector(0) : glm::normalize(vector);
}

inline double degreesBetween(Vector a, Vector b) {
    return glm::degrees(std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b)));
}

// The equations of the manual by brute force, in doubles, with no noise and nothing in the way.
class PlainStep {
public:
    PlainStep(const Scenario& scenario, const std::vector<Agent>& agents, const Agent& agent)
        : scenario_(scenario), agents_(agents), agent_(agent),
          behaviour_(scenario.species[agent.species].behaviour) {
        const Vector sum = behaviour_.model == Model::Vicsek ? vicsekSum() : couzinSum();
        borderline = borderline || (sum != Vector(0) && glm::length(sum) < 0.05);
        wish = sum == Vector(0) ? Vector(agent.heading) : unit(sum);
        heading = behaviour_.model == Model::Vicsek ? wish : turned();
        velocity = heading * double{behaviour_.speed};
        step = (behaviour_.model == Model::Vicsek ? Vector(agent.heading) : heading) *
               (double{behaviour_.speed} / scenario.settings.tickRate);
    }

    Vector wish{};
    Vector heading{};
    Vector velocity{};
    Vector step{};
    std::vector<std::uint32_t> neighbours;
    bool borderline = false; // rounding could decide otherwise

private:
    Vector offsetTo(const Agent& other) {
        Vector offset = Vector(other.position) - Vector(agent_.position);
        const Bounds& bounds = scenario_.arena.bounds;
        for (int axis = 0; axis < 2 && bounds.edges == Edges::Wrap; ++axis) {
            const double period = bounds.size()[axis];
            offset[axis] -= period * std::round(offset[axis] / period);
            borderline = borderline || std::abs(offset[axis]) > period / 2 - 1e-5;
        }
        return offset;
    }

    bool isAtMost(double value, double limit) {
        borderline = borderline || std::abs(value - limit) < 1e-5 * (1 + limit);
        return value <= limit;
    }

    bool sees(const Agent& other, double radius) {
        const Vector offset = offsetTo(other);
        return other.id != agent_.id && isAtMost(glm::length(offset), radius) &&
               (behaviour_.fieldOfView == 360 ||
                isAtMost(degreesBetween(agent_.heading, offset), behaviour_.fieldOfView / 2));
    }

    // Away from the nearest that it flees, or else toward the nearest that it hunts.
    Vector urge() {
        for (const Attitude attitude : {Attitude::Flees, Attitude::Hunts}) {
            const bool flees = attitude == Attitude::Flees;
            Vector nearest(0);
            for (const Agent& other : agents_) {
                const Relation relation{agent_.species, attitude, other.species};
                if (std::ranges::count(scenario_.relations, relation) > 0 &&
                    sees(other, flees ? behaviour_.fleeRadius : behaviour_.huntRadius) &&
                    (nearest == Vector(0) || isAtMost(glm::length(offsetTo(other)), glm::length(nearest)))) {
                    nearest = offsetTo(other);
                }
            }
            if (nearest != Vector(0)) {
                return nearest * (flees ? -1.0 : 1.0);
            }
        }
        return Vector(0);
    }

    Vector vicsekSum() {
        Vector sum = agent_.heading;
        for (const Agent& other : agents_) {
            if (sees(other, behaviour_.senseRadius)) {
                neighbours.push_back(other.id);
                sum += other.species == agent_.species ? other.heading : glm::vec3(0);
            }
        }
        const Vector flat = urge() * Vector(1, 1, 0);
        return flat != Vector(0) ? flat : sum;
    }

    Vector couzinSum() {
        const double middle = double{behaviour_.repulsionRadius} + behaviour_.orientationWidth;
        Vector repulsion(0);
        Vector social(0);
        bool repelled = false;
        bool oriented = false;
        for (const Agent& other : agents_) {
            const Vector offset = offsetTo(other);
            if (other.id != agent_.id && isAtMost(glm::length(offset), behaviour_.repulsionRadius)) {
                repulsion -= unit(offset);
                repelled = true;
            } else if (!sees(other, middle + behaviour_.attractionWidth)) {
                continue;
            } else if (other.species == agent_.species) {
                const bool orients = isAtMost(glm::length(offset), middle);
                social += orients ? Vector(other.heading) : unit(offset);
                oriented = oriented || orients;
            }
            neighbours.push_back(other.id);
        }
        const Vector urgent = urge();
        return repelled              ? repulsion
               : urgent != Vector(0) ? urgent
                                     : social + (oriented ? Vector(agent_.heading) : Vector(0));
    }

    Vector turned() {
        const Vector before = agent_.heading;
        const double most = double{behaviour_.turnRate} / scenario_.settings.tickRate;
        borderline = borderline || degreesBetween(before, wish) > 178;
        if (degreesBetween(before, wish) <= most) {
            return wish;
        }
        return before * std::cos(glm::radians(most)) +
               unit(wish - before * glm::dot(before, wish)) * std::sin(glm::radians(most));
    }

    const Scenario& scenario_;
    const std::vector<Agent>& agents_;
    const Agent& agent_;
    const Behaviour& behaviour_;
};

} // namespace throng::test::particles
