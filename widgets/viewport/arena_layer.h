#pragma once

#include "lab/density.h"
#include "widgets/viewport/drawable.h"
#include "widgets/viewport/orbit_camera.h"

#include <optional>

namespace throng::studio {

// Metres between the ground's finer lines. Every fifth line is stronger.
float gridSpacing(const OrbitCamera& camera);

// The obstacles, and the ground with its grid, shadows and heat map.
class ArenaLayer {
public:
    explicit ArenaLayer(Qt3DCore::QEntity* root);

    void showArena(const Arena& arena);
    void showHeat(const DensityMap& density);
    void hideHeat();
    void setCamera(const OrbitCamera& camera);

private:
    class HeatImage;

    Drawable ground_;
    Drawable solids_;
    HeatImage* heatImage_;
    std::optional<Arena> shown_;
};

} // namespace throng::studio
