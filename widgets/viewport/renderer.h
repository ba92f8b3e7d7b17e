#pragma once

#include "widgets/viewport/graphics.h"

#include <QImage>

#include <memory>

class QOffscreenSurface;
class QWindow;

namespace Qt3DCore {
class QAspectEngine;
class QEntity;
} // namespace Qt3DCore

namespace Qt3DRender {
class QFrameGraphNode;
class QParameter;
class QRenderCapture;
} // namespace Qt3DRender

namespace throng::studio {

// A Qt 3D engine that draws only when told to. The surface must outlive it.
class Renderer {
public:
    // Qt 3D loads a new shader or texture in one pass and uses it in a later one.
    static constexpr int passesToSettle = 3;

    Renderer(const Graphics& graphics, QWindow& window);
    Renderer(const Graphics& graphics, QOffscreenSurface& surface, QSize pixels);
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer();

    Qt3DCore::QEntity* root() const { return root_; }
    // Haze and the player's light, on all that is drawn.
    void setNightAir(bool on);
    void drawPass();
    // Off the screen only: draws until the scene has settled, and reads it back. Null if that fails.
    QImage takePicture();

private:
    explicit Renderer(const Graphics& graphics);
    void start(Qt3DRender::QFrameGraphNode* frameGraph, Qt3DRender::QFrameGraphNode* target);

    std::unique_ptr<Qt3DCore::QAspectEngine> engine_;
    Qt3DCore::QEntity* root_;
    Qt3DRender::QParameter* nightAir_;
    Qt3DRender::QRenderCapture* capture_ = nullptr;
};

} // namespace throng::studio
