#include "widgets/viewport/agent_layer.h"

#include "widgets/viewport/agent_shapes.h"
#include "widgets/viewport/arena_mesh.h"
#include "widgets/viewport/colouring.h"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>

namespace throng::studio {
namespace {

struct Instance {
    glm::vec3 position;
    float radius;
    glm::vec2 heading;
    glm::vec3 colour;
};

// A distant agent is drawn larger than life rather than lost between pixels.
constexpr float leastRadiusPixels = 1.3F;
constexpr float detailedRadiusPixels = 6;

glm::vec2 facingOf(const Agent& agent) {
    const glm::vec2 level(agent.heading);
    const float length = glm::length(level);
    return length > 0 ? level / length : glm::vec2(1, 0);
}

} // namespace

AgentLayer::AgentLayer(Qt3DCore::QEntity* root, int mostDetailedAgents)
    : drawable_(root, Stage::Solids, "agent.vert", "shaded.frag"), mostDetailedAgents_(mostDetailedAgents) {
    drawable_.addInstanceAttribute("agentPosition", 3, offsetof(Instance, position), sizeof(Instance));
    drawable_.addInstanceAttribute("agentRadius", 1, offsetof(Instance, radius), sizeof(Instance));
    drawable_.addInstanceAttribute("agentHeading", 2, offsetof(Instance, heading), sizeof(Instance));
    drawable_.addInstanceAttribute("agentColour", 3, offsetof(Instance, colour), sizeof(Instance));
    drawable_.setInstances({}, 0);
    drawable_.setMesh(dartShape());
    drawable_.setUniform("sun", QVector3D(sunDirection.x, sunDirection.y, sunDirection.z));
}

void AgentLayer::show(const Frame& frame, ColourBy colourBy, const OrbitCamera& camera) {
    const QMatrix4x4 viewProjection = camera.viewProjection();
    const glm::mat4 worldToClip = glm::make_mat4(viewProjection.constData());
    const float clipUnitsPerMetre =
        std::max(viewProjection.row(0).toVector3D().length(), viewProjection.row(1).toVector3D().length());
    const float leastRadiusPerMetre = leastRadiusPixels * camera.pixelAngle();
    const AgentColouring colouring(frame, colourBy);

    std::vector<Instance> instances;
    instances.reserve(frame.agents.size());
    float smallestRadius = std::numeric_limits<float>::max();
    for (std::size_t index = 0; index < frame.agents.size(); ++index) {
        const Agent& agent = frame.agents[index];
        const float radius = frame.scenario->species[agent.species].behaviour.radius;
        const glm::vec4 clip = worldToClip * glm::vec4(agent.position, 1);
        if (std::max(std::abs(clip.x), std::abs(clip.y)) >
            clip.w + radius * agentHeight * clipUnitsPerMetre) {
            continue;
        }
        const QRgb colour = colouring.colourOf(index);
        instances.push_back({agent.position, std::max(radius, leastRadiusPerMetre * clip.w), facingOf(agent),
                             glm::vec3(qRed(colour), qGreen(colour), qBlue(colour)) / 255.0F});
        smallestRadius = std::min(smallestRadius, radius);
    }

    const auto count = static_cast<int>(instances.size());
    if (count > 0) {
        chooseShape(count, smallestRadius / camera.metresPerPixel());
    }
    drawable_.setInstances(QByteArray(reinterpret_cast<const char*>(instances.data()),
                                      static_cast<qsizetype>(instances.size() * sizeof(Instance))),
                           count);
    drawable_.setUniform("worldToClip", viewProjection);
    // A dart lies level, so a slope would bury half of it.
    drawable_.setUniform("lift", detailed_ || frame.scenario->arena.isFlat() ? 0.0F : 0.9F);
}

void AgentLayer::chooseShape(int agentsInView, float bodyPixels) {
    // The slack stops the shape from flickering while agents walk in and out of view.
    const int allowed = detailed_ ? mostDetailedAgents_ + mostDetailedAgents_ / 4 : mostDetailedAgents_;
    const bool detailed = bodyPixels >= detailedRadiusPixels && agentsInView <= allowed;
    if (detailed != detailed_) {
        detailed_ = detailed;
        drawable_.setMesh(detailed ? figureShape() : dartShape());
    }
}

} // namespace throng::studio
