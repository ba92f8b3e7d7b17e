#include "geometry/import/heightmap.h"

#include "geometry/import/words.h"

#include <glm/geometric.hpp>

#include <array>
#include <cmath>
#include <limits>

namespace throng {
namespace {

// The rise that this share of the picture's squares does not exceed, for each metre run.
double steepnessAt(double share, const HeightImage& image, glm::dvec2 spacing) {
    std::vector<float> steepness;
    for (int row = 0; row + 1 < image.rows; ++row) {
        for (int column = 0; column + 1 < image.columns; ++column) {
            const float* corner = &image.values[row * image.columns + column];
            const glm::dvec2 rise(corner[1] - corner[0], corner[image.columns] - corner[0]);
            steepness.push_back(static_cast<float>(glm::length(rise / spacing)));
        }
    }
    const auto chosen = steepness.begin() + static_cast<std::ptrdiff_t>(share * steepness.size());
    std::nth_element(steepness.begin(), chosen, steepness.end());
    return *chosen;
}

double rangeOf(const HeightImage& image) {
    const auto [lowest, highest] = std::minmax_element(image.values.begin(), image.values.end());
    return *highest - *lowest;
}

// The median of the 5 × 5 pixels around, if this one is far from it and too few are like it to be the corner
// of a cliff.
std::optional<float> cureOfSpike(const HeightImage& image, int column, int row, float leap) {
    const auto at = [&](int dx, int dy) {
        return image.values[std::clamp(row + dy, 0, image.rows - 1) * image.columns +
                            std::clamp(column + dx, 0, image.columns - 1)];
    };
    const float own = at(0, 0);
    const auto isLike = [&](float other) { return std::abs(other - own) <= leap / 2; };
    if (isLike(at(-1, 0)) && isLike(at(1, 0)) && isLike(at(0, -1)) && isLike(at(0, 1))) {
        return std::nullopt;
    }
    std::array<float, 25> around{};
    for (int i = 0; i < 25; ++i) {
        around[i] = at(i % 5 - 2, i / 5 - 2);
    }
    std::nth_element(around.begin(), around.begin() + 12, around.end());
    const bool isSpike =
        std::abs(own - around[12]) > leap && std::count_if(around.begin(), around.end(), isLike) < 9;
    return isSpike ? std::optional(around[12]) : std::nullopt;
}

// Surveyed heights have faults, along shores above all, that would tower over the real summits. A small
// picture, or one that is level nearly everywhere, was drawn, and every pixel of it is meant.
std::size_t levelSpikes(HeightImage& image) {
    constexpr int smallestSurvey = 64;
    constexpr int passes = 3;
    const double usualStep = steepnessAt(0.99, image, {1, 1});
    if (std::min(image.columns, image.rows) < smallestSurvey || usualStep == 0) {
        return 0;
    }
    const auto leap = static_cast<float>(std::max(3 * usualStep, rangeOf(image) / 50));
    std::size_t spikes = 0;
    for (int pass = 0; pass < passes; ++pass) {
        std::vector<std::pair<int, float>> cures;
        for (int i = 0; i < std::ssize(image.values); ++i) {
            if (const auto cure = cureOfSpike(image, i % image.columns, i / image.columns, leap)) {
                cures.emplace_back(i, *cure);
            }
        }
        if (cures.empty()) {
            break;
        }
        for (const auto& [index, value] : cures) {
            image.values[index] = value;
        }
        spikes += cures.size();
    }
    return spikes;
}

// How many steps make a metre, if each is the largest power of ten within `length`.
double decimalStepsWithin(double length) {
    return std::pow(10, -std::floor(std::log10(length)));
}

// As high as it can be with most of it walkable, at 45°, and no higher than a mountain looks.
float fittingHeight(const HeightImage& image, glm::dvec2 spacing, glm::dvec2 size) {
    constexpr double walkableShare = 0.85;
    constexpr double lowest = 0.01;
    const double steepness = steepnessAt(walkableShare, image, spacing);
    double height = std::min(size.x, size.y) / 5;
    if (steepness > 0) {
        height = std::clamp(rangeOf(image) / steepness, lowest, height);
    }
    const double steps = decimalStepsWithin(height / 10);
    return static_cast<float>(std::floor(height * steps) / steps);
}

// A picture with few levels of grey turns a gentle incline into terraces, whose risers may be walls.
void noteTerraces(const HeightImage& ground, glm::dvec2 spacing, Warnings& notes) {
    float lowest = std::numeric_limits<float>::infinity();
    for (int i = 0; i < std::ssize(ground.values); ++i) {
        for (const int other :
             {i % ground.columns == 0 ? i : i - 1, i < ground.columns ? i : i - ground.columns}) {
            const float rise = std::abs(ground.values[i] - ground.values[other]);
            lowest = rise > 0 ? std::min(lowest, rise) : lowest;
        }
    }
    if (std::isfinite(lowest) && lowest > std::max<double>({Behaviour().maxStep, spacing.x, spacing.y})) {
        notes.push_back(
            "the terrain rises in steps of " + numberText(std::round(lowest * 100.0) / 100) +
            " m or more, which are walls to a usual walker; a lower height, or a picture with more "
            "levels of grey, makes them walkable");
    }
}

} // namespace

void layOut(const HeightImage& image, const ImportOptions& options, Import& result) {
    constexpr double longestByDefault = 200; // metres, over which a crowd can still be made out
    while (!options.cellSize &&
           std::max(image.pixels.x, image.pixels.y) * result.cellSize > longestByDefault) {
        result.cellSize /= 2;
    }
    const glm::dvec2 size = glm::dvec2(image.pixels) * result.cellSize;
    checkLevelSize(size, result.cellSize, "pixel");
    Bounds& bounds = result.scenario.arena.bounds;
    bounds.max = {size, bounds.max.z};
    spreadOverArena(image, options, result);
}

void spreadOverArena(const HeightImage& image, const ImportOptions& options, Import& result) {
    Bounds& bounds = result.scenario.arena.bounds;
    const glm::dvec2 size(bounds.size());
    const glm::dvec2 spacing = size / glm::dvec2(image.pixels) * static_cast<double>(image.blockSize);
    if (std::abs(spacing.x / spacing.y - 1) > 0.01) {
        result.notes.emplace_back(
            "the picture has other proportions than the arena, and is stretched to cover it");
    }
    HeightImage ground = image;
    if (const std::size_t spikes = options.keepSpikes ? 0 : levelSpikes(ground); spikes > 0) {
        result.notes.push_back("left out: spikes, which are usually faults of a survey; " +
                               counted(spikes, "pixel") + " took the height of the ground around");
    }
    result.height = options.height ? *options.height : fittingHeight(ground, spacing, size);

    const double range = rangeOf(ground);
    if (range == 0) {
        result.notes.emplace_back("every pixel is equally bright, so the terrain is level");
    }
    // Rounding keeps the file short, and alters no slope by more than 1%.
    const double steps =
        decimalStepsWithin(std::min({spacing.x / 100, spacing.y / 100, result.height / 1000.0}));
    const float darkest = *std::min_element(ground.values.begin(), ground.values.end());
    for (float& value : ground.values) {
        const double height = range == 0 ? 0 : (value - darkest) / range * result.height;
        value = std::min(static_cast<float>(std::round(height * steps) / steps), result.height);
    }
    noteTerraces(ground, spacing, result.notes);
    // Each height stands at the middle of its pixel.
    const glm::dvec2 first = glm::dvec2(bounds.min) + spacing / 2.0;
    result.scenario.arena.terrain =
        Terrain{.min = first,
                .max = first + spacing * glm::dvec2(image.columns - 1, image.rows - 1),
                .columns = static_cast<std::size_t>(image.columns),
                .heights = std::make_shared<const std::vector<float>>(std::move(ground.values))};
    bounds.max.z = std::max(bounds.max.z, bounds.min.z + result.height);
}

} // namespace throng
