#include "widgets/viewport/ground_shade.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace throng::studio {
namespace {

glm::ivec2 gridSize(glm::vec2 metres, int placesAcross) {
    return glm::max(glm::ivec2(metres / std::max(metres.x, metres.y) * static_cast<float>(placesAcross)), 1);
}

// The corners are in places, from south to north.
void addTriangle(ShadeMap& map, const glm::vec3 (&corners)[3]) {
    const auto firstFrom = [](float place, int count) {
        return std::clamp(static_cast<int>(std::ceil(place)), 0, count);
    };
    const int endRow = firstFrom(corners[2].y, map.size.y);
    for (int row = firstFrom(corners[0].y, map.size.y); row < endRow; ++row) {
        const auto y = static_cast<float>(row);
        const auto crossing = [&](int from, int to) {
            return glm::mix(corners[from], corners[to],
                            (y - corners[from].y) / (corners[to].y - corners[from].y));
        };
        glm::vec3 west = crossing(0, 2);
        glm::vec3 east = y < corners[1].y ? crossing(0, 1) : crossing(1, 2);
        if (east.x < west.x) {
            std::swap(west, east);
        }
        float* const heights = &map.heights[static_cast<std::size_t>(row) * map.size.x];
        const float rise = (east.z - west.z) / std::max(east.x - west.x, 1e-6F);
        const int endColumn = firstFrom(east.x, map.size.x);
        for (int column = firstFrom(west.x, map.size.x); column < endColumn; ++column) {
            heights[column] =
                std::max(heights[column], west.z + rise * (static_cast<float>(column) - west.x));
        }
    }
}

} // namespace

ShadeMap::ShadeMap(const Bounds& bounds, int placesAcross)
    : origin(bounds.min), size(gridSize(bounds.size(), placesAcross)),
      placesPerMetre(glm::vec2(size) / glm::vec2(bounds.size())),
      heights(static_cast<std::size_t>(size.x) * size.y, bounds.min.z) {}

void ShadeMap::add(const Mesh& shadowSheets) {
    for (std::size_t first = 0; first < shadowSheets.size(); first += 3) {
        glm::vec3 corners[3];
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const glm::vec3 position = shadowSheets[first + corner].position;
            corners[corner] = {(glm::vec2(position) - origin) * placesPerMetre - 0.5F, position.z};
        }
        std::ranges::sort(corners, {}, [](glm::vec3 corner) { return corner.y; });
        addTriangle(*this, corners);
    }
}

} // namespace throng::studio
