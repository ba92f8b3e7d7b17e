#include "widgets/viewport/viewport.h"

#include "widgets/viewport/run_heat.h"
#include "widgets/viewport/scene_window.h"
#include "widgets/viewport/tank.h"

#include <QVBoxLayout>

#include <utility>

namespace throng::studio {

constexpr DetailLimits detailInSoftware{.figures = 1'500, .solids = 10'000, .dots = 100'000};
constexpr DetailLimits detailOnGpu{.figures = 100'000, .solids = 200'000, .dots = 1'000'000};

Viewport::Viewport(const Graphics& graphics)
    : window_(new SceneWindow(graphics)), arena_(window_->root()),
      agents_(window_->root(), graphics.software ? detailInSoftware : detailOnGpu), strokes_(window_->root()),
      overlay_(window_->root()), playLayer_(window_->root()) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(createWindowContainer(window_));
    setMinimumSize(320, 200);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);

    window_->installEventFilter(&controls_);
    connect(&controls_, &CameraControls::moved, this, &Viewport::cameraMoved);
    connect(this, &Viewport::cameraMoved, window_, &SceneWindow::requestPicture);
    connect(window_, &SceneWindow::aboutToDraw, this, &Viewport::updateScene);
}

void Viewport::showFrame(FramePtr frame) {
    frame_ = std::move(frame);
    window_->requestPicture();
}

void Viewport::setOptions(const ViewOptions& options) {
    options_ = options;
    window_->requestPicture();
}

void Viewport::tintGroundSteeperThan(float degrees) {
    arena_.tintSteeperThan(degrees);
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
        playLayer_.hide();
        emit cameraMoved();
    }
    refreshOverlay();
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
        arena_.showArena(shownScenario_->arena);
    }
    options_.firstPerson = camera_.isFirstPerson();
    window_->setNightAir(options_.firstPerson);
    updateGround();
    arena_.setCamera(camera_);
    agents_.show(*frame_, options_, camera_, devicePixelRatioF());
    strokes_.show(*frame_, camera_.viewProjection(), camera_.size());
    updateOverlay();
    ++picturesDrawn_;
    if (std::exchange(shownView_, camera_.viewProjection()) != camera_.viewProjection()) {
        emit viewChanged();
    }
}

void Viewport::updateGround() {
    const Insight nothing;
    const Insight& insight = frame_->insight ? *frame_->insight : nothing;
    arena_.showCells(insight.grid ? *insight.grid : Patchwork());
    if (options_.firstPerson) {
        shownHeat_.reset();
        arena_.hideHeat();
        return;
    }
    const bool heatIsNew = std::exchange(shownHeat_, insight.heat) != insight.heat;
    if (insight.heat) {
        if (heatIsNew) {
            arena_.showHeat(heatMapOf(*insight.heat, insight.heatKind));
        }
    } else if (options_.heatMap) {
        arena_.showHeat(heatMapOf(frame_->density));
    } else {
        arena_.hideHeat();
    }
}

void Viewport::updateOverlay() {
    if (play_) {
        overlay_.show(play_->overlay, camera_.size(), devicePixelRatioF());
        playLayer_.show(play_->hud, camera_, devicePixelRatioF());
    } else if (overlaySource_ && overlayView_ != camera_.viewProjection()) {
        overlayView_ = camera_.viewProjection();
        overlay_.show(overlaySource_(), camera_.size(), devicePixelRatioF());
    }
}

} // namespace throng::studio
