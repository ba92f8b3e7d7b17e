#include "widgets/viewport/run_heat.h"

#include "widgets/theme/colours.h"
#include "widgets/theme/round_numbers.h"

#include <QObject>

namespace throng::studio {

ColourScale runHeatScale(const Patchwork& heat, RunHeat kind, float leastTop) {
    constexpr std::size_t oneAboveTopIn = 300;
    ColourScale scale{.ramp = colours::heatRamp,
                      .unit = kind == RunHeat::Density ? QObject::tr("per m²") : QObject::tr("per m·s"),
                      .openEnded = true};
    std::vector<float> visited;
    std::ranges::copy_if(heat.values, std::back_inserter(visited), [](float value) { return value > 1e-6F; });
    if (!visited.empty()) {
        const auto high = visited.begin() + static_cast<std::ptrdiff_t>(visited.size() / oneAboveTopIn);
        std::ranges::nth_element(visited, high, std::greater());
        const double step = roundNumberAbove(*high / 20.0);
        scale.top = static_cast<float>(std::ceil(*high / step) * step);
    }
    scale.top = std::max(scale.top, leastTop);
    return scale;
}

HeatMap heatMapOf(const Patchwork& heat, RunHeat kind, float leastTop) {
    const ColourScale scale = runHeatScale(heat, kind, leastTop);
    QImage image(heat.cells.x + 2, heat.cells.y + 2, QImage::Format_RGB32);
    image.fill(scale.colourOf(0));
    for (int row = 0; row < heat.cells.y; ++row) {
        auto* pixels = reinterpret_cast<QRgb*>(image.scanLine(row + 1));
        for (int column = 0; column < heat.cells.x; ++column) {
            if (const float value = heat.at(column, row); value > 0) {
                pixels[column + 1] = scale.colourOf(value);
            }
        }
    }
    const Box area = heat.area.grown(heat.cellSize.x);
    return {image, QRectF(QPointF(area.min.x, area.min.y), QPointF(area.max.x, area.max.y))};
}

} // namespace throng::studio
