#include "sim/spawner.h"

#include "model/limits.h"
#include "sim/random.h"
#include "sim/walls/free_place.h"

#include <limits>
#include <utility>

namespace throng {
namespace {

// A zone counts as solid after this many misses in a row, and as full once bodies have been in the way this
// often, plus so often for each agent placed. The latter keeps a hopeless count from taking long.
constexpr std::size_t missesOfSolidZone = 200'000;
constexpr std::size_t firstBumps = 20'000;
constexpr std::size_t bumpsPerAgent = 40;

constexpr std::uint32_t lastId = std::numeric_limits<std::int32_t>::max() - 1; // kernels compare ids as ints

// Finds free places, and remembers a failure, which has cost a search of the whole arena.
class PlaceFinder {
public:
    explicit PlaceFinder(const Walls& walls) : walls_(walls) {}

    bool isFree(glm::vec2 place, float radius) { return walls_.hasRoomFor(place, radius, near_); }

    std::optional<glm::vec2> nearest(glm::vec2 place, float radius) {
        if (radius >= hopelessRadius_) {
            return std::nullopt;
        }
        const std::optional<glm::vec2> free = nearestFreePlace(walls_, place, radius, near_);
        hopelessRadius_ = free ? hopelessRadius_ : radius;
        return free;
    }

private:
    const Walls& walls_;
    NearWalls near_;
    float hopelessRadius_ = std::numeric_limits<float>::max();
};

// The bodies with contact, in a grid that can grow one body at a time.
class Bodies {
public:
    Bodies(const WorldState& state, std::size_t capacity) : state_(state), next_(capacity, none) {
        for (const Species& species : state.scenario.species) {
            largest_ = std::max(largest_, species.behaviour.bodyContact ? species.behaviour.radius : 0);
        }
        if (largest_ > 0) {
            layout_ = GridLayout(state.scenario.arena.bounds, Point(2.01 * largest_), capacity);
            first_.assign(layout_.slots(), none);
        }
        for (std::uint32_t index = 0; index < state.agents.size(); ++index) {
            add(index);
        }
    }

    void add(std::uint32_t index) {
        if (behaviourOf(index).bodyContact) {
            next_[index] =
                std::exchange(first_[layout_.slotAt(state_.agents.x[index], state_.agents.y[index])], index);
        }
    }

    bool overlap(glm::vec2 place, float radius) const {
        const std::uint32_t ownColumn = layout_.columns.slotAt(place.x);
        const std::uint32_t ownRow = layout_.rows.slotAt(place.y);
        for (const IndexRange rows : layout_.rows.around(ownRow, ownRow, 1)) {
            for (const IndexRange columns : layout_.columns.around(ownColumn, ownColumn, 1)) {
                for (std::uint32_t row = rows.begin; row < rows.end; ++row) {
                    for (std::uint32_t column = columns.begin; column < columns.end; ++column) {
                        if (overlapInSlot(row * layout_.columns.slots() + column, place, radius)) {
                            return true;
                        }
                    }
                }
            }
        }
        return false;
    }

private:
    static constexpr std::uint32_t none = ~0U;

    const Behaviour& behaviourOf(std::uint32_t index) const {
        return state_.scenario.species[state_.agents.species[index]].behaviour;
    }

    bool overlapInSlot(std::uint32_t slot, Point place, double radius) const {
        for (std::uint32_t index = first_[slot]; index != none; index = next_[index]) {
            const Point offset = state_.scenario.arena.bounds.shortest(
                Point(state_.agents.x[index], state_.agents.y[index]) - place);
            const double touching = radius + behaviourOf(index).radius;
            if (squaredLength(offset) < touching * touching) {
                return true;
            }
        }
        return false;
    }

    const WorldState& state_;
    float largest_ = 0;
    GridLayout layout_;
    std::vector<std::uint32_t> first_; // by slot
    std::vector<std::uint32_t> next_;  // by agent
};

class Spawner {
public:
    Spawner(WorldState& state, const Walls& walls, std::size_t capacity)
        : state_(state), walls_(walls), capacity_(capacity), places_(walls), bodies_(state, capacity) {
        const std::size_t count = state.agents.size();
        state.agents.resize(capacity); // allocates once
        state.agents.resize(count);
    }

    std::size_t spawn(const Spawn& spawn) {
        const std::size_t before = state_.agents.size();
        const std::size_t wanted =
            std::min({spawn.count, capacity_ - before, std::size_t{lastId - state_.nextId}});
        if (spawn.positions.empty()) {
            fillZone(spawn, wanted);
        } else {
            placeListed(spawn, wanted);
        }
        return state_.agents.size() - before;
    }

private:
    RandomSequence randomFor(Purpose purpose) const {
        return {randomKey(state_.scenario.seed, state_.tick, purpose), state_.nextId};
    }

