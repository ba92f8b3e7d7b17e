#include "sim/spawning/body_grid.h"

#include <utility>

namespace throng {
namespace {

constexpr std::uint32_t none = ~0U;

float sizeClassOf(float radius) {
    float largest = 1.0F / 64;
    while (largest < radius) {
        largest *= 4;
    }
    return largest;
}

} // namespace

void BodyGrid::add(glm::vec2 centre, float radius) {
    const float largest = sizeClassOf(radius);
    SizeClass& sizeClass = classes_[largest];
    if (sizeClass.first.empty()) {
        sizeClass.layout = GridLayout(bounds_, Point(2.01 * largest), expected_);
        sizeClass.first.assign(sizeClass.layout.slotCount(), none);
    }
    std::uint32_t& first = sizeClass.first[sizeClass.layout.slotAt(centre.x, centre.y)];
    bodies_.push_back({centre, radius, std::exchange(first, static_cast<std::uint32_t>(bodies_.size()))});
}

bool BodyGrid::overlapsAnyFrom(std::uint32_t body, Point centre, double radius) const {
    for (; body != none; body = bodies_[body].next) {
        const double touching = radius + bodies_[body].radius;
        if (squaredLength(bounds_.shortest(Point(bodies_[body].centre) - centre)) < touching * touching) {
            return true;
        }
    }
    return false;
}

bool BodyGrid::overlaps(glm::vec2 centre, float radius) const {
    for (const auto& [largest, sizeClass] : classes_) {
        const auto around = [reach = radius + largest](const GridAxis& axis, float coordinate) {
            return axis.around(axis.slotAt(coordinate), axis.slotAt(coordinate), axis.cellsSpanning(reach));
        };
        const GridLayout& layout = sizeClass.layout;
        for (const IndexRange rows : around(layout.rows, centre.y)) {
            for (const IndexRange columns : around(layout.columns, centre.x)) {
                for (std::uint32_t row = rows.begin; row < rows.end; ++row) {
                    for (std::uint32_t column = columns.begin; column < columns.end; ++column) {
                        if (overlapsAnyFrom(sizeClass.first[row * layout.columns.slotCount() + column],
                                            centre, radius)) {
                            return true;
                        }
                    }
                }
            }
        }
    }
    return false;
}

} // namespace throng
