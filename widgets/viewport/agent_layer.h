#pragma once

#include "widgets/viewport/agent_poses.h"
#include "widgets/viewport/drawable.h"

namespace throng::studio {

// The agents in view and the player, in one draw call for each shape in use and one for all dots.
class AgentLayer {
public:
    AgentLayer(Qt3DCore::QEntity* root, DetailLimits limits);

    void show(const Frame& frame, const ViewOptions& options, const OrbitCamera& camera, double pixelRatio);

private:
    AgentPoses poses_;
    std::vector<Drawable> drawables_; // by shape
    Drawable dots_;
};

} // namespace throng::studio
