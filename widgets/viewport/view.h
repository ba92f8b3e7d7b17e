#pragma once

#include "widgets/viewport/play_view.h"
#include "widgets/viewport/view_options.h"

namespace throng::studio {

// All that decides a frame's picture.
struct View {
    OrbitCamera camera;
    ViewOptions options;
    Hud hud; // empty unless somebody plays
};

} // namespace throng::studio
