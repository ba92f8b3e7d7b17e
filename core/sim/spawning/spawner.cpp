#include "sim/spawning/spawner.h"

#include "model/limits.h"
#include "sim/spawning/body_grid.h"
#include "sim/spawning/relocation.h"
#include "sim/spawning/water_places.h"
#include "sim/walls/free_place.h"

#include <limits>

namespace throng {
namespace {

// A zone counts as full once bodies have been in the way this often, plus so often for each agent placed.
// That keeps a hopeless count from taking long.
constexpr std::size_t firstBumps = 5'000;
constexpr std::size_t bumpsPerAgent = 40;

constexpr std::uint32_t lastId = std::numeric_limits<std::int32_t>::max() - 1; // kernels compare ids as ints

std::optional<glm::vec3> velocityOf(const Spawn& spawn, std::size_t index) {
    return spawn.velocities.empty() ? std::nullopt : std::optional(spawn.velocities[index]);
}

class Spawner {
public:
    Spawner(WorldState& state, const Surroundings& around, std::size_t capacity)
        : state_(state), around_(around), capacity_(capacity), places_(around.walls), water_(around),
          bodies_(around.walls.bounds(), capacity) {
        const std::size_t count = state.agents.size();
        state.agents.resize(capacity); // allocates once
        state.agents.resize(count);
        for (std::size_t index = 0; index < count; ++index) {
            noteBody(index);
        }
    }

    SpawnResult spawn(const Spawn& spawn) {
        const std::size_t wanted =
            std::min({spawn.count, capacity_ - state_.agents.size(), std::size_t{lastId - state_.nextId}});
        const Model model = state_.scenario.species[spawn.species].behaviour.model;
        if (isAdrift(model, around_) && spawn.positions.empty() && spawn.polygon.empty()) {
            return fillBall(spawn, wanted);
        }
        if (fillsVolume(model)) {
            return spawn.positions.empty() ? fillWater(spawn, wanted) : placeListedSwimmers(spawn, wanted);
        }
        return spawn.positions.empty() ? fillZone(spawn, wanted) : placeListed(spawn, wanted);
    }

private:
    RandomSequence randomFor(Purpose purpose) const {
        return {randomKey(state_.scenario.seed, state_.tick, purpose), state_.nextId};
    }

    void noteBody(std::size_t index) {
        const AgentTable& agents = state_.agents;
        const Behaviour& behaviour = state_.scenario.species[agents.species[index]].behaviour;
        if (behaviour.bodyContact) {
            bodies_.add({agents.x[index], agents.y[index]}, behaviour.radius);
        }
    }

    SpawnResult placeListed(const Spawn& spawn, std::size_t wanted) {
        const float radius = state_.scenario.species[spawn.species].behaviour.radius;
        SpawnResult result;
        for (std::size_t i = 0; i < wanted; ++i) {
            const glm::vec3 listed = spawn.positions[i];
            if (const auto place = places_.nearest(listed, radius)) {
                add(spawn.species, {*place, std::max(listed.z, groundAt(around_, *place))},
                    velocityOf(spawn, i));
                ++result.placed;
                result.moved += *place != around_.walls.wrapped(Point(listed)) ? 1 : 0;
            }
        }
        return result;
    }

    SpawnResult fillZone(const Spawn& spawn, std::size_t wanted) {
        const Behaviour& behaviour = state_.scenario.species[spawn.species].behaviour;
        ZoneSampler zone({around_, Gait(behaviour), near_, nearCliffs_}, spawn.polygon);
        SpawnResult result;
        std::size_t bumps = 0;
        RandomSequence random = randomFor(Purpose::Placement);
        while (result.placed < wanted && bumps < firstBumps + bumpsPerAgent * result.placed) {
            const std::optional<glm::vec2> place = zone.draw(random);
            if (!place) {
                result.zoneIsSolid = result.placed + bumps == 0;
                break;
            }
            if (behaviour.bodyContact && bodies_.overlaps(*place, behaviour.radius)) {
                ++bumps;
                continue;
            }
            add(spawn.species, {*place, groundAt(around_, *place)}, std::nullopt);
            random = randomFor(Purpose::Placement);
            ++result.placed;
        }
        return result;
    }

