#include "widgets/viewport/renderer.h"

#include "widgets/theme/colours.h"
#include "widgets/viewport/drawable.h"

#include <QOffscreenSurface>
#include <QWindow>
#include <Qt3DCore/QAspectEngine>
#include <Qt3DCore/QCoreAspect>
#include <Qt3DCore/QEntity>
#include <Qt3DRender/QClearBuffers>
#include <Qt3DRender/QParameter>
#include <Qt3DRender/QRenderAspect>
#include <Qt3DRender/QRenderCapture>
#include <Qt3DRender/QRenderPassFilter>
#include <Qt3DRender/QRenderSettings>
#include <Qt3DRender/QRenderSurfaceSelector>
#include <Qt3DRender/QRenderTarget>
#include <Qt3DRender/QRenderTargetOutput>
#include <Qt3DRender/QRenderTargetSelector>
#include <Qt3DRender/QTexture>
#include <Qt3DRender/QViewport>

namespace throng::studio {
namespace {

using namespace Qt3DRender;

QRenderTarget* newRenderTarget(QSize pixels) {
    auto* target = new QRenderTarget;
    for (const auto& [point, format] : {std::pair(QRenderTargetOutput::Color0, QAbstractTexture::RGBA8_UNorm),
                                        std::pair(QRenderTargetOutput::Depth, QAbstractTexture::D24)}) {
        auto* texture = new QTexture2D;
        texture->setFormat(format);
        texture->setSize(pixels.width(), pixels.height());
        auto* output = new QRenderTargetOutput;
        output->setAttachmentPoint(point);
        output->setTexture(texture);
        target->addOutput(output);
    }
    return target;
}

} // namespace

Renderer::Renderer(const Graphics& graphics)
    : engine_(std::make_unique<Qt3DCore::QAspectEngine>()), root_(new Qt3DCore::QEntity),
      nightAir_(new QParameter("nightAir", 0.0F)) {
    // The shaders are GLSL, which the default RHI renderer skips without a word.
    qputenv("QT3D_RENDERER", "opengl");
    // Qt 3D makes its context in the default format, which must match the surface's.
    QSurfaceFormat::setDefaultFormat(graphics.surfaceFormat());
}

Renderer::Renderer(const Graphics& graphics, QWindow& window) : Renderer(graphics) {
    window.setSurfaceType(QSurface::OpenGLSurface);
    window.setFormat(graphics.surfaceFormat());
    auto* selector = new QRenderSurfaceSelector;
    selector->setSurface(&window);
    start(selector, selector);
}

Renderer::Renderer(const Graphics& graphics, QOffscreenSurface& surface, QSize pixels) : Renderer(graphics) {
    surface.setFormat(graphics.surfaceFormat());
    surface.create();
    auto* selector = new QRenderSurfaceSelector;
    selector->setSurface(&surface);
    selector->setExternalRenderTargetSize(pixels);
    selector->setSurfacePixelRatio(1);
    auto* target = new QRenderTargetSelector(selector);
    target->setTarget(newRenderTarget(pixels));
    capture_ = new QRenderCapture;
    start(selector, target);
}

Renderer::~Renderer() = default;

// There is no frustum culling, which would judge all instances by the one mesh at the origin.
void Renderer::start(QFrameGraphNode* frameGraph, QFrameGraphNode* target) {
    auto* viewport = new QViewport(target);
    auto* clear = new QClearBuffers(viewport);
    clear->setBuffers(QClearBuffers::ColorDepthBuffer);
    clear->setClearColor(colours::canvas);
    (new QRenderPassFilter(clear))->addMatch(newFilterKey(DrawStage::Sky));
    for (const DrawStage stage :
         {DrawStage::Ground, DrawStage::Solids, DrawStage::Strokes, DrawStage::Overlay}) {
        auto* filter = new QRenderPassFilter(viewport);
        filter->addMatch(newFilterKey(stage));
        filter->addParameter(nightAir_);
        if (capture_ != nullptr && stage == DrawStage::Overlay) {
            capture_->setParent(filter);
        }
    }

    auto* settings = new QRenderSettings;
    settings->setActiveFrameGraph(frameGraph);
    root_->addComponent(settings);
    engine_->setRunMode(Qt3DCore::QAspectEngine::Manual);
    engine_->registerAspect(new Qt3DCore::QCoreAspect);
    engine_->registerAspect(new QRenderAspect);
    engine_->setRootEntity(Qt3DCore::QEntityPtr(root_));
}

void Renderer::setNightAir(bool on) {
    nightAir_->setValue(on ? 1.0F : 0.0F);
}

void Renderer::drawPass() {
    engine_->processFrame();
}

QImage Renderer::takePicture() {
    constexpr int mostPassesToWait = 20;
    for (int pass = 1; pass < passesToSettle; ++pass) {
        drawPass();
    }
    const std::unique_ptr<QRenderCaptureReply> reply(capture_->requestCapture());
    for (int pass = 0; pass < mostPassesToWait && !reply->isComplete(); ++pass) {
        drawPass();
    }
    QImage picture = reply->image();
    // What the shaders leave in the alpha channel means nothing. The order of the bytes is Qt 3D's choice.
    const bool redIsFirst = picture.pixelFormat().byteOrder() == QPixelFormat::BigEndian;
    picture.reinterpretAsFormat(redIsFirst ? QImage::Format_RGBX8888 : QImage::Format_RGB32);
    return picture.convertToFormat(QImage::Format_RGB888);
}

} // namespace throng::studio
