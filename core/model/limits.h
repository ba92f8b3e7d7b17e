#pragma once

#include <cstddef>

// What Throng accepts. Anything larger is refused before memory is set aside for it.
namespace throng::limits {

constexpr std::size_t agents = 4'000'000;
constexpr std::size_t wallEdges = 1'000'000;
constexpr std::size_t slopes = 4'096;
constexpr std::size_t slopeEdges = 65'536;
constexpr std::size_t hills = 4'096;
constexpr std::size_t terrainSide = 2'049; // heights in a row, and rows
constexpr std::size_t species = 256;
constexpr std::size_t spawns = 10'000;
constexpr std::size_t routePoints = 100'000;
constexpr std::size_t scents = 4'096; // beyond this, the oldest go early
constexpr std::size_t fileBytes = std::size_t{256} << 20U;
constexpr std::size_t nesting = 64;
constexpr int neighbourCap = 256;

constexpr float arenaSize = 20'000; // metres across
constexpr float smallestArena = 0.1F;
constexpr float shortestRun = 0.001F; // of a ramp, of a hill's radius and of the terrain's box
constexpr float coordinate = 30'000;  // metres from the origin, where floats are still 2 mm apart
constexpr float speed = 1'000;        // m/s
constexpr float waveTime = 1'000'000; // seconds

} // namespace throng::limits
