#pragma once

#include <QSurfaceFormat>

#include <optional>

namespace throng::studio {

// What this machine's OpenGL can afford.
struct Graphics {
    bool software = false;
    bool antialiased = true;

    QSurfaceFormat surfaceFormat() const;
};

// Empty without OpenGL 3.3.
std::optional<Graphics> probeGraphics();

} // namespace throng::studio
