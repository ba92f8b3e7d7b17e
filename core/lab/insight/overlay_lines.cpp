#include "lab/insight/overlay_lines.h"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace throng {
namespace {

constexpr float scentArrowLength = 0.6F;
constexpr float degreesPerChord = 5;

glm::vec3 leftOf(glm::vec3 direction) {
    const glm::vec3 left(-direction.y, direction.x, 0);
    return glm::length(left) > 1e-6F ? glm::normalize(left) : glm::vec3(0, 1, 0);
}

} // namespace

const Behaviour& OverlayLines::behaviourOf(const Agent& agent) const {
    return world_.scenario().species[agent.species].behaviour;
}

double OverlayLines::loadSince(std::size_t strokesBefore) const {
    return static_cast<double>(tracer_.strokeCount() - strokesBefore) / mostStrokes;
}

template <class Wanted, class Draw>
double OverlayLines::explainEach(std::uint64_t oneIn, const Wanted& wanted, const Draw& draw) {
    // Explaining costs more among many neighbours, whether or not lines go to them.
    constexpr double mostNeighbours = 150 * mostExplained;
    const std::size_t before = tracer_.strokeCount();
    double explained = 0;
    double neighbours = 0;
    double load = 0;
    for (const Agent& agent : roster_.agents()) {
        if (agent.id % oneIn == 0 && isInView(agent.position) && wanted(agent)) {
            const Decision decision = world_.explainAt(roster_.indexOf(agent));
            draw(agent, decision);
            ++explained;
            neighbours += static_cast<double>(decision.neighbours.size());
            load = std::max({loadSince(before), explained / mostExplained, neighbours / mostNeighbours});
            if (load > 1) {
                break;
            }
        }
    }
    return load;
}

void OverlayLines::join(const Agent& agent, std::uint32_t otherId, Ink ink, float strength) {
    if (const Agent* other = roster_.find(otherId)) {
        const bool inWater = swims(behaviourOf(agent).model) || swims(behaviourOf(*other).model);
        tracer_.join(agent.position, other->position, inWater ? Draping::Straight : Draping::OverGround, ink,
                     strength);
    }
}

double OverlayLines::senses(std::uint64_t oneIn) {
    return explainEach(
        oneIn, [](const Agent& agent) { return agent.everSteered && agent.ticksSinceSteered == 0; },
        [&](const Agent& agent, const Decision& decision) {
            for (const std::uint32_t id : decision.neighbours) {
                join(agent, id, Ink::Sensed);
            }
        });
}

double OverlayLines::scent(std::uint64_t oneIn) {
    const std::span<const Scent> scents = world_.scents();
    if (scents.empty()) {
        return 0;
    }
    Box trail = Box::around(Point(scents.front().position), 0);
    for (const Scent& scent : scents) {
        trail = trail.joined(Box::around(Point(scent.position), 0));
    }
    const Bounds& bounds = world_.scenario().arena.bounds;
    const auto isNearTrail = [&](const Agent& agent) {
        const float radius = behaviourOf(agent).scentRadius;
        const Point offset = bounds.shortest(Point(agent.position) - (trail.min + trail.max) / 2.0);
        const Point reach = (trail.max - trail.min) / 2.0 + 1.001 * radius;
        return radius > 0 && std::abs(offset.x) <= reach.x && std::abs(offset.y) <= reach.y;
    };
    return explainEach(oneIn, isNearTrail, [&](const Agent& agent, const Decision& decision) {
        // The freshest in sight is the one that it follows. The rest would drown that line.
        constexpr float faint = 0.14F;
        constexpr float missed = 0.5F;
        bool settled = behaviourOf(agent).followScent == 0;
        for (const ScentInRange& scent : decision.scents) {
            const float strength = settled ? faint : scent.hidden ? missed : 1;
            tracer_.line(agent.position, scent.position, Draping::OverGround,
                         scent.hidden ? Ink::ScentHidden : Ink::ScentInSight, strength);
            settled = settled || !scent.hidden;
        }
    });
}

double OverlayLines::closest(std::uint64_t oneIn) {
    return explainEach(
        oneIn, [&](const Agent& agent) { return behaviourOf(agent).model == Model::Fish; },
        [&](const Agent& agent, const Decision& decision) {
            if (decision.closest) {
                join(agent, *decision.closest, Ink::Closest);
            }
        });
}

