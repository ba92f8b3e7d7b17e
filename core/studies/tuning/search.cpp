#include "studies/tuning/search.h"

#include "sim/random.h"

#include <pagmo/algorithms/cmaes.hpp>
#include <pagmo/population.hpp>
#include <pagmo/problem.hpp>

#include <algorithm>
#include <cmath>

namespace throng {
namespace {

constexpr double firstStepSize = 0.25;
constexpr double worstFitness = 1e30;
constexpr std::size_t largestPopulation = 256;

struct UnitCube {
    std::size_t dimensions = 1;
    std::function<double(const Shares&)>* badness = nullptr;

    pagmo::vector_double fitness(const pagmo::vector_double& point) const { return {(*badness)(point)}; }
    std::pair<pagmo::vector_double, pagmo::vector_double> get_bounds() const {
        return {Shares(dimensions, 0), Shares(dimensions, 1)};
    }
};

// The search roams freely, and sees the cube mirrored at its faces. Clamping would give it plateaus.
Shares mirroredIntoCube(Shares point) {
    for (double& share : point) {
        share = std::isfinite(share) ? std::abs(std::remainder(share, 2.0)) : 0.5;
    }
    return point;
}

Shares randomShares(std::size_t dimensions, RandomSequence& random) {
    Shares point(dimensions);
    std::generate(point.begin(), point.end(), [&] { return random.next(); });
    return point;
}

// True if it stalled, and false if the judge ended it.
bool descend(const Shares& start, std::size_t size, unsigned seed, const Judge& judge) {
    std::function<double(const Shares&)> badness;
    pagmo::population population(UnitCube{start.size(), &badness}, 0, seed);
    for (std::size_t i = 0; i < size; ++i) {
        population.push_back(start, {0});
    }
    constexpr double automatic = -1;
    const pagmo::cmaes search(1, automatic, automatic, automatic, automatic, firstStepSize, /*ftol=*/0,
                              /*xtol=*/0, /*memory=*/true, /*force_bounds=*/false, seed);

    const std::size_t patience = 20 + 60 * start.size() / size; // generations
    double least = worstFitness;
    for (std::size_t sinceGain = 0; sinceGain < patience; ++sinceGain) {
        // pagmo asks for one point at a time. A copy of the search, with the same random state, shows the
        // whole generation beforehand.
        std::vector<Shares> generation;
        badness = [&](const Shares& point) {
            generation.push_back(mirroredIntoCube(point));
            return 0.0;
        };
        pagmo::cmaes(search).evolve(population);

        auto answers = judge(generation);
        if (!answers) {
            return false;
        }
        auto answer = answers->begin();
        badness = [&](const Shares&) { return std::min(*answer++, worstFitness); };
        population = search.evolve(population);

        // By the median, since one lucky point would make a sound descent look stalled for a long time.
        std::sort(answers->begin(), answers->end());
        if (const double median = (*answers)[size / 2]; median < 0.98 * least) {
            least = median;
            sinceGain = 0;
        }
    }
    return true;
}

} // namespace

void searchByCmaes(const Shares& start, std::uint32_t seed, const Judge& judge) {
    RandomSequence random(scramble(seed), 0);
    auto size = std::max<std::size_t>(6, 4 + static_cast<std::size_t>(3 * std::log(start.size())));
    for (Shares from = start; descend(from, size, static_cast<unsigned>(random.next() * 0x1p32), judge);) {
        from = randomShares(start.size(), random);
        size = std::min(2 * size, largestPopulation);
    }
}

void searchAtRandom(std::size_t dimensions, std::uint32_t seed, const Judge& judge) {
    RandomSequence random(scramble(seed), 1);
    std::vector<Shares> points(8);
    do {
        std::generate(points.begin(), points.end(), [&] { return randomShares(dimensions, random); });
    } while (judge(points));
}

} // namespace throng
