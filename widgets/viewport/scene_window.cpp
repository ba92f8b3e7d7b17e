#include "widgets/viewport/scene_window.h"

#include "widgets/document/load_limits.h"
#include "widgets/theme/colours.h"
#include "widgets/viewport/drawable.h"

#include <Qt3DCore/QAspectEngine>
#include <Qt3DCore/QCoreAspect>
#include <Qt3DCore/QEntity>
#include <Qt3DRender/QClearBuffers>
#include <Qt3DRender/QParameter>
#include <Qt3DRender/QRenderAspect>
#include <Qt3DRender/QRenderPassFilter>
#include <Qt3DRender/QRenderSettings>
#include <Qt3DRender/QRenderSurfaceSelector>
#include <Qt3DRender/QViewport>

#include <utility>

namespace throng::studio {
namespace {

using namespace Qt3DRender;
using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

// Qt 3D loads a new shader or texture in one pass and uses it in a later one, so the last picture of a
// series is drawn again.
constexpr int passesToSettle = 3;
constexpr auto settlingGap = 50ms;

// It has no frustum culling, which would judge all instances by the one mesh at the origin.
QFrameGraphNode* newFrameGraph(QWindow* surface, QParameter* nightAir) {
    auto* selector = new QRenderSurfaceSelector;
    selector->setSurface(surface);
    auto* viewport = new QViewport(selector);

    auto* clear = new QClearBuffers(viewport);
    clear->setBuffers(QClearBuffers::ColorDepthBuffer);
    clear->setClearColor(colours::canvas);
    (new QRenderPassFilter(clear))->addMatch(newFilterKey(Stage::Sky));
    for (const Stage stage : {Stage::Ground, Stage::Solids, Stage::Strokes, Stage::Overlay}) {
        auto* filter = new QRenderPassFilter(viewport);
        filter->addMatch(newFilterKey(stage));
        filter->addParameter(nightAir);
    }
    return selector;
}

} // namespace

SceneWindow::SceneWindow(const Graphics& graphics)
    : engine_(std::make_unique<Qt3DCore::QAspectEngine>()), root_(new Qt3DCore::QEntity),
      nightAir_(new QParameter("nightAir", 0.0F)) {
    // The shaders are GLSL, which the default RHI renderer skips without a word.
    qputenv("QT3D_RENDERER", "opengl");
    // Qt 3D makes its context in the default format, which must match the window's.
    QSurfaceFormat::setDefaultFormat(graphics.surfaceFormat());
    setSurfaceType(OpenGLSurface);
    setFormat(graphics.surfaceFormat());

    auto* settings = new QRenderSettings;
    settings->setActiveFrameGraph(newFrameGraph(this, nightAir_));
    root_->addComponent(settings);
    engine_->setRunMode(Qt3DCore::QAspectEngine::Manual);
    engine_->registerAspect(new Qt3DCore::QCoreAspect);
    engine_->registerAspect(new QRenderAspect);
    engine_->setRootEntity(Qt3DCore::QEntityPtr(root_));

    nextDraw_.setSingleShot(true);
    nextDraw_.setTimerType(Qt::PreciseTimer);
    connect(&nextDraw_, &QTimer::timeout, this, &SceneWindow::draw);
}

SceneWindow::~SceneWindow() = default;

void SceneWindow::setNightAir(bool on) {
    nightAir_->setValue(on ? 1.0F : 0.0F);
}

void SceneWindow::requestPicture() {
    if (!std::exchange(stale_, true) || !nextDraw_.isActive()) {
        nextDraw_.start(
            std::max(1ms, std::chrono::ceil<std::chrono::milliseconds>(restingUntil_ - Clock::now())));
    }
}

bool SceneWindow::event(QEvent* event) {
    if (event->type() == QEvent::Expose || event->type() == QEvent::Resize) {
        requestPicture();
    }
    return QWindow::event(event);
}

void SceneWindow::draw() {
    if (!isExposed()) {
        return;
    }
    const Clock::time_point start = Clock::now();
    if (std::exchange(stale_, false)) {
        emit aboutToDraw();
        passesOwed_ = passesToSettle;
    }
    engine_->processFrame();
    const Clock::time_point end = Clock::now();
    const Duration gap = gapAfterPicture(end - start);
    restingUntil_ = end + gap;
    if (stale_) {
        nextDraw_.start(std::chrono::ceil<std::chrono::milliseconds>(gap));
    } else if (--passesOwed_ > 0) {
        // Slow pictures come far apart, and should not be taken for the last of a series.
        nextDraw_.start(settlingGap + std::chrono::floor<std::chrono::milliseconds>(4 * gap));
    }
}

} // namespace throng::studio
