#pragma once

#include "widgets/viewport/arena_parts.h"
#include "widgets/viewport/drawable.h"
#include "widgets/viewport/ground_shade.h"
#include "widgets/viewport/ground_texture.h"
#include "widgets/viewport/orbit_camera.h"

namespace throng {
struct Patchwork;
}

namespace throng::studio {

struct HeatMap;

// Metres between the ground's finer lines. Every fifth line is stronger.
float gridSpacing(const OrbitCamera& camera);

// The obstacles, and the ground with its relief, grid, shadows and heat map.
class ArenaLayer {
public:
    explicit ArenaLayer(Qt3DCore::QEntity* root);

    void showArena(const Arena& arena);
    void tintSteeperThan(float degrees);
    void showHeat(const HeatMap& map);
    void hideHeat();
    void showCells(const Patchwork& agentsByCell); // of the neighbour grid
    void setCamera(const OrbitCamera& camera);

private:
    class HeatImage;

    struct Batch {
        Batch(Qt3DCore::QEntity* root, DrawStage floorStage);

        void show(const ArenaMeshes& meshes, Mesh floorBelow, bool hasFloor);

        Drawable floor; // with the shadows on it
        Drawable solids;
        Drawable slopes;
        Drawable hills;
    };

    void showBase(const Arena& arena);
    void showShade(const Arena& arena, const Mesh& moving);
    void setOnRelief(const QString& name, const QVariant& value);
    void setOnGround(const QString& name, const QVariant& value); // the floor and the relief

    ArenaParts parts_;
    Batch settled_;
    Batch moving_;
    Drawable terrain_;
    HeatImage* heatImage_;
    HeightTexture terrainHeights_;
    HeightTexture shadeHeights_;
    HeightTexture cellAgents_;
    bool showsCells_ = false;
    float terrainHeight_ = 0;
    std::optional<ShadeMap> settledShade_; // made once there is relief for it to fall on
};

} // namespace throng::studio
