#pragma once

#include "widgets/document/frame.h"
#include "widgets/viewport/drawable.h"
#include "widgets/viewport/orbit_camera.h"
#include "widgets/viewport/view_options.h"

namespace throng::studio {

// The agents in view, as instances of one shape in one draw call.
class AgentLayer {
public:
    // With more than `mostDetailedAgents` in view, it draws the cheap shape however near they are.
    AgentLayer(Qt3DCore::QEntity* root, int mostDetailedAgents);

    void show(const Frame& frame, ColourBy colourBy, const OrbitCamera& camera);

private:
    void chooseShape(int agentsInView, float bodyPixels);

    Drawable drawable_;
    int mostDetailedAgents_;
    bool detailed_ = false;
};

} // namespace throng::studio
