#pragma once

#include "sim/ground/ground.h"
#include "widgets/viewport/arena_mesh.h"

// The vertices of the ground's surfaces have the normal of their slope or of their hills alone: the shader
// adds the terrain's gradient, pixel by pixel. Their brightness is how squarely all of it faces the sun.
namespace throng::studio {

// The mesh of a larger terrain skips points, and then keeps below the ground so that it hides nobody.
constexpr int mostTerrainCellsAcross = 128;

template <class Outlined>
Box boxAround(const Outlined& thing) {
    return boxOf(thing.polygon);
}

inline Box boxAround(const Hill& hill) {
    return Box::around(hill.centre, hill.radius);
}

ArenaMeshes meshesOf(const Slope& slope, const Bounds& bounds);

// The terrain without hills or slopes, and the hills on it.
class Land {
public:
    Land(const Bounds& bounds, const std::optional<Terrain>& terrain);

    ArenaMeshes terrainMeshes() const;
    // The hill stands on the terrain and on those of `hills` that are wider. Wherever hills overlap, the mesh
    // of the narrowest is thus the highest, and the true ground.
    ArenaMeshes meshesOf(const Hill& hill, const std::vector<Hill>& hills) const;

    // The more hills there are, the coarser each is.
    static int cellsAcrossHill(std::size_t hills);

private:
    struct Grid;

    std::vector<float> terrainLines(int axis) const;
    Grid gridOn(std::vector<float> xs, std::vector<float> ys, const std::vector<Hill>& hills) const;
    void sinkBelowTerrain(Grid& grid) const;
    void addGrid(ArenaMeshes& meshes, const Grid& grid, const Hill* within) const;

    Bounds bounds_;
    std::optional<Terrain> terrain_;
    Ground bare_;
};

} // namespace throng::studio