    void placeListed(const Spawn& spawn, std::size_t wanted) {
        const float radius = state_.scenario.species[spawn.species].behaviour.radius;
        for (std::size_t i = 0; i < wanted; ++i) {
            if (const auto place = places_.nearest(spawn.positions[i], radius)) {
                add(spawn.species, {*place, std::max(spawn.positions[i].z, walls_.bounds().min.z)},
                    spawn.velocities.empty() ? glm::vec3(0) : spawn.velocities[i]);
            }
        }
    }

    void fillZone(const Spawn& spawn, std::size_t wanted) {
        const Behaviour& behaviour = state_.scenario.species[spawn.species].behaviour;
        const Bounds& bounds = walls_.bounds();
        const SolidMap zone({{.polygon = spawn.polygon}});
        const Box box = boxToFill(spawn, bounds);
        std::size_t placed = 0;
        std::size_t misses = 0;
        std::size_t bumps = 0;
        RandomSequence random = randomFor(Purpose::Placement);
        while (placed < wanted && misses < missesOfSolidZone && bumps < firstBumps + bumpsPerAgent * placed) {
            const Point drawn = box.min + (box.max - box.min) * Point{random.next(), random.next()};
            const glm::vec2 place = walls_.wrapped(drawn);
            if ((!spawn.polygon.empty() && !zone.contains(drawn)) ||
                !places_.isFree(place, behaviour.radius)) {
                ++misses;
            } else if (behaviour.bodyContact && bodies_.overlap(place, behaviour.radius)) {
                ++bumps;
            } else {
                add(spawn.species, {place, bounds.min.z}, {0, 0, 0});
                random = randomFor(Purpose::Placement);
                ++placed;
                misses = 0;
            }
        }
    }

    static Box boxToFill(const Spawn& spawn, const Bounds& bounds) {
        if (spawn.polygon.empty()) {
            return {Point(bounds.min), Point(bounds.max)};
        }
        Box box = Box::around(spawn.polygon[0], 0);
        for (const glm::vec2 corner : spawn.polygon) {
            box = box.joined(Box::around(corner, 0));
        }
        return box;
    }

    void add(std::size_t species, glm::vec3 position, glm::vec3 velocity) {
        RandomSequence random = randomFor(Purpose::FirstHeading);
        const auto wanderTurns = static_cast<float>(random.next() - 0.5);
        Point heading(velocity);
        if (squaredLength(heading) < 1e-12) {
            do { // a point in a disc gives a direction with no trigonometry
                heading = Point{random.next(), random.next()} - 0.5;
            } while (squaredLength(heading) > 0.25 || squaredLength(heading) < 1e-6);
        }
        heading /= lengthOf(heading);

        AgentTable& agents = state_.agents;
        const auto i = static_cast<std::uint32_t>(agents.size());
        agents.resize(i + 1);
        agents.id[i] = state_.nextId++;
        agents.species[i] = static_cast<std::uint32_t>(species);
        agents.steeredAt[i] = stampOf(state_.tick) | neverSteered;
        agents.anchoredAt[i] = stampOf(state_.tick);
        agents.x[i] = agents.anchorX[i] = position.x;
        agents.y[i] = agents.anchorY[i] = position.y;
        agents.z[i] = position.z;
        agents.vx[i] = velocity.x;
        agents.vy[i] = velocity.y;
        agents.vz[i] = velocity.z;
        agents.headingX[i] = static_cast<float>(heading.x);
        agents.headingY[i] = static_cast<float>(heading.y);
        agents.wanderTurns[i] = wanderTurns;
        agents.effort[i] = 1;
        bodies_.add(i);
    }

    WorldState& state_;
    const Walls& walls_;
    std::size_t capacity_;
    PlaceFinder places_;
    Bodies bodies_;
};

} // namespace

std::vector<std::size_t> spawnAgents(WorldState& state, const Walls& walls, std::span<const Spawn> spawns) {
    std::size_t total = state.agents.size();
    for (const Spawn& spawn : spawns) {
        total += spawn.count;
    }
    Spawner spawner(state, walls, std::min(total, limits::agents));
    std::vector<std::size_t> placed;
    for (const Spawn& spawn : spawns) {
        placed.push_back(spawner.spawn(spawn));
    }
    return placed;
}

std::size_t freeBuriedAgents(WorldState& state, const Walls& walls) {
    AgentTable& agents = state.agents;
    PlaceFinder places(walls);
    std::vector<bool> homeless(agents.size());
    for (std::size_t i = 0; i < agents.size(); ++i) {
        const float radius = state.scenario.species[agents.species[i]].behaviour.radius;
        if (const auto place = places.nearest({agents.x[i], agents.y[i]}, radius)) {
            agents.x[i] = place->x;
            agents.y[i] = place->y;
            agents.z[i] = std::max(agents.z[i], walls.bounds().min.z);
            agents.clearance[i] = 0;
        } else {
            homeless[i] = true;
        }
    }
    const std::size_t before = agents.size();
    agents.remove(homeless);
    return before - agents.size();
}

} // namespace throng
