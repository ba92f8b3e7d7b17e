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

template <class Point>
bool isWithin(const Point& point, float limit) {
    for (int axis = 0; axis < Point::length(); ++axis) {
        if (!(std::abs(point[axis]) <= limit)) {
            return false;
        }
    }
    return true;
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

// A wrapping world knows only the nearest copies of each obstacle.
void checkWithinOneLap(const Ring& ring, const Bounds& bounds, const std::string& place) {
    for (std::size_t i = 0; i < ring.size() && bounds.edges == Edges::Wrap; ++i) {
        for (int axis = 0; axis < 2; ++axis) {
            if (std::max(bounds.min[axis] - ring[i][axis], ring[i][axis] - bounds.max[axis]) >
                bounds.size()[axis]) {
                throw InputError(indexed(place, i) +
                                 " lies more than the arena's own size outside it, which is too far to wrap");
            }
        }
    }
}

void checkObstacles(const Arena& arena) {
    const std::vector<Obstacle>& obstacles = arena.obstacles;
    std::set<std::uint32_t> ids;
    for (std::size_t i = 0; i < obstacles.size(); ++i) {
        const Obstacle& obstacle = obstacles[i];
        const std::string place = indexed("arena.obstacles", i);
        checkUniqueId(ids, obstacle.id, place);
        checkRing(obstacle.polygon, place + ".polygon");
        checkWithinOneLap(obstacle.polygon, arena.bounds, place + ".polygon");
        for (std::size_t hole = 0; hole < obstacle.holes.size(); ++hole) {
            checkRing(obstacle.holes[hole], indexed(place + ".holes", hole));
        }
        if (!(obstacle.height > 0 && obstacle.height <= limits::arenaSize)) {
            throw InputError(place + ".height must be above 0 and at most " + numberText(limits::arenaSize) +
                             ", not " + numberText(obstacle.height));
        }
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
        if (spawn.species >= scenario.species.size()) {
            throw InputError(place + ".species is not one of the scenario's species");
        }
        checkAtMost(spawn.count, limits::agents, place + ".count", "agents");
        agents += spawn.count;
        checkAtMost(agents, limits::agents, place + ".count", "agents in all");
        checkSpawn(spawn, place);
    }
}

} // namespace

void validate(const Scenario& scenario) {
    checkValues(scenario.settings, settingParameters(), "");
    checkBounds(scenario.arena.bounds);
    checkAtMost(scenario.arena.wallEdges(), limits::wallEdges, "arena.obstacles", "wall edges");
    checkObstacles(scenario.arena);
    checkSpecies(scenario.species);
    checkSpawns(scenario);
}

} // namespace throng
