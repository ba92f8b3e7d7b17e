#pragma once

#include "widgets/document/frame.h"
#include "widgets/viewport/agent_shapes.h"
#include "widgets/viewport/orbit_camera.h"
#include "widgets/viewport/view_options.h"

#include <array>

namespace throng::studio {

// One instance of a shape, as the shaders read it.
struct Pose {
    glm::vec3 position;
    glm::vec3 heading;
    glm::vec2 scale; // across, and upward
    glm::vec3 colour;
    float phase;  // of its gait, in radians
    float vigour; // of its gait: 0 at rest, and at most 1
};

// Decides which shape each agent in view gets, and how far it is into its stride.
class AgentPoses {
public:
    // No more than about `mostDetailed` get a full figure: those that are largest on screen.
    explicit AgentPoses(std::size_t mostDetailed) : mostDetailed_(mostDetailed) {}

    void update(const Frame& frame, const ViewOptions& options, const OrbitCamera& camera);
    const std::vector<Pose>& of(Shape shape) const { return poses_[static_cast<std::size_t>(shape)]; }

private:
    struct Look;
    struct InView {
        std::uint32_t index;
        float pixels; // that its radius spans
    };

    void findInView(const Frame& frame, const std::vector<Look>& looks, const OrbitCamera& camera);
    float leastDetailedPixels();
    void add(const Look& look, bool detailed, Pose pose, float speed, float pixels, float& phase);

    std::size_t mostDetailed_;
    std::array<std::vector<Pose>, shapeCount> poses_;
    std::vector<InView> inView_;
    std::vector<float> phases_; // by id
    float playerPhase_ = 0;
    double time_ = 0;
    float elapsed_ = 0; // simulated seconds since the frame before
    bool crowded_ = false;
};

} // namespace throng::studio
