#include "city.h"

#include "lab/scenario_files.h"
#include "sim/walls/walls.h"

#include <deque>
#include <map>
#include <random>

namespace throng::bench {
namespace {

constexpr int mapSide = 256; // metres

// Blocks of 16 m, each with a house whose outline is stepped, as one traced from a grid is.
Arena generatedTown() {
    Arena arena{{.max = {mapSide, mapSide, 10}}};
    std::mt19937 random(1);
    for (std::uint32_t id = 0; id < 256; ++id) {
        const glm::vec2 corner = glm::vec2(glm::uvec2(id % 16, id / 16) * 16U) + 3.0F;
        const auto steps = static_cast<int>(3 + random() % 6);
        Ring outline{corner, corner + glm::vec2(10, 0)};
        for (int step = 1; step <= steps; ++step) {
            outline.push_back(corner + glm::vec2(11 - step, 10 - steps + step));
            outline.push_back(corner + glm::vec2(10 - step, 10 - steps + step));
        }
        outline.push_back(corner + glm::vec2(0, 10));
        arena.obstacles.push_back({id, outline});
    }
    return arena;
}

Arena berlinOrTown() {
    const std::filesystem::path path = THRONG_DATA_DIR "/maps/Berlin_0_256.map";
    if (!std::filesystem::exists(path)) {
        [[maybe_unused]] static const int saidOnce =
            std::fprintf(stderr, "The city is a generated town, since there is no %s.\n", path.c_str());
        return generatedTown();
    }
    Warnings warnings;
    return importScenario(path, {}, warnings).arena;
}

Arena tiled(const Arena& tile, int tiles) {
    Arena arena{{.max = {mapSide * tiles, mapSide * tiles, 10}}};
    for (int copy = 0; copy < tiles * tiles; ++copy) {
        const auto shift = [&](Ring& ring) {
            for (glm::vec2& corner : ring) {
                corner += glm::vec2(glm::ivec2(copy % tiles, copy / tiles) * mapSide);
            }
        };
        for (Obstacle obstacle : tile.obstacles) {
            obstacle.id = static_cast<std::uint32_t>(arena.obstacles.size());
            shift(obstacle.polygon);
            std::for_each(obstacle.holes.begin(), obstacle.holes.end(), shift);
            arena.obstacles.push_back(std::move(obstacle));
        }
    }
    return arena;
}

// From a street near the middle to the place farthest from it and back, by a flood over whole metres.
std::vector<glm::vec2> routeThrough(const Arena& arena) {
    using Cell = std::pair<int, int>;
    const Walls walls(arena);
    NearWalls near;
    const auto centreOf = [](Cell cell) { return glm::vec2(cell.first, cell.second) + 0.5F; };
    Cell start(mapSide / 2, mapSide / 2);
    while (!walls.hasRoomFor(centreOf(start), 2.4, near)) {
        ++start.first;
    }
    std::map<Cell, Cell> cameFrom{{start, start}};
    Cell farthest = start;
    for (std::deque<Cell> open{start}; !open.empty(); open.pop_front()) {
        const auto [x, y] = farthest = open.front();
        for (const Cell& next : {Cell(x + 1, y), Cell(x, y + 1), Cell(x - 1, y), Cell(x, y - 1)}) {
            if (!cameFrom.contains(next) && walls.hasRoomFor(centreOf(next), 1.4, near)) {
                cameFrom[next] = farthest;
                open.push_back(next);
            }
        }
    }
    std::deque<glm::vec2> route;
    for (Cell cell = farthest; cell != start; cell = cameFrom[cell]) {
        route.push_front(centreOf(cell));
        route.push_back(centreOf(cell));
    }
    return {route.begin(), route.end()};
}

} // namespace

Scenario city(std::size_t zombies, int tiles) {
    const Arena tile = berlinOrTown();
    Scenario scenario{
        .arena = tiled(tile, tiles),
        .species = {{"zombie", Behaviour()}, {"leader", Behaviour(Model::Leader)}},
        .spawns = {{.id = 0, .species = 0, .count = zombies}, {.id = 1, .species = 1, .count = 20}}};
    for (Species& species : scenario.species) {
        species.behaviour.fieldOfView = 360;
    }
    Player& player = scenario.player.emplace();
    player.route = routeThrough(tile);
    player.position = {player.route[0], 0};
    player.loop = true;
    return scenario;
}

} // namespace throng::bench
