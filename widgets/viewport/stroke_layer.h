#pragma once

#include "widgets/document/frame.h"
#include "widgets/viewport/drawable.h"

#include <QMatrix4x4>
#include <QSizeF>

namespace throng::studio {

// Draws a frame's insight into the scene: its lines, and the inspected agent's ring and arrows.
class StrokeLayer {
public:
    explicit StrokeLayer(Qt3DCore::QEntity* root);

    void show(const Frame& frame, const QMatrix4x4& worldToClip, QSizeF view);

private:
    Drawable lines_;
};

} // namespace throng::studio
