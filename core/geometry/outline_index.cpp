#include "geometry/outline_index.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace throng {

OutlineIndex::OutlineIndex(const Ring& outline) {
    const auto [lowest, highest] = std::ranges::minmax(outline, {}, [](glm::vec2 point) { return point.y; });
    double climb = 0;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        climb += std::abs(outline[i].y - outline[(i + 1) % outline.size()].y);
    }
    // A band is as high as the mean edge, so the bands list each edge about twice.
    south_ = lowest.y;
    bandsPerMetre_ = climb > 0 ? static_cast<double>(outline.size()) / climb : 0;
    bands_.resize(static_cast<std::size_t>((highest.y - south_) * bandsPerMetre_) + 1);
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Edge edge{outline[i], outline[(i + 1) % outline.size()]};
        const std::size_t last = bandAt(std::max(edge.from.y, edge.to.y));
        for (std::size_t band = bandAt(std::min(edge.from.y, edge.to.y)); band <= last; ++band) {
            bands_[band].push_back(edge);
        }
    }
}

std::size_t OutlineIndex::bandAt(double y) const {
    return static_cast<std::size_t>(
        std::clamp((y - south_) * bandsPerMetre_, 0.0, static_cast<double>(bands_.size() - 1)));
}

bool OutlineIndex::holdsClearly(const Ring& ring) const {
    glm::dvec2 min = ring.front();
    glm::dvec2 max = min;
    for (const glm::dvec2 point : ring) {
        min = glm::min(min, point);
        max = glm::max(max, point);
    }
    const auto isNear = [&](const Edge& edge) {
        const glm::dvec2 low = glm::min(edge.from, edge.to);
        const glm::dvec2 high = glm::max(edge.from, edge.to);
        return low.x <= max.x && min.x <= high.x && low.y <= max.y && min.y <= high.y;
    };
    for (std::size_t band = bandAt(min.y); band <= bandAt(max.y); ++band) {
        if (std::ranges::any_of(bands_[band], isNear)) {
            return false;
        }
    }
    // No edge comes near, so each that is level with the box's corner lies wholly east or wholly west of it.
    const auto passesEast = [&](const Edge& edge) {
        return (edge.from.y <= min.y) != (edge.to.y <= min.y) && edge.from.x > min.x;
    };
    return std::ranges::count_if(bands_[bandAt(min.y)], passesEast) % 2 == 1;
}

} // namespace throng
