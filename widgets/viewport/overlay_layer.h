#pragma once

#include "widgets/viewport/drawable.h"
#include "widgets/viewport/overlay.h"

#include <QSizeF>

namespace throng::studio {

// Draws outlines, handles and a caption over the scene. A widget could not: the 3D window would hide it.
class OverlayLayer {
public:
    explicit OverlayLayer(Qt3DCore::QEntity* root);

    void show(const Overlay& overlay, QSizeF view, qreal pixelRatio);

private:
    class CaptionImage;

    Drawable marks_;
    CaptionImage* captionImage_;
};

} // namespace throng::studio
