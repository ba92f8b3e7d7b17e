#include "support/uneven.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace throng::test {
namespace {

using glm::dvec2;

void addSlope(Scenario& scenario, Ring polygon, glm::vec3 from, glm::vec3 to) {
    std::vector<Slope>& slopes = scenario.arena.slopes;
    slopes.push_back({static_cast<std::uint32_t>(slopes.size()), std::move(polygon), from, to});
}

void addRandomSlope(Scenario& scenario, Dice& dice, glm::vec2 centre) {
    const glm::vec2 reach{dice.between(0.5F, 6), dice.between(0.5F, 6)};
    const float turn = dice.between(0, 6);
    Ring ring(dice.oneIn(5) ? 24 : 3 + dice.below(4));
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const float angle = turn + 2 * std::numbers::pi_v<float> * i / ring.size();
        ring[i] = centre + reach * glm::vec2(std::cos(angle), std::sin(angle));
    }
    const float floor = scenario.arena.bounds.min.z;
    const float top = floor + dice.between(0.1F, 4);
    const glm::vec3 from(ring[0], dice.oneIn(3) ? top : floor);
    if (dice.oneIn(2)) {
        std::reverse(ring.begin(), ring.end());
    }
    addSlope(scenario, ring, from, {centre, top});
}

bool windsAround(const Ring& ring, dvec2 point) {
    double angle = 0;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const dvec2 a = dvec2(ring[i]) - point;
        const dvec2 b = dvec2(ring[(i + 1) % ring.size()]) - point;
        angle += std::atan2(a.x * b.y - a.y * b.x, glm::dot(a, b));
    }
    return std::abs(angle) > std::numbers::pi;
}

// Each point of the grid adds a tent that reaches to its neighbours.
double terrainHeight(const Terrain& terrain, dvec2 point) {
    const dvec2 last(terrain.columns - 1, terrain.rows() - 1);
    const dvec2 place =
        glm::clamp((point - dvec2(terrain.min)) / (dvec2(terrain.max) - dvec2(terrain.min)), 0.0, 1.0) * last;
    double height = 0;
    for (std::size_t row = 0; row < terrain.rows(); ++row) {
        for (std::size_t column = 0; column < terrain.columns; ++column) {
            const dvec2 share = glm::max(1.0 - glm::abs(place - dvec2(column, row)), 0.0);
            height += terrain.at(column, row) * share.x * share.y;
        }
    }
    return height;
}

} // namespace

void addRamp(Scenario& scenario, float west, float south, float east, float north, float height) {
    addSlope(scenario, box(west, south, east, north), {west, south, 0}, {east, south, height});
}

void addPlatform(Scenario& scenario, Ring polygon, float height) {
    const glm::vec3 top(polygon[0], height);
    addSlope(scenario, std::move(polygon), top, top);
}

void addHill(Scenario& scenario, glm::vec2 centre, float radius, float height) {
    std::vector<Hill>& hills = scenario.arena.hills;
    hills.push_back({static_cast<std::uint32_t>(hills.size()), centre, radius, height});
}

Scenario randomUnevenScenario(unsigned seed) {
    Scenario scenario = randomScenario(seed);
    Dice dice(~seed);
    const Bounds& bounds = scenario.arena.bounds;
    const auto anywhere = [&] {
        return glm::vec2{dice.between(bounds.min.x, bounds.max.x), dice.between(bounds.min.y, bounds.max.y)};
    };
    for (std::size_t left = 1 + dice.below(6); left > 0; --left) {
        addRandomSlope(scenario, dice, anywhere());
    }
    for (std::size_t left = dice.below(4); left > 0; --left) {
        const glm::vec2 centre = anywhere();
        const float radius = dice.between(1, 7);
        addHill(scenario, centre, radius, dice.between(0.2F, 4));
    }
    if (dice.oneIn(2)) {
        const std::size_t columns = 2 + dice.below(6);
        std::vector<float> heights(columns * (2 + dice.below(6)));
        std::generate(heights.begin(), heights.end(), [&] { return dice.between(0, 3); });
        scenario.arena.terrain = {glm::vec2(bounds.min) + dice.between(-2, 2), bounds.max, columns,
                                  std::make_shared<const std::vector<float>>(std::move(heights))};
    }
    for (Species& species : scenario.species) {
        // Long sight over such ground would make the tests slow.
        species.behaviour.senseRadius = std::min(species.behaviour.senseRadius, 6.0F);
        species.behaviour.eyeHeight = dice.between(0.1F, 2);
        species.behaviour.uphill = dice.between(-5, 10);
        species.behaviour.slopeSlowdown = dice.between(0, 2);
        species.behaviour.maxSlope = dice.between(15, 60);
        species.behaviour.maxStep = dice.between(0, 0.6F);
    }
    return scenario;
}

double referenceHeight(const Arena& arena, dvec2 point) {
    const dvec2 size(arena.bounds.size());
    std::vector<dvec2> copies{point};
    if (arena.bounds.edges == Edges::Wrap) {
        point = dvec2(arena.bounds.min) + glm::mod(point - dvec2(arena.bounds.min), size);
        copies.clear();
        for (int copy = 0; copy < 9; ++copy) {
            copies.push_back(point + size * dvec2(glm::ivec2(copy % 3 - 1, copy / 3 - 1)));
        }
    }
    double height = arena.bounds.min.z + (arena.terrain ? terrainHeight(*arena.terrain, point) : 0);
    for (const dvec2 copy : copies) {
        for (const Hill& hill : arena.hills) {
            const double share = std::min(1.0, glm::distance(copy, dvec2(hill.centre)) / hill.radius);
            height += hill.height * std::pow(1 - share * share, 2);
        }
    }
    for (const dvec2 copy : copies) {
        for (const Slope& slope : arena.slopes) {
            const dvec2 run = dvec2(slope.to) - dvec2(slope.from);
            const double share =
                slope.isPlatform() ? 0 : glm::dot(copy - dvec2(slope.from), run) / glm::dot(run, run);
            const double own =
                std::lerp(double{slope.from.z}, double{slope.to.z}, std::clamp(share, 0.0, 1.0));
            height = own > height && windsAround(slope.polygon, copy) ? own : height;
        }
    }
    return height;
}

dvec2 referenceGradient(const Arena& arena, dvec2 point) {
    constexpr double step = 1e-7;
    const auto along = [&](dvec2 axis) {
        return (referenceHeight(arena, point + axis * step) - referenceHeight(arena, point - axis * step)) /
               (2 * step);
    };
    return {along({1, 0}), along({0, 1})};
}

} // namespace throng::test
