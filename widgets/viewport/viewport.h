#pragma once

#include "widgets/document/frame.h"
#include "widgets/viewport/agent_layer.h"
#include "widgets/viewport/arena_layer.h"
#include "widgets/viewport/camera_controls.h"
#include "widgets/viewport/graphics.h"
#include "widgets/viewport/orbit_camera.h"
#include "widgets/viewport/overlay_layer.h"
#include "widgets/viewport/play_layer.h"
#include "widgets/viewport/stroke_layer.h"
#include "widgets/viewport/view_options.h"

#include <QWidget>

#include <functional>

namespace throng::studio {

class SceneWindow;

// Draws frames in 3D. It reads them and changes nothing.
class Viewport : public QWidget {
    Q_OBJECT

public:
    explicit Viewport(const Graphics& graphics);

    void showFrame(FramePtr frame);
    void setOptions(const ViewOptions& options);
    void tintGroundSteeperThan(float degrees); // at 90°, none is
    void frameArena(const Bounds& bounds, OrbitCamera::Angle angle);
    void closeIn(QVector3D centre, float radius);
    void centreOn(QVector3D point);
    void setAngle(OrbitCamera::Angle angle);
    void setLevelSource(CameraControls::LevelSource source) { controls_.setLevelSource(std::move(source)); }

    // The source is asked just before a picture, if the camera has moved or refreshOverlay() was called.
    void setOverlaySource(std::function<Overlay()> source);
    void refreshOverlay();

    // With none, the camera goes back to where it was before the first.
    void showPlay(std::optional<PlayView> view);

    const OrbitCamera& camera() const { return camera_; }
    // The native window, which gets the mouse and holds the picture.
    QWindow* surface() const;
    std::uint64_t picturesDrawn() const { return picturesDrawn_; }

signals:
    void cameraMoved();
    void viewChanged(); // a picture shows another part of the world, for whatever reason

private:
    void updateScene();
    void updateGround();
    void updateOverlay();

    SceneWindow* window_;
    ArenaLayer arena_;
    AgentLayer agents_;
    StrokeLayer strokes_;
    OverlayLayer overlay_;
    PlayLayer playLayer_;
    std::optional<PlayView> play_;
    OrbitCamera cameraBeforePlay_;
    std::function<Overlay()> overlaySource_;
    std::optional<QMatrix4x4> overlayView_; // that the overlay was made for; empty when it is out of date
    OrbitCamera camera_;
    CameraControls controls_{camera_};
    FramePtr frame_;
    std::shared_ptr<const Scenario> shownScenario_;
    std::shared_ptr<const Patchwork> shownHeat_;
    QMatrix4x4 shownView_;
    ViewOptions options_;
    std::uint64_t picturesDrawn_ = 0;
};

} // namespace throng::studio
