#include "model/validation.h"

#include "model/limits.h"
#include "model/parameter.h"
#include "model/wording.h"

#include <cmath>
#include <set>

namespace throng {
namespace {

std::string indexed(const std::string& place, std::size_t index) {
    return place + "[" + std::to_string(index) + "]";
}

[[noreturn]] void refuseRange(const std::string& place, float limit, const char* unit) {
    throw InputError(place + " must have components from " + numberText(-limit) + " to " + numberText(limit) +
                     " " + unit);
}

template <class Point>
void checkPoints(const std::vector<Point>& points, const std::string& place, float limit, const char* unit) {
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (!isWithin(points[i], limit)) {
            refuseRange(indexed(place, i), limit, unit);
        }
    }
}

void checkRing(const Ring& ring, const std::string& place) {
    if (ring.size() < 3) {
        throw InputError(place + " needs at least 3 points, and has " + countText(ring.size()));
    }
    checkPoints(ring, place, limits::coordinate, "m");
}

void checkAtMost(std::size_t count, std::size_t limit, const std::string& place, const char* things) {
    if (count > limit) {
        throw InputError(place + " makes " + countText(count) + " " + things + "; the limit is " +
                         countText(limit));
    }
}

void checkUniqueId(std::set<std::uint32_t>& ids, std::uint32_t id, const std::string& place) {
    if (!ids.insert(id).second) {
        throw InputError(place + ".id repeats " + std::to_string(id) + "; give each its own id, or none");
    }
}

void checkBounds(const Bounds& bounds) {
    constexpr float allowingForRounding = 0.98F;
    if (!isWithin(bounds.min, limits::coordinate)) {
        refuseRange("arena.min", limits::coordinate, "m");
    }
    for (int axis = 0; axis < 3; ++axis) {
        const float size = bounds.size()[axis];
        const float smallest = axis == 2 ? 0 : limits::smallestArena;
        if (!(size >= smallest * allowingForRounding && size <= limits::arenaSize)) {
            throw InputError("arena.max must lie " + numberText(smallest) + " to " +
                             numberText(limits::arenaSize) + " m beyond arena.min in " + "xyz"[axis] +
                             ", not " + numberText(size));
        }
    }
    if (!isWithin(bounds.max, limits::coordinate)) {
        refuseRange("arena.max", limits::coordinate, "m");
    }
}

// A wrapping world knows only the nearest copies of each thing.
bool isTooFarToWrap(glm::vec2 point, const Bounds& bounds) {
    const auto isFar = [&](int axis) {
        return std::max(bounds.min[axis] - point[axis], point[axis] - bounds.max[axis]) > bounds.size()[axis];
    };
    return bounds.edges == Edges::Wrap && (isFar(0) || isFar(1));
}

constexpr const char* tooFarToWrap =
    " lies more than the arena's own size outside it, which is too far to wrap";

void checkOutline(const Ring& ring, const Bounds& bounds, const std::string& place) {
    checkRing(ring, place);
    for (std::size_t i = 0; i < ring.size(); ++i) {
        if (isTooFarToWrap(ring[i], bounds)) {
            throw InputError(indexed(place, i) + tooFarToWrap);
        }
    }
}

void checkHeight(float height, const std::string& place) {
    if (!(height > 0 && height <= limits::arenaSize)) {
        throw InputError(place + ".height must be above 0 and at most " + numberText(limits::arenaSize) +
                         ", not " + numberText(height));
    }
}

template <class Point>
void checkPlace(const Point& point, const std::string& place) {
    if (!isWithin(point, limits::coordinate)) {
        refuseRange(place, limits::coordinate, "m");
    }
}

void checkItem(const Obstacle& obstacle, const Bounds& bounds, const std::string& place) {
    checkOutline(obstacle.polygon, bounds, place + ".polygon");
    for (std::size_t hole = 0; hole < obstacle.holes.size(); ++hole) {
        checkRing(obstacle.holes[hole], indexed(place + ".holes", hole));
    }
    checkHeight(obstacle.height, place);
}

void checkItem(const Slope& slope, const Bounds& bounds, const std::string& place) {
    checkOutline(slope.polygon, bounds, place + ".polygon");
    for (const auto& [end, key] : {std::pair{slope.from, ".from"}, std::pair{slope.to, ".to"}}) {
        checkPlace(end, place + key);
        if (end.z < bounds.min.z) {
            throw InputError(place + key + " is at the height " + numberText(end.z) +
                             ", below the arena's floor at " + numberText(bounds.min.z));
        }
    }
    const glm::vec3 run = slope.to - slope.from;
    if (!slope.isPlatform() && std::max(std::abs(run.x), std::abs(run.y)) < limits::shortestRun) {
        throw InputError(place + ".to lies straight above or below its from, so the slope has no direction");
    }
}

void checkItem(const Hill& hill, const Bounds& bounds, const std::string& place) {
    checkPlace(hill.centre, place + ".centre");
    if (!(hill.radius >= limits::shortestRun && hill.radius <= limits::arenaSize)) {
        throw InputError(place + ".radius must be from " + numberText(limits::shortestRun) + " to " +
                         numberText(limits::arenaSize) + ", not " + numberText(hill.radius));
    }
    checkHeight(hill.height, place);
    if (isTooFarToWrap(hill.centre - hill.radius, bounds) ||
        isTooFarToWrap(hill.centre + hill.radius, bounds)) {
        throw InputError(place + " has a rim that" + tooFarToWrap);
    }
}

template <class Item>
void checkItems(const std::vector<Item>& items, const Bounds& bounds, const std::string& list) {
    std::set<std::uint32_t> ids;
    for (std::size_t i = 0; i < items.size(); ++i) {
        const std::string place = indexed(list, i);
        checkUniqueId(ids, items[i].id, place);
        checkItem(items[i], bounds, place);
    }
}

void checkTerrain(const Terrain& terrain) {
    checkPlace(terrain.min, "arena.terrain.min");
    checkPlace(terrain.max, "arena.terrain.max");
    if (std::min(terrain.max.x - terrain.min.x, terrain.max.y - terrain.min.y) < limits::shortestRun) {
        throw InputError("arena.terrain.max must lie north and east of arena.terrain.min");
    }
    const std::size_t rows = terrain.columns == 0 || !terrain.heights ? 0 : terrain.rows();
    if (std::min(rows, terrain.columns) < 2 || std::max(rows, terrain.columns) > limits::terrainSide ||
        terrain.heights->size() != rows * terrain.columns) {
        throw InputError("arena.terrain.heights must have 2 to " + countText(limits::terrainSide) +
                         " rows of as many heights, not " + countText(rows) + " of " +
                         countText(terrain.columns));
    }
    const std::vector<float>& heights = *terrain.heights;
    for (std::size_t i = 0; i < heights.size(); ++i) {
        if (!(heights[i] >= 0 && heights[i] <= limits::arenaSize)) {
            throw InputError(indexed(indexed("arena.terrain.heights", rows - 1 - i / terrain.columns),
                                     i % terrain.columns) +
                             " must be from 0 to " + numberText(limits::arenaSize) + ", not " +
                             numberText(heights[i]));
        }
    }
}

void checkArena(const Arena& arena) {
    checkBounds(arena.bounds);
    checkAtMost(arena.wallEdges(), limits::wallEdges, "arena.obstacles", "wall edges");
    checkAtMost(arena.slopes.size(), limits::slopes, "arena.slopes", "slopes");
    checkAtMost(arena.hills.size(), limits::hills, "arena.hills", "hills");
    std::size_t slopeEdges = 0;
    for (const Slope& slope : arena.slopes) {
        slopeEdges += slope.polygon.size();
    }
    checkAtMost(slopeEdges, limits::slopeEdges, "arena.slopes", "edges");
    checkItems(arena.obstacles, arena.bounds, "arena.obstacles");
    checkItems(arena.slopes, arena.bounds, "arena.slopes");
    checkItems(arena.hills, arena.bounds, "arena.hills");
    if (arena.terrain) {
        checkTerrain(*arena.terrain);
    }
}

template <class Owner>
void checkValues(const Owner& owner, std::span<const Parameter> table, const std::string& prefix) {
    for (const Parameter& parameter : table) {
        withErrorPrefix(prefix + std::string(parameter.key) + " ",
                        [&] { checkValue(parameter, valueOf(owner, parameter)); });
    }
}

void checkSpecies(const std::vector<Species>& all) {
    checkAtMost(all.size(), limits::species, "species", "species");
    std::set<std::string_view> names;
    for (std::size_t i = 0; i < all.size(); ++i) {
        const std::string place = indexed("species", i);
        if (all[i].name.empty()) {
            throw InputError(place + ".name is empty");
        }
        if (!names.insert(all[i].name).second) {
            throw InputError(place + ".name repeats " + inQuotes(all[i].name));
        }
        checkValues(all[i].behaviour, parametersOf(all[i].behaviour.model), place + ".parameters.");
    }
}

void checkSpawn(const Spawn& spawn, const std::string& place) {
    if (!spawn.polygon.empty()) {
        checkRing(spawn.polygon, place + ".polygon");
    }
    checkPoints(spawn.positions, place + ".positions", limits::coordinate, "m");
    checkPoints(spawn.velocities, place + ".velocities", limits::speed, "m/s");
    const std::string listed = countText(spawn.positions.size());
    if (!spawn.positions.empty() && !spawn.polygon.empty()) {
        throw InputError(place + " has both positions and a polygon; keep one");
    }
    if (!spawn.positions.empty() && spawn.count != spawn.positions.size()) {
        throw InputError(place + ".count is " + countText(spawn.count) + ", but positions lists " + listed);
    }
    if (!spawn.velocities.empty() && spawn.velocities.size() != spawn.positions.size()) {
        throw InputError(place + ".velocities lists " + countText(spawn.velocities.size()) +
                         ", but positions lists " + listed);
    }
    if (!(spawn.time >= 0 && spawn.time <= limits::waveTime)) {
        throw InputError(place + ".time must be from 0 to " + numberText(limits::waveTime) + ", not " +
                         numberText(spawn.time));
    }
}

void checkSpawns(const Scenario& scenario) {
    checkAtMost(scenario.spawns.size(), limits::spawns, "spawns", "spawns");
    std::set<std::uint32_t> ids;
    std::size_t agents = 0;
    for (std::size_t i = 0; i < scenario.spawns.size(); ++i) {
        const Spawn& spawn = scenario.spawns[i];
        const std::string place = indexed("spawns", i);
        checkUniqueId(ids, spawn.id, place);
        validate(spawn, scenario, place);
        agents += spawn.count;
        checkAtMost(agents, limits::agents, place + ".count", "agents in all");
    }
}

void checkRelations(const Scenario& scenario) {
    std::set<std::pair<std::size_t, std::size_t>> pairs;
    for (std::size_t i = 0; i < scenario.relations.size(); ++i) {
        const Relation& relation = scenario.relations[i];
        const std::string place = indexed("relations", i);
        if (std::max(relation.species, relation.other) >= scenario.species.size()) {
            throw InputError(place + " names a species that the scenario does not have");
        }
        const Species& species = scenario.species[relation.species];
        if (relation.species == relation.other) {
            throw InputError(place + ": " + inQuotes(species.name) + " cannot flee or hunt its own kind");
        }
        if (species.behaviour.model == Model::Leader) {
            throw InputError(place + ": " + inQuotes(species.name) +
                             " is a leader, which only makes for the player, and cannot flee or hunt");
        }
        if (!pairs.emplace(relation.species, relation.other).second) {
            throw InputError(place + ": " + inQuotes(species.name) + " already flees or hunts " +
                             inQuotes(scenario.species[relation.other].name));
        }
    }
}

void checkPlayer(const Player& player) {
    checkPlace(player.position, "player.position");
    checkAtMost(player.route.size(), limits::routePoints, "player.route", "points");
    checkPoints(player.route, "player.route", limits::coordinate, "m");
    checkValues(player, playerParameters(), "player.");
}

} // namespace

void validate(const Scenario& scenario) {
    checkValues(scenario.settings, settingParameters(), "");
    checkArena(scenario.arena);
    checkSpecies(scenario.species);
    checkSpawns(scenario);
    checkRelations(scenario);
    if (scenario.player) {
        checkPlayer(*scenario.player);
    }
    if (scenario.target) {
        validatePosition(*scenario.target, "target");
    }
}

void validate(const Spawn& spawn, const Scenario& scenario, const std::string& place) {
    if (spawn.species >= scenario.species.size()) {
        throw InputError(place + ".species is not one of the scenario's species");
    }
    checkAtMost(spawn.count, limits::agents, place + ".count", "agents");
    checkSpawn(spawn, place);
}

void validatePosition(glm::vec3 position, const char* place) {
    if (!isWithin(position, limits::coordinate)) {
        refuseRange(place, limits::coordinate, "m");
    }
}

void validateVelocity(glm::vec3 velocity, const char* place) {
    if (!isWithin(velocity, limits::speed)) {
        refuseRange(place, limits::speed, "m/s");
    }
}

} // namespace throng
