#include "widgets/play/aim.h"

#include <QLineF>

namespace throng::studio {
namespace {

std::optional<glm::vec3> agentUnder(const Frame& frame, const OrbitCamera& camera, QPointF pointer) {
    const QMatrix4x4 worldToClip = camera.viewProjection();
    const QSizeF half = camera.size() / 2;
    std::optional<glm::vec3> nearest;
    double reach = 14; // pixels
    for (const Agent& agent : frame.agents) {
        const glm::vec3 middle = middleOf(agent, frame);
        const QVector3D clip = worldToClip.map(toQt(middle));
        const double distance =
            QLineF({(1 + clip.x()) * half.width(), (1 - clip.y()) * half.height()}, pointer).length();
        if (distance < reach && std::abs(clip.z()) < 1) {
            reach = distance;
            nearest = middle;
        }
    }
    return nearest;
}

} // namespace

glm::vec3 eyesOf(const Frame& frame) {
    return frame.player->position + glm::vec3(0, 0, frame.scenario->player->eyeHeight);
}

glm::vec3 middleOf(const Agent& agent, const Frame& frame) {
    const Behaviour& behaviour = frame.scenario->species[agent.species].behaviour;
    return agent.position + glm::vec3(0, 0, swims(behaviour.model) ? 0 : behaviour.bodyHeight() / 2);
}

std::optional<glm::vec3> wayToSchool(const Frame& frame) {
    glm::dvec3 sum{};
    std::size_t swimmers = 0;
    for (const Agent& agent : frame.agents) {
        if (swims(frame.scenario->species[agent.species].behaviour.model)) {
            sum += glm::dvec3(agent.position);
            ++swimmers;
        }
    }
    if (2 * swimmers <= frame.agents.size()) {
        return std::nullopt;
    }
    return glm::vec3(sum / static_cast<double>(swimmers)) - eyesOf(frame);
}

std::optional<glm::vec3> aimAtPointer(const Frame& frame, const Ground& ground, const OrbitCamera& camera,
                                      QPointF pointer) {
    std::optional<glm::vec3> target = agentUnder(frame, camera, pointer);
    if (const std::optional<Ray> ray = camera.rayAt(pointer); ray && !target) {
        if (const std::optional<glm::vec3> below =
                Picker(*frame.scenario, ground, camera).groundAt(pointer)) {
            const float height = below->z + frame.scenario->player->eyeHeight;
            // The pointer is taken to lie at the height of the figures' middles, as the eye judges it.
            target = glm::vec3(ray->at((below->z + height) / 2), height);
        }
    }
    if (!target || *target == eyesOf(frame)) {
        return std::nullopt;
    }
    return glm::normalize(*target - eyesOf(frame));
}

} // namespace throng::studio
