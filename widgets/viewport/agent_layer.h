#pragma once

#include "widgets/viewport/agent_poses.h"
#include "widgets/viewport/drawable.h"

namespace throng::studio {

// The agents in view and the player, as instances: one draw call for each shape in use.
class AgentLayer {
public:
    // With more than `mostDetailedAgents` in view, the rest get a cheap shape however near they are.
    AgentLayer(Qt3DCore::QEntity* root, int mostDetailedAgents);

    void show(const Frame& frame, const ViewOptions& options, const OrbitCamera& camera);

private:
    AgentPoses poses_;
    std::vector<Drawable> drawables_; // by shape
};

} // namespace throng::studio
