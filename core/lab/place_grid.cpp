#include "lab/place_grid.h"

#include "sim/counting_sort.h"

#include <algorithm>

namespace throng {
namespace {

// Every layer costs a table of cells, which fewer swimmers would not repay.
constexpr std::size_t swimmersPerLayer = 1'024;

GridAxis layersFor(const Scenario& scenario, std::span<const AgentPlace> places, double thinnest) {
    const auto swimmers =
        static_cast<std::size_t>(std::count_if(places.begin(), places.end(), [&](AgentPlace place) {
            return fillsVolume(scenario.species[place.species].behaviour.model);
        }));
    const auto most = static_cast<std::uint32_t>(std::max<std::size_t>(swimmers / swimmersPerLayer, 1));
    const Bounds& bounds = scenario.arena.bounds;
    const double height = bounds.size().z;
    return {bounds.min.z, height, Edges::Solid, std::max(thinnest, height / most), most};
}

} // namespace

PlaceGrid::PlaceGrid(const Scenario& scenario, std::span<const AgentPlace> places, float radius)
    : slots_(places.size()), places_(places.size()) {
    // Just over the radius, so that a search covers one row to each side. Narrow cells make it fit closely.
    const double rowHeight = std::max(radius, 0.25F) * 1.001;
    layers_ = layersFor(scenario, places, rowHeight);
    layout_ =
        GridLayout(scenario.arena.bounds, {rowHeight / 4, rowHeight}, places.size() / layers_.slotCount());

    std::transform(places.begin(), places.end(), slots_.begin(),
                   [layout = layout_, layers = layers_](const AgentPlace& place) {
                       return layers.slotAt(place.position.z) * layout.slotCount() +
                              layout.slotAt(place.position.x, place.position.y);
                   });
    sortByKey(
        places.size(), layers_.slotCount() * layout_.slotCount(), slotStart_, order_,
        [&](std::size_t i) { return slots_[i]; },
        [](std::size_t i) { return static_cast<std::uint32_t>(i); });
    std::transform(order_.begin(), order_.end(), places_.begin(), [&](std::uint32_t i) { return places[i]; });
}

std::uint32_t PlaceGrid::rowEnd(std::uint32_t index) const {
    const std::size_t width = layout_.columns.slotCount();
    return slotStart_[(slots_[order_[index]] / width + 1) * width];
}

std::span<const IndexRange> PlaceGrid::near(std::uint32_t first, std::uint32_t last, float reach) {
    const std::uint32_t width = layout_.columns.slotCount();
    const std::uint32_t depth = layout_.rows.slotCount();
    const std::uint32_t line = slots_[order_[first]] / width;
    const auto columns =
        layout_.columns.around(slots_[order_[first]] - line * width, slots_[order_[last]] - line * width,
                               layout_.columns.cellsSpanning(reach));
    const auto rows = layout_.rows.around(line % depth, line % depth, layout_.rows.cellsSpanning(reach));

    ranges_.clear();
    const auto addRow = [&](std::size_t layer, std::size_t row) {
        const std::uint32_t* const starts = &slotStart_[(layer * depth + row) * width];
        for (const IndexRange part : columns) {
            if (starts[part.begin] != starts[part.end]) {
                ranges_.push_back({starts[part.begin], starts[part.end]});
            }
        }
    };
    for (const IndexRange layers : layers_.around(line / depth, line / depth, layers_.cellsSpanning(reach))) {
        for (std::uint32_t layer = layers.begin; layer < layers.end; ++layer) {
            for (const IndexRange some : rows) {
                for (std::uint32_t row = some.begin; row < some.end; ++row) {
                    addRow(layer, row);
                }
            }
        }
    }
    return ranges_;
}

} // namespace throng