double OverlayLines::scentArrows(std::uint64_t oneIn) {
    const Scenario& scenario = world_.scenario();
    const std::size_t before = tracer_.strokeCount();
    for (const Scent& scent : world_.scents()) {
        // Scents come at a steady pace, so their ticks may all be odd.
        if (scenario.player && scramble(scent.tick) % oneIn == 0 && isInView(scent.position)) {
            const float age = static_cast<float>(world_.tick() - scent.tick) / scenario.settings.tickRate;
            const float strength = std::clamp(1 - age / scenario.player->scentLifetime, 0.0F, 1.0F);
            const glm::vec3 shaft = glm::vec3(scent.direction, 0) * scentArrowLength;
            const glm::vec3 tip = scent.position + shaft;
            const glm::vec3 spread = leftOf(shaft) * (scentArrowLength / 4);
            for (const glm::vec3 tail :
                 {scent.position, tip - shaft * 0.4F + spread, tip - shaft * 0.4F - spread}) {
                tracer_.line(tail, tip, Draping::OverGround, Ink::ScentArrow, strength);
            }
        }
    }
    return loadSince(before);
}

double OverlayLines::paths(std::uint64_t oneIn) {
    const std::size_t before = tracer_.strokeCount();
    for (const LeaderPath& path : world_.leaderPaths()) {
        const Agent* leader = roster_.find(path.leader);
        if (leader != nullptr && leader->id % oneIn == 0 && loadSince(before) <= 1) {
            glm::vec3 from = leader->position;
            for (const glm::vec3 point : path.points) {
                tracer_.join(from, point, Draping::OnGround, Ink::Path);
                from = point;
            }
        }
    }
    return loadSince(before);
}

void OverlayLines::trails(const Trails& trails) {
    for (const auto& [id, points] : trails.byId()) {
        const Agent* agent = roster_.find(id);
        if (agent == nullptr) {
            continue;
        }
        glm::vec3 newer = agent->position;
        for (std::size_t age = 0; age < points.size(); ++age) {
            const glm::vec3 older = points[points.size() - 1 - age];
            if (older != newer) {
                tracer_.join(older, newer, Draping::Straight, Ink::Trail,
                             1 - static_cast<float>(age) / Trails::mostPoints);
            }
            newer = older;
        }
    }
}

void OverlayLines::inspection(const Inspection& inspection) {
    const auto& [agent, decision] = inspection;
    const glm::vec3 left = leftOf(agent.heading);
    if (const Model model = behaviourOf(agent).model; swims(model)) {
        sector(agent, agent.heading, left, Draping::Straight);
        if (fillsVolume(model)) {
            sector(agent, agent.heading, glm::cross(agent.heading, left), Draping::Straight);
        }
    } else {
        sector(agent, -leftOf(left), left, Draping::OnGround);
    }
    const std::size_t before = tracer_.strokeCount();
    // Many lines are fainter, or they would hide the agent.
    constexpr float mostAtFullStrength = 20;
    const float strength =
        std::sqrt(mostAtFullStrength / std::max<float>(decision.neighbours.size(), mostAtFullStrength));
    for (std::size_t index = 0; index < decision.neighbours.size() && loadSince(before) < 1; ++index) {
        join(agent, decision.neighbours[index], Ink::Neighbour, strength);
    }
}

// The circle of its sense range in one plane, parted into what it sees and what it does not, and the circles
// of any zones within that.
void OverlayLines::sector(const Agent& agent, glm::vec3 ahead, glm::vec3 aside, Draping draping) {
    const Behaviour& behaviour = behaviourOf(agent);
    const Bounds& bounds = world_.scenario().arena.bounds;
    const auto pointAt = [&](float radius, float degrees) {
        // A wider circle would wind round a wrapping arena many times, and take in nobody more.
        radius = bounds.edges == Edges::Wrap ? std::min(radius, glm::length(bounds.size())) : radius;
        const float angle = glm::radians(degrees);
        return agent.position + (ahead * std::cos(angle) + aside * std::sin(angle)) * radius;
    };
    const auto arc = [&](float radius, float start, float sweep, Ink ink) {
        const auto chords = static_cast<int>(std::ceil(sweep / degreesPerChord));
        for (int chord = 0; chord < chords; ++chord) {
            tracer_.line(pointAt(radius, start + sweep * chord / chords),
                         pointAt(radius, start + sweep * (chord + 1) / chords), draping, ink);
        }
    };
    const float rim = behaviour.sightRadius();
    const float half = behaviour.fieldOfView / 2;
    arc(rim, -half, behaviour.fieldOfView, Ink::FieldOfView);
    if (behaviour.fieldOfView < 360) {
        arc(rim, half, 360 - behaviour.fieldOfView, Ink::BlindSide);
        for (const float side : {half, -half}) {
            tracer_.line(pointAt(behaviour.repulsionRadius, side), pointAt(rim, side), draping,
                         Ink::FieldOfView);
        }
    }
    if (behaviour.repulsionRadius > 0) {
        arc(behaviour.repulsionRadius, 0, 360, Ink::FieldOfView);
    }
    if (behaviour.orientationWidth > 0) {
        arc(behaviour.repulsionRadius + behaviour.orientationWidth, -half, behaviour.fieldOfView,
            Ink::FieldOfView);
    }
}

} // namespace throng
