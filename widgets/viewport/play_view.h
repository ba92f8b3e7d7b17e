#pragma once

#include "widgets/viewport/orbit_camera.h"
#include "widgets/viewport/overlay.h"

namespace throng::studio {

// The figures and the keys at the foot of the view.
struct Hud {
    struct Figure {
        QString name;
        QString value;

        bool operator==(const Figure&) const = default;
    };

    std::vector<Figure> figures;
    QString keys;

    bool operator==(const Hud&) const = default;
};

// What takes the place of the editor's camera and overlay while somebody plays.
struct PlayView {
    OrbitCamera camera;
    Overlay overlay;
    Hud hud;
};

} // namespace throng::studio
