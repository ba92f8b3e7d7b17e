#pragma once

#include "widgets/viewport/agent_layer.h"
#include "widgets/viewport/arena_layer.h"
#include "widgets/viewport/graphics.h"
#include "widgets/viewport/play_layer.h"
#include "widgets/viewport/stroke_layer.h"
#include "widgets/viewport/view.h"

namespace throng::studio {

class Renderer;

// The layers that show a frame, in a window or off the screen. The editor's marks are no part of it.
class Scene {
public:
    Scene(Renderer& renderer, const Graphics& graphics);

    void show(const Frame& frame, const View& view, qreal pixelRatio);

private:
    void showGround(const Frame& frame, const ViewOptions& options);

    Renderer& renderer_;
    ArenaLayer arena_;
    AgentLayer agents_;
    StrokeLayer strokes_;
    PlayLayer play_;
    std::shared_ptr<const Scenario> shownScenario_;
    std::pair<std::shared_ptr<const Patchwork>, float> shownHeat_; // with the least top of its scale
};

// With these options, a colour means the same in both frames.
ViewOptions withSharedScales(ViewOptions options, const Frame& one, const Frame& other);

} // namespace throng::studio
