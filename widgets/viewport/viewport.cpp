#include "widgets/viewport/viewport.h"

#include "widgets/viewport/scene_window.h"
#include "widgets/viewport/tank.h"

#include <QVBoxLayout>

#include <utility>

namespace throng::studio {

Viewport::Viewport(const Graphics& graphics)
    : graphics_(graphics), window_(new SceneWindow(graphics)), scene_(window_->renderer(), graphics),
      overlay_(window_->renderer().root()) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(createWindowContainer(window_));
    setMinimumSize(320, 200);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);

    shareControlsWith(*window_);
    connect(&controls_, &CameraControls::moved, this, &Viewport::cameraMoved);
    connect(this, &Viewport::cameraMoved, window_, &SceneWindow::requestPicture);
    connect(window_, &SceneWindow::aboutToDraw, this, &Viewport::updateScene);
}

void Viewport::showFrame(FramePtr frame) {
    frame_ = std::move(frame);
    glide_.note(frame_, Glide::Clock::now());
    window_->requestPicture();
}

void Viewport::compareWith(FramePtr other) {
    otherFrame_ = std::move(other);
    window_->requestPicture();
}

void Viewport::setOptions(const ViewOptions& options) {
    options_.colourBy = options.colourBy;
    options_.heatMap = options.heatMap;
    window_->requestPicture();
}

void Viewport::tintGroundSteeperThan(float degrees) {
    options_.steepestSlope = degrees;
    window_->requestPicture();
}

void Viewport::frameArena(const Bounds& bounds, OrbitCamera::Angle angle) {
    camera_.frame(bounds, angle);
    emit cameraMoved();
}

void Viewport::closeIn(QVector3D centre, float radius) {
    camera_.closeIn(centre, radius);
    emit cameraMoved();
}

void Viewport::centreOn(QVector3D point) {
    (play_ ? cameraBeforePlay_ : camera_).centreOn(point);
    emit cameraMoved();
}

void Viewport::setAngle(OrbitCamera::Angle angle) {
    camera_.setAngle(angle);
    emit cameraMoved();
}

void Viewport::setOverlaySource(std::function<Overlay()> source) {
    overlaySource_ = std::move(source);
    refreshOverlay();
}

void Viewport::refreshOverlay() {
    overlayView_.reset();
    window_->requestPicture();
}

void Viewport::showPlay(std::optional<PlayView> view) {
    const bool wasPlaying = std::exchange(play_, std::move(view)).has_value();
    if (play_ && !wasPlaying) {
        cameraBeforePlay_ = camera_;
    }
    if (play_) {
        camera_ = play_->camera;
    } else if (wasPlaying) {
        camera_ = cameraBeforePlay_;
        shownScenario_.reset(); // the camera has missed any edit since
        emit cameraMoved();
    }
    refreshOverlay();
}

View Viewport::view() const {
    return {camera_, frame_ && otherFrame_ ? withSharedScales(options_, *frame_, *otherFrame_) : options_,
            play_ ? play_->hud : Hud()};
}

void Viewport::shareControlsWith(QWindow& window) {
    window.installEventFilter(&controls_);
}

QWindow* Viewport::surface() const {
    return window_;
}

void Viewport::updateScene() {
    camera_.resize(window_->size());
    if (!frame_) {
        return;
    }
    if (std::exchange(shownScenario_, frame_->scenario) != frame_->scenario) {
        camera_.setBounds(shownScenario_->arena.bounds);
        camera_.setTank(isTank(*shownScenario_));
    }
    // A game's camera and a second view go by whole ticks.
    const std::optional<Frame> between =
        play_ || otherFrame_ ? std::nullopt : glide_.frameAt(Glide::Clock::now());
    const Frame& frame = between ? *between : *frame_;
    if (between) {
        QMetaObject::invokeMethod(window_, &SceneWindow::requestPicture, Qt::QueuedConnection);
    }
    if (!play_) {
        followParticles(camera_, frame);
    }
    const View shown = view();
    emit aboutToShow(shown);
    scene_.show(frame, shown, devicePixelRatioF());
    updateOverlay();
    ++picturesDrawn_;
    if (std::exchange(shownView_, camera_.viewProjection()) != camera_.viewProjection()) {
        emit viewChanged();
    }
}

void Viewport::updateOverlay() {
    if (play_) {
        overlay_.show(play_->overlay, camera_.size(), devicePixelRatioF());
    } else if (overlaySource_ && overlayView_ != camera_.viewProjection()) {
        overlayView_ = camera_.viewProjection();
        overlay_.show(overlaySource_(), camera_.size(), devicePixelRatioF());
    }
}

} // namespace throng::studio
