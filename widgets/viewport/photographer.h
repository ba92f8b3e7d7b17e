#pragma once

#include "widgets/viewport/renderer.h"
#include "widgets/viewport/scene.h"

#include <QOffscreenSurface>

namespace throng::studio {

// Draws frames off the screen, at a size of its own. It lives on the window's thread.
class Photographer {
public:
    Photographer(const Graphics& graphics, QSize pixels);

    // The view is enlarged to fit the picture, and then takes its shape. Agents' strides go on
    // from the frame before. Throws InputError.
    QImage take(const Frame& frame, View view);

private:
    QSize pixels_;
    QSize drawnPixels_; // more, where edges are to be smooth
    QOffscreenSurface surface_;
    Renderer renderer_;
    Scene scene_;
};

} // namespace throng::studio
