#pragma once

#include "widgets/document/frame.h"
#include "widgets/viewport/camera_controls.h"
#include "widgets/viewport/overlay_layer.h"
#include "widgets/viewport/scene.h"
#include "widgets/viewport/travelling.h"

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
    // The frame that a LinkedView shows beside it, or null. The two share their colour scales.
    void compareWith(FramePtr other);
    void setOptions(const ViewOptions& options);
    void tintGroundSteeperThan(float degrees); // at 90°, none is
    void frameArena(const Bounds& bounds, OrbitCamera::Angle angle);
    void closeIn(QVector3D centre, float radius);
    void centreOn(QVector3D point);
    void setAngle(OrbitCamera::Angle angle);
    void moveCamera(const std::function<void(OrbitCamera&)>& move) {
        move(camera_);
        emit cameraMoved();
    }
    void setLevelSource(CameraControls::LevelSource source) { controls_.setLevelSource(std::move(source)); }

    // The source is asked just before a picture, if the camera has moved or refreshOverlay() was called.
    void setOverlaySource(std::function<Overlay()> source);
    void refreshOverlay();

    // With none, the camera goes back to where it was before the first.
    void showPlay(std::optional<PlayView> view);

    const OrbitCamera& camera() const { return camera_; }
    const Graphics& graphics() const { return graphics_; }
    const FramePtr& frame() const { return frame_; }
    const FramePtr& otherFrame() const { return otherFrame_; }
    View view() const;
    // The mouse in that window then moves this camera.
    void shareControlsWith(QWindow& window);
    // The native window, which gets the mouse and holds the picture.
    QWindow* surface() const;
    std::uint64_t picturesDrawn() const { return picturesDrawn_; }

signals:
    void cameraMoved();
    void viewChanged(); // a picture shows another part of the world, for whatever reason
    void aboutToShow(const View& view);

private:
    void updateScene();
    void updateOverlay();

    Graphics graphics_;
    SceneWindow* window_;
    Scene scene_;
    OverlayLayer overlay_;
    std::optional<PlayView> play_;
    OrbitCamera cameraBeforePlay_;
    std::function<Overlay()> overlaySource_;
    std::optional<QMatrix4x4> overlayView_; // that the overlay was made for; empty when it is out of date
    OrbitCamera camera_;
    CameraControls controls_{camera_};
    FramePtr frame_;
    FramePtr otherFrame_;
    Glide glide_;
    std::shared_ptr<const Scenario> shownScenario_;
    QMatrix4x4 shownView_;
    ViewOptions options_;
    std::uint64_t picturesDrawn_ = 0;
};

} // namespace throng::studio
