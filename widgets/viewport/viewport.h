#pragma once

#include "widgets/document/frame.h"
#include "widgets/viewport/agent_layer.h"
#include "widgets/viewport/arena_layer.h"
#include "widgets/viewport/camera_controls.h"
#include "widgets/viewport/graphics.h"
#include "widgets/viewport/orbit_camera.h"
#include "widgets/viewport/view_options.h"

#include <QWidget>

namespace throng::studio {

class SceneWindow;

// Draws frames in 3D. It reads them and changes nothing.
class Viewport : public QWidget {
    Q_OBJECT

public:
    explicit Viewport(const Graphics& graphics);

    void showFrame(FramePtr frame);
    void setOptions(const ViewOptions& options);
    void frameArena(const Bounds& bounds, OrbitCamera::Angle angle);

    const OrbitCamera& camera() const { return camera_; }
    // The native window, which gets the mouse and holds the picture.
    QWindow* surface() const;
    std::uint64_t picturesDrawn() const { return picturesDrawn_; }

private:
    void updateScene();

    SceneWindow* window_;
    ArenaLayer arena_;
    AgentLayer agents_;
    OrbitCamera camera_;
    CameraControls controls_{camera_};
    FramePtr frame_;
    std::shared_ptr<const Scenario> shownScenario_;
    ViewOptions options_;
    std::uint64_t picturesDrawn_ = 0;
};

} // namespace throng::studio
