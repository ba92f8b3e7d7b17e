#pragma once

#include "widgets/viewport/drawable.h"
#include "widgets/viewport/play_view.h"

namespace throng::studio {

// What is drawn only while somebody plays: the HUD, and in first person the sky.
class PlayLayer {
public:
    explicit PlayLayer(Qt3DCore::QEntity* root);

    void show(const Hud& hud, const OrbitCamera& camera, qreal pixelRatio);
    void hide();

private:
    class HudImage;

    Drawable sky_;
    Drawable hud_;
    HudImage* hudImage_;
};

} // namespace throng::studio
