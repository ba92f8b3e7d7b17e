#pragma once

#include "lab/places.h"

#include <cstdint>
#include <span>
#include <vector>

namespace throng {

// Agents per m² in squares of side `density_cell`, or where they fill a volume per m³ in cubes, counted from
// the arena's lowest corner. A cell of the map shows the densest of its square and the cubes above it.
struct DensityMap {
    struct Cell {
        std::int32_t column = 0; // may lie outside an arena with open edges
        std::int32_t row = 0;
        float density = 0;
    };

    glm::vec2 origin{};
    float cellSize = 0;
    std::vector<Cell> cells;    // only those that hold an agent
    std::vector<float> atAgent; // by the index of World::agent()
};

DensityMap measureDensity(const World& world);
DensityMap measureDensity(const Scenario& scenario, std::span<const AgentPlace> places);

// Only DensityMap::atAgent.
std::vector<float> densitiesAt(const Scenario& scenario, std::span<const AgentPlace> places);

} // namespace throng