    SpawnResult placeListedSwimmers(const Spawn& spawn, std::size_t wanted) {
        const Behaviour& behaviour = state_.scenario.species[spawn.species].behaviour;
        SpawnResult result;
        for (std::size_t i = 0; i < wanted; ++i) {
            const glm::vec3 listed = spawn.positions[i];
            if (const auto place = water_.nearest(listed, behaviour)) {
                addSwimmer(spawn.species, *place, velocityOf(spawn, i));
                ++result.placed;
                result.moved += *place != glm::vec3(around_.walls.wrapped(Point(listed)), listed.z) ? 1 : 0;
            }
        }
        return result;
    }

    SpawnResult fillWater(const Spawn& spawn, std::size_t wanted) {
        const Behaviour& behaviour = state_.scenario.species[spawn.species].behaviour;
        WaterSampler zone({around_, Gait(behaviour), near_, nearCliffs_}, spawn.polygon);
        SpawnResult result;
        for (; result.placed < wanted; ++result.placed) {
            RandomSequence random = randomFor(Purpose::Placement);
            const std::optional<glm::vec3> place = zone.draw(random);
            if (!place) {
                result.zoneIsSolid = result.placed == 0;
                break;
            }
            addSwimmer(spawn.species, *place, std::nullopt);
        }
        return result;
    }

    // The ball, or the ellipsoid, that fits the arena's box.
    SpawnResult fillBall(const Spawn& spawn, std::size_t wanted) {
        const Bounds& bounds = around_.walls.bounds();
        SpawnResult result;
        for (; result.placed < wanted; ++result.placed) {
            RandomSequence random = randomFor(Purpose::Placement);
            addSwimmer(spawn.species, Place(bounds.min) + Place(bounds.size()) * (randomInBall(random) + 0.5),
                       std::nullopt);
        }
        return result;
    }

    void addSwimmer(std::size_t species, glm::vec3 position, std::optional<glm::vec3> velocity) {
        RandomSequence random = randomFor(Purpose::FirstHeading);
        const double speed = velocity ? lengthOf(Place(*velocity)) : 0;
        const glm::vec3 heading =
            speed < 1e-6 ? randomDirection(random) : glm::vec3(Place(*velocity) / speed);
        add(species, position, velocity.value_or(heading * state_.scenario.species[species].behaviour.speed));
        AgentTable& agents = state_.agents;
        const std::size_t i = agents.size() - 1;
        agents.headingX[i] = heading.x;
        agents.headingY[i] = heading.y;
        agents.headingZ[i] = heading.z;
    }

    void add(std::size_t species, glm::vec3 position, std::optional<glm::vec3> given) {
        const Behaviour& behaviour = state_.scenario.species[species].behaviour;
        RandomSequence random = randomFor(Purpose::FirstHeading);
        const auto wanderTurns = static_cast<float>(random.next() - 0.5);
        Point heading(given.value_or(glm::vec3(0)));
        if (squaredLength(heading) < 1e-12) {
            do { // a point in a disc gives a direction with no trigonometry
                heading = Point{random.next(), random.next()} - 0.5;
            } while (squaredLength(heading) > 0.25 || squaredLength(heading) < 1e-6);
        }
        heading /= lengthOf(heading);
        const glm::vec3 cruising(heading * static_cast<double>(behaviour.speed), 0);
        const glm::vec3 velocity = given.value_or(swims(behaviour.model) ? cruising : glm::vec3(0));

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
        if (swims(behaviour.model)) {
            agents.anchorZ[i] = position.z;
        }
        agents.vx[i] = velocity.x;
        agents.vy[i] = velocity.y;
        agents.vz[i] = velocity.z;
        agents.headingX[i] = static_cast<float>(heading.x);
        agents.headingY[i] = static_cast<float>(heading.y);
        agents.wanderTurns[i] = wanderTurns;
        agents.effort[i] = 1;
        noteBody(i);
    }

    WorldState& state_;
    const Surroundings& around_;
    std::size_t capacity_;
    PlaceFinder places_;
    WaterFinder water_;
    BodyGrid bodies_;
    NearWalls near_;
    NearCliffs nearCliffs_;
};

} // namespace

std::vector<SpawnResult> spawnAgents(WorldState& state, const Surroundings& around,
                                     std::span<const Spawn> spawns) {
    std::size_t total = state.agents.size();
    for (const Spawn& spawn : spawns) {
        total += spawn.count;
    }
    Spawner spawner(state, around, std::min(total, limits::agents));
    std::vector<SpawnResult> results;
    for (const Spawn& spawn : spawns) {
        results.push_back(spawner.spawn(spawn));
    }
    return results;
}

} // namespace throng
