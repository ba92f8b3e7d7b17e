#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

// Minimising over the unit cube. A search goes on until its judge gives no answer.
namespace throng {

using Shares = std::vector<double>; // each from 0 to 1

// How bad each point is. It gets many at once, so that it can keep all cores busy.
using Judge = std::function<std::optional<std::vector<double>>(const std::vector<Shares>&)>;

// Where it stalls, it starts again elsewhere with a larger population.
void searchByCmaes(const Shares& start, std::uint32_t seed, const Judge& judge);
void searchAtRandom(std::size_t dimensions, std::uint32_t seed, const Judge& judge);

} // namespace throng
