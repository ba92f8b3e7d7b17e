#pragma once

#include "lab/places.h"
#include "sim/grid_layout.h"

#include <span>
#include <vector>

namespace throng {

// A copy of the agents' places, sorted by cell. Unlike the world's grid, it is exact at every tick and holds
// walkers and swimmers in one space. Indices here follow the sorted order.
class PlaceGrid {
public:
    // Searches are quickest up to `radius`, and right for any distance.
    PlaceGrid(const Scenario& scenario, std::span<const AgentPlace> places, float radius);

    std::span<const AgentPlace> places() const { return places_; }
    std::uint32_t indexInWorld(std::uint32_t index) const { return order_[index]; }

    // The end of the row of cells that holds this place.
    std::uint32_t rowEnd(std::uint32_t index) const;

    // Ranges that hold, once each, all places within `reach` of any of first…last, which share a row. They
    // are valid until the next search.
    std::span<const IndexRange> near(std::uint32_t first, std::uint32_t last, float reach);

private:
    GridLayout layout_; // of each layer
    GridAxis layers_;
    std::vector<std::uint32_t> slots_; // by the index in the world
    std::vector<std::uint32_t> slotStart_;
    std::vector<std::uint32_t> order_;
    std::vector<AgentPlace> places_;
    std::vector<IndexRange> ranges_;
};

} // namespace throng
