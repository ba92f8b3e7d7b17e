#include "widgets/viewport/colouring.h"

#include "lab/density_unit.h"
#include "model/fastest.h"
#include "widgets/theme/colours.h"

#include <QObject>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace throng::studio {
namespace {

// Agents per m², shoulder to shoulder. It is fixed, so that a colour means the same in every run.
constexpr float packedDensity = 4;
// Vicsek's particles have no shoulders, and his own runs have 4 per m² on average.
constexpr float packedParticles = 40;

constexpr float fullCircle = 360;

float bearingOf(glm::vec3 heading) {
    const float degrees = glm::degrees(std::atan2(heading.x, heading.y));
    return degrees < 0 ? degrees + fullCircle : degrees;
}

ColourScale densityScale(std::span<const QRgb> ramp, std::span<const Species> species) {
    const auto isParticle = [](const Species& one) { return one.behaviour.model == Model::Vicsek; };
    return {.ramp = ramp,
            .top = std::ranges::any_of(species, isParticle) ? packedParticles : packedDensity,
            .unit = QObject::tr("per %1").arg(densityUnit(species)),
            .openEnded = true};
}

float highestSpeedLimit(const Scenario& scenario) {
    float highest = 0.1F;
    for (const Species& species : scenario.species) {
        highest = std::max(highest, fastestOf(scenario, species.behaviour));
    }
    return highest;
}

float longestWait(const Frame& frame) {
    const auto budget = static_cast<std::size_t>(frame.scenario->settings.updateBudget);
    const std::size_t ticksInRound = budget == 0 ? 1 : (frame.agents.size() + budget - 1) / budget;
    return static_cast<float>(std::max<std::size_t>(ticksInRound, 2) - 1) / frame.scenario->settings.tickRate;
}

} // namespace

QRgb ColourScale::colourOf(float value) const {
    return colours::along(ramp, value / top);
}

AgentColouring::AgentColouring(const Frame& frame, ColourBy mode, float leastTop)
    : frame_(frame), mode_(mode) {
    switch (mode) {
    case ColourBy::Species:
        break;
    case ColourBy::Density:
        scale_ = densityScale(colours::agentRamp, frame.scenario->species);
        break;
    case ColourBy::Speed:
        scale_ = {colours::agentRamp, highestSpeedLimit(*frame.scenario), QObject::tr("m/s")};
        break;
    case ColourBy::Waiting:
        scale_ = {colours::agentRamp, longestWait(frame), QObject::tr("s")};
        break;
    case ColourBy::Heading:
        scale_ = {colours::headingRamp, fullCircle, QObject::tr("degrees")};
        break;
    }
    scale_.top = std::max(scale_.top, leastTop);
}

QRgb AgentColouring::colourOf(std::size_t agentIndex) const {
    const Agent& agent = frame_.agents[agentIndex];
    switch (mode_) {
    case ColourBy::Density:
        return scale_.colourOf(frame_.density.atAgent[agentIndex]);
    case ColourBy::Speed:
        return scale_.colourOf(glm::length(agent.velocity));
    case ColourBy::Waiting:
        return scale_.colourOf(static_cast<float>(agent.ticksSinceSteered) /
                               frame_.scenario->settings.tickRate);
    case ColourBy::Heading:
        return scale_.colourOf(bearingOf(agent.heading));
    case ColourBy::Species:
        break;
    }
    return colours::ofSpecies(agent.species);
}

ColourScale heatScale(std::span<const Species> species) {
    return densityScale(colours::heatRamp, species);
}

HeatMap heatMapOf(const DensityMap& density, std::span<const Species> species) {
    constexpr double mostPixelsAcross = 512;
    // Doubles, because cells in an open arena may be further apart than an int can count.
    const auto placeOf = [](const DensityMap::Cell& cell) { return glm::dvec2(cell.column, cell.row); };
    glm::dvec2 first = density.cells.empty() ? glm::dvec2() : placeOf(density.cells.front());
    glm::dvec2 last = first;
    for (const DensityMap::Cell& cell : density.cells) {
        first = glm::min(first, placeOf(cell));
        last = glm::max(last, placeOf(cell));
    }
    double cellsPerPixel = 1;
    while (std::max(last.x - first.x, last.y - first.y) >= mostPixelsAcross * cellsPerPixel) {
        cellsPerPixel *= 2;
    }
    const glm::dvec2 cornerPixel = glm::floor(first / cellsPerPixel) - 1.0;
    const glm::ivec2 size(glm::floor(last / cellsPerPixel) - cornerPixel + 2.0);

    // A large crowd has too many cells to blend a colour for each.
    constexpr int shades = 256;
    const ColourScale scale = heatScale(species);
    std::array<QRgb, shades + 1> palette{};
    for (int shade = 0; shade <= shades; ++shade) {
        palette[shade] = scale.colourOf(scale.top * static_cast<float>(shade) / shades);
    }
    std::vector<int> densest(static_cast<std::size_t>(size.x) * size.y);
    const glm::dvec2 cornerCell = cornerPixel * cellsPerPixel;
    for (const DensityMap::Cell& cell : density.cells) {
        const glm::ivec2 pixel((placeOf(cell) - cornerCell) / cellsPerPixel);
        int& shown = densest[static_cast<std::size_t>(pixel.y) * size.x + pixel.x];
        shown = std::max(shown, static_cast<int>(std::min(cell.density / scale.top, 1.0F) * shades));
    }
    QImage image(size.x, size.y, QImage::Format_RGB32);
    std::transform(densest.begin(), densest.end(), reinterpret_cast<QRgb*>(image.bits()),
                   [&](int shade) { return palette[shade]; });

    const double metres = cellsPerPixel * density.cellSize;
    const glm::dvec2 corner = glm::dvec2(density.origin) + cornerPixel * metres;
    return {image, QRectF(corner.x, corner.y, size.x * metres, size.y * metres)};
}

} // namespace throng::studio
