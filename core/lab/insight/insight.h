#pragma once

#include "lab/insight/watch.h"
#include "sim/agent.h"

#include <array>
#include <memory>
#include <vector>

namespace throng {

// What a line stands for. The viewer chooses its look.
enum class Ink {
    Sensed,
    ScentInSight,
    ScentHidden,
    Closest,
    ScentArrow,
    Path,
    Trail,
    FieldOfView, // this and the rest belong to the inspected agent
    BlindSide,
    Neighbour,
};

// A straight piece of a line. It crosses no seam, and a walker's does not dip under the ground.
struct Stroke {
    glm::vec3 from{};
    glm::vec3 to{};
    Ink ink{};
    float strength = 1; // its opacity; less for what is old, unheeded, or one of very many
};

// Values on a part of a lattice, row by row from the south.
struct Patchwork {
    Box area{}; // the last column and row reach to its edge, and so may be wider than the rest
    Point cellSize{1, 1};
    glm::ivec2 cells{0, 0};
    std::vector<float> values;

    float at(int column, int row) const { return values[static_cast<std::size_t>(row) * cells.x + column]; }
};

struct Inspection {
    Agent agent;
    Decision decision;
};

// The answer to a Watch, for one moment of a run.
struct Insight {
    std::vector<Stroke> strokes;
    // By overlay. Above 1, it shows only the agents whose id is a multiple of this, or that share of scents.
    std::array<std::uint64_t, overlayKinds> oneIn{};

    std::optional<Patchwork> grid; // how many agents each cell of the neighbour grid holds
    bool gridIsCropped = false;    // to the middle of the view

    std::optional<Inspection> inspection; // empty too if no agent has that id

    std::shared_ptr<const Patchwork> heat; // the same object for as long as it is unchanged
    RunHeat heatKind{};
};

} // namespace throng
