#include "widgets/viewport/graphics.h"

#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>

namespace throng::studio {

QSurfaceFormat Graphics::surfaceFormat() const {
    QSurfaceFormat format;
    format.setRenderableType(QSurfaceFormat::OpenGL);
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    format.setDepthBufferSize(24);
    format.setSamples(antialiased ? 4 : 0);
    return format;
}

std::optional<Graphics> probeGraphics() {
    QOpenGLContext context;
    context.setFormat(Graphics{.antialiased = false}.surfaceFormat());
    if (!context.create() || context.format().version() < qMakePair(3, 3)) {
        return std::nullopt;
    }
    QOffscreenSurface surface;
    surface.setFormat(context.format());
    surface.create();
    if (!context.makeCurrent(&surface)) {
        return std::nullopt;
    }
    const QByteArray renderer(reinterpret_cast<const char*>(context.functions()->glGetString(GL_RENDERER)));
    context.doneCurrent();
    const bool software = renderer.contains("llvmpipe") || renderer.contains("softpipe");
    return Graphics{.software = software, .antialiased = !software};
}

} // namespace throng::studio
