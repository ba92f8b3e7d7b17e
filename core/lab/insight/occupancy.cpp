#include "lab/insight/occupancy.h"

#include "lab/places.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <utility>

namespace throng {
namespace {

std::size_t slotOf(std::int64_t column, std::int64_t row) {
    constexpr std::int64_t mask = Occupancy::mostAcross - 1;
    return (row & mask) * Occupancy::mostAcross + (column & mask);
}

} // namespace

void Occupancy::count(const World& world) {
    const std::size_t agents = world.agentCount();
    const std::size_t ticksApart =
        agents < 1'000 ? 1 + agents / 200 : std::max<std::size_t>(agents / 8'000, 12);
    if (world.tick() % ticksApart != 0) {
        return;
    }
    const auto weight = static_cast<double>(ticksApart);
    ticks_ += weight;
    forEachAgent(world, [&](std::size_t, const Agent& agent) {
        Sums& sums = sumsAt(agent.position);
        sums.agents += weight;
        sums.speeds += weight * glm::length(agent.velocity);
    });
}

Occupancy::Cell Occupancy::cellAt(glm::vec3 position) const {
    // std::floor is a call into the library on the oldest processors that we build for.
    const Point cells = Point(position) / cellSize_;
    const Cell truncated(cells);
    return truncated -
           Cell(cells.x < static_cast<double>(truncated.x), cells.y < static_cast<double>(truncated.y));
}

Occupancy::Sums& Occupancy::sumsAt(glm::vec3 position) {
    Cell cell = cellAt(position);
    if (table_.empty()) {
        table_.resize(mostAcross * mostAcross);
        first_ = last_ = cell;
    }
    if (cell.x >= first_.x && cell.x <= last_.x && cell.y >= first_.y && cell.y <= last_.y) {
        return table_[slotOf(cell.x, cell.y)];
    }
    const auto fits = [&] {
        const Cell span = glm::max(last_, cell) - glm::min(first_, cell);
        return std::max(span.x, span.y) < mostAcross;
    };
    while (!fits()) {
        coarsen();
        cell = cellAt(position);
    }
    first_ = glm::min(first_, cell);
    last_ = glm::max(last_, cell);
    return table_[slotOf(cell.x, cell.y)];
}

// Shifts round down, where a division would round towards zero.
void Occupancy::coarsen() {
    const std::vector<Sums> fine = std::exchange(table_, std::vector<Sums>(table_.size()));
    for (std::int64_t row = first_.y; row <= last_.y; ++row) {
        for (std::int64_t column = first_.x; column <= last_.x; ++column) {
            Sums& merged = table_[slotOf(column >> 1, row >> 1)];
            merged.agents += fine[slotOf(column, row)].agents;
            merged.speeds += fine[slotOf(column, row)].speeds;
        }
    }
    first_ = {first_.x >> 1, first_.y >> 1};
    last_ = {last_.x >> 1, last_.y >> 1};
    cellSize_ *= 2;
}

Patchwork Occupancy::map(RunHeat kind) const {
    if (table_.empty()) {
        return {};
    }
    Patchwork map{.area = {Point(first_) * cellSize_, (Point(last_) + 1.0) * cellSize_},
                  .cellSize = Point(cellSize_),
                  .cells = glm::ivec2(last_ - first_) + 1};
    const auto sum = kind == RunHeat::Density ? &Sums::agents : &Sums::speeds;
    const double scale = 1 / (ticks_ * cellSize_ * cellSize_);
    map.values.reserve(static_cast<std::size_t>(map.cells.x) * map.cells.y);
    for (std::int64_t row = first_.y; row <= last_.y; ++row) {
        for (std::int64_t column = first_.x; column <= last_.x; ++column) {
            map.values.push_back(static_cast<float>(table_[slotOf(column, row)].*sum * scale));
        }
    }
    return map;
}

} // namespace throng
