#include "widgets/viewport/agent_layer.h"

#include "widgets/viewport/arena_mesh.h"

namespace throng::studio {
namespace {

QString shaderFor(Shape shape) {
    switch (shape) {
    case Shape::Zombie:
    case Shape::Brute:
    case Shape::Person:
        return "walker.vert";
    case Shape::Fish:
        return "swimmer.vert";
    default:
        return "still.vert";
    }
}

} // namespace

AgentLayer::AgentLayer(Qt3DCore::QEntity* root, DetailLimits limits)
    : poses_(limits), dots_(root, DrawStage::Solids, "dot.vert", "shaded.frag", Primitive::Dots) {
    for (std::size_t index = 0; index < shapeCount; ++index) {
        const auto shape = static_cast<Shape>(index);
        Drawable& drawable =
            drawables_.emplace_back(root, DrawStage::Solids, shaderFor(shape), "shaded.frag");
        drawable.addInstanceAttribute("agentPosition", 3, offsetof(Pose, position), sizeof(Pose));
        drawable.addInstanceAttribute("agentHeading", 3, offsetof(Pose, heading), sizeof(Pose));
        drawable.addInstanceAttribute("agentScale", 2, offsetof(Pose, scale), sizeof(Pose));
        drawable.addInstanceAttribute("agentColour", 3, offsetof(Pose, colour), sizeof(Pose));
        drawable.addInstanceAttribute("agentGait", 2, offsetof(Pose, phase), sizeof(Pose));
        drawable.setInstances({}, 0);
        drawable.setMesh(meshOf(shape));
        drawable.setUniform("sun", QVector3D(sunDirection.x, sunDirection.y, sunDirection.z));
        drawable.setUniform("shamble", shape == Shape::Person ? 0.0F : 1.0F);
    }
}

void AgentLayer::show(const Frame& frame, const ViewOptions& options, const OrbitCamera& camera,
                      double pixelRatio) {
    poses_.update(frame, options, camera);
    dots_.setDots(poses_.dots());
    dots_.setUniform("worldToClip", camera.viewProjection());
    dots_.setUniform("pixelRatio", static_cast<float>(pixelRatio));
    for (std::size_t index = 0; index < shapeCount; ++index) {
        const std::vector<Pose>& poses = poses_.of(static_cast<Shape>(index));
        drawables_[index].setInstances(QByteArray(reinterpret_cast<const char*>(poses.data()),
                                                  static_cast<qsizetype>(poses.size() * sizeof(Pose))),
                                       static_cast<int>(poses.size()));
        drawables_[index].setUniform("worldToClip", camera.viewProjection());
    }
}

} // namespace throng::studio
