#pragma once

#include "widgets/document/frame.h"
#include "widgets/viewport/agent_shapes.h"
#include "widgets/viewport/orbit_camera.h"
#include "widgets/viewport/view_options.h"

#include <array>

namespace throng::studio {

class AgentColouring;

// One instance of a shape, as the shaders read it.
struct Pose {
    glm::vec3 position;
    glm::vec3 heading;
    glm::vec2 scale; // across, and upward
    glm::vec3 colour;
    float phase;  // of its gait, in radians
    float vigour; // of its gait: 0 at rest, and at most 1
};

// About how many agents in view may get each level of detail. The largest on screen come first.
struct DetailLimits {
    std::size_t figures = 0;
    std::size_t solids = 10'000; // figures, wedges and slivers; the rest are dots
    std::size_t dots = 100'000;  // beyond it, an even share of each numerous species is drawn
};

// Decides which shape each agent in view gets, and how far it is into its stride.
class AgentPoses {
public:
    explicit AgentPoses(DetailLimits limits) : limits_(limits) {}

    void update(const Frame& frame, const ViewOptions& options, const OrbitCamera& camera);
    const std::vector<Pose>& of(Shape shape) const { return poses_[static_cast<std::size_t>(shape)]; }
    const std::vector<Dot>& dots() const { return dots_; }

private:
    struct Look;
    struct InView {
        std::uint32_t index;
        std::uint32_t id;
        std::uint32_t species;
        float pixels; // that its radius spans
    };

    void findInView(const Frame& frame, const std::vector<Look>& looks, const OrbitCamera& camera);
    float sizeToBeat(std::size_t places, float least, bool& crowded) const;
    void makeDots(const Frame& frame, const std::vector<Look>& looks, const AgentColouring& colouring);
    void add(const Look& look, bool detailed, Pose pose, float speed, float pixels, float& phase);

    DetailLimits limits_;
    std::array<std::vector<Pose>, shapeCount> poses_;
    std::vector<Dot> dots_;
    std::vector<InView> inView_;
    std::vector<float> phases_; // by id
    float playerPhase_ = 0;
    double time_ = 0;
    float elapsed_ = 0; // simulated seconds since the frame before
    bool tooManyFigures_ = false;
    bool tooManySolids_ = false;
    bool dotted_ = false;
};

} // namespace throng::studio
