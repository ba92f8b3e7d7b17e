#include "widgets/viewport/photographer.h"

#include "model/input_error.h"
#include "widgets/viewport/travelling.h"

namespace throng::studio {
namespace {

QSize pixelsToDraw(const Graphics& graphics, QSize pixels) {
    constexpr int longestSideToDouble = 4096;
    return graphics.antialiased && std::max(pixels.width(), pixels.height()) <= longestSideToDouble
               ? 2 * pixels
               : pixels;
}

} // namespace

Photographer::Photographer(const Graphics& graphics, QSize pixels)
    : pixels_(pixels), drawnPixels_(pixelsToDraw(graphics, pixels)),
      renderer_(graphics, surface_, drawnPixels_), scene_(renderer_, graphics) {}

QImage Photographer::take(const Frame& frame, View view) {
    const qreal pixelRatio = std::min(drawnPixels_.width() / view.camera.size().width(),
                                      drawnPixels_.height() / view.camera.size().height());
    view.camera.resize(QSizeF(drawnPixels_) / pixelRatio);
    followParticles(view.camera, frame);
    scene_.show(frame, view, pixelRatio);
    const QImage picture = renderer_.takePicture();
    if (picture.size() != drawnPixels_) {
        throw InputError(QObject::tr("OpenGL drew no picture of %1 × %2 pixels. Try a smaller size.")
                             .arg(pixels_.width())
                             .arg(pixels_.height())
                             .toStdString());
    }
    return picture.scaled(pixels_, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
        .convertToFormat(QImage::Format_RGB888);
}

} // namespace throng::studio
