#include "capi/game.h"
#include "model/assignment.h"
#include "model/validation.h"
#include "model/wording.h"
#include "sim/agent_table.h"

#include <cstring>

// Reading a world.
using namespace throng;
using namespace throng::capi;

namespace {

std::uint32_t stateOf(const Agent& agent) {
    return (agent.lunging ? THRONG_STATE_CHASING : 0) |
           (agent.reachedPlayer ? THRONG_STATE_REACHED_PLAYER : 0) | (agent.stuck ? THRONG_STATE_STUCK : 0) |
           (agent.frozen ? THRONG_STATE_FROZEN : 0);
}

struct HostArray {
    void* values;
    std::uint32_t stride;
    std::uint32_t capacity;
    std::uint32_t* count;

    template <class Item, class ValueOf>
    void fill(std::span<const Item> items, const ValueOf& valueOf) const {
        constexpr std::size_t size = sizeof valueOf(items[0]);
        if (stride != 0 && stride < size) {
            refuseValue("stride must be 0 or at least " + std::to_string(size) + " bytes, not " +
                        std::to_string(stride));
        }
        requireRoom(items.size(), values, "values", capacity, count);
        const std::size_t step = stride == 0 ? size : stride;
        auto* const bytes = static_cast<std::byte*>(values);
        for (std::size_t i = 0; i < items.size(); ++i) {
            const auto value = valueOf(items[i]);
            std::memcpy(bytes + i * step, &value, size);
        }
    }
};

void readField(const Game& game, std::uint32_t field, const HostArray& array) {
    using Entry = Chronicle::Entry;
    const World& world = game.world();
    const AgentTable& table = world.agentTable();
    const std::span<const Entry> entries = game.chronicle().agents();
    const std::span<const std::uint32_t> indices = world.indicesById();
    const Space space = game.space();
    const Bounds bounds = game.scenario().arena.bounds;
    const float blend = game.blend();
    switch (field) {
    case THRONG_FIELD_ID:
        return array.fill(entries, [](const Entry& entry) { return entry.id; });
    case THRONG_FIELD_SPECIES:
        return array.fill(entries, [](const Entry& entry) { return entry.species; });
    case THRONG_FIELD_STATE:
        return array.fill(indices, [&](std::uint32_t i) { return stateOf(world.agent(i)); });
    case THRONG_FIELD_POSITION:
        return array.fill(entries, [&](const Entry& entry) { return space.out(entry.position.now); });
    case THRONG_FIELD_VELOCITY:
        return array.fill(indices, [&](std::uint32_t i) {
            return space.out({table.vx[i], table.vy[i], table.vz[i]});
        });
    case THRONG_FIELD_HEADING:
        return array.fill(indices, [&](std::uint32_t i) {
            return space.directionOut({table.headingX[i], table.headingY[i], table.headingZ[i]});
        });
    case THRONG_FIELD_DRAWN_POSITION:
        return array.fill(entries, [&](const Entry& entry) {
            return space.out(drawnPosition(entry.position, blend, bounds));
        });
    case THRONG_FIELD_DRAWN_HEADING:
        return array.fill(entries, [&](const Entry& entry) {
            return space.directionOut(drawnHeading(entry.heading, blend));
        });
    default:
        refuseValue("field must be one of THRONG_FIELD_..., not " + std::to_string(field));
    }
}

template <class Item>
void copyOut(std::span<const Item> items, Item* array, const char* name, std::uint32_t capacity,
             std::uint32_t* count) {
    requireRoom(items.size(), array, name, capacity, count);
    std::copy(items.begin(), items.end(), array);
}

glm::vec3 placeIn(const Game& game, const throng_vec3* given, const char* name) {
    const glm::vec3 place = game.space().in(given, name);
    validatePosition(place, name);
    return place;
}

float reachIn(const Game& game, float length, const char* name) {
    if (!(length >= 0)) {
        refuseValue(std::string(name) + " must be at least 0, not " + numberText(length));
    }
    return game.space().in(length);
}

} // namespace

throng_result throng_get_status(throng_world* world, throng_status* status) {
    return reading(world, [&](Game& game) {
        const Scenario& scenario = game.scenario();
        // A mirrored axis swaps the ends.
        const throng_vec3 a = game.space().out(scenario.arena.bounds.min);
        const throng_vec3 b = game.space().out(scenario.arena.bounds.max);
        *required(status, "status") = {.tick = game.world().tick(),
                                       .time = game.world().time(),
                                       .agent_count = static_cast<std::uint32_t>(game.world().agentCount()),
                                       .species_count = static_cast<std::uint32_t>(scenario.species.size()),
                                       .tick_rate = scenario.settings.tickRate,
                                       .blend = game.blend(),
                                       .min = {a.x, std::min(a.y, b.y), std::min(a.z, b.z)},
                                       .max = {b.x, std::max(a.y, b.y), std::max(a.z, b.z)},
                                       .simd = THRONG_SIMD_NONE +
                                               static_cast<std::uint32_t>(game.world().instructionSet()),
                                       .has_player = scenario.player ? 1U : 0U};
    });
}

throng_result throng_read(throng_world* world, uint32_t field, void* values, uint32_t stride,
                          uint32_t capacity, uint32_t* count) {
    return reading(world, [&](Game& game) { readField(game, field, {values, stride, capacity, count}); });
}

throng_result throng_get_agent(throng_world* world, uint32_t id, throng_agent* agent) {
    return reading(world, [&](Game& game) {
        required(agent, "agent");
        const Agent found = game.world().agent(game.indexOf(id));
        const Space& space = game.space();
        *agent = {id,
                  found.species,
                  stateOf(found),
                  space.out(found.position),
                  space.out(found.velocity),
                  space.directionOut(found.heading)};
    });
}

throng_result throng_find_within(throng_world* world, const throng_vec3* centre, float radius, uint32_t* ids,
                                 uint32_t capacity, uint32_t* count) {
    return reading(world, [&](Game& game) {
        const glm::vec3 place = placeIn(game, centre, "centre");
        required(count, "count");
        copyOut(game.idsWithin(place, reachIn(game, radius, "radius")), ids, "ids", capacity, count);
    });
}

throng_result throng_cast_ray(throng_world* world, const throng_vec3* origin, const throng_vec3* direction,
                              float max_distance, throng_hit* hit) {
    return reading(world, [&](Game& game) {
        required(hit, "hit");
        const glm::vec3 from = placeIn(game, origin, "origin");
        const glm::dvec3 way = game.space().directionIn(direction, "direction");
        const float reach = reachIn(game, max_distance, "max_distance");
        const double length = std::sqrt(way.x * way.x + way.y * way.y + way.z * way.z);
        if (length == 0) {
            refuseValue("direction must not be 0");
        }
        *hit = {.id = THRONG_NO_AGENT};
        if (const std::optional<RayHit> first = game.world().firstAlong(from, way);
            first && first->distance <= reach) {
            const glm::vec3 point = glm::dvec3(from) + way * (first->distance / length);
            *hit = {first->id, game.space().out(first->distance), game.space().out(point)};
        }
    });
}

throng_result throng_read_events(throng_world* world, throng_event* events, uint32_t capacity,
                                 uint32_t* count) {
    return reading(world, [&](Game& game) {
        copyOut(game.chronicle().events(), events, "events", capacity, required(count, "count"));
    });
}

throng_result throng_get_player(throng_world* world, throng_player* player) {
    return reading(world, [&](Game& game) {
        required(player, "player");
        const PlayerState state = game.player();
        const Space& space = game.space();
        const glm::vec3 drawn =
            drawnPosition(*game.chronicle().player(), game.blend(), game.scenario().arena.bounds);
        *player = {space.out(state.position), space.out(drawn), space.out(state.velocity),
                   space.directionOut({state.heading, 0}), state.reached};
    });
}

throng_result throng_find_species(throng_world* world, const char* name, uint32_t* species) {
    return reading(world, [&](Game& game) {
        required(species, "species");
        *species = static_cast<std::uint32_t>(failingAs(
            THRONG_ERROR_NOT_FOUND, [&] { return speciesNamed(game.scenario(), required(name, "name")); }));
    });
}

throng_result throng_get_species(throng_world* world, uint32_t species, throng_species* details) {
    return reading(world, [&](Game& game) {
        required(details, "details");
        const Behaviour& body = game.speciesAt(species).behaviour;
        const bool swimmer = swims(body.model);
        *details = {game.space().out(body.radius),
                    game.space().out(swimmer ? 2 * body.radius : body.bodyHeight()), swimmer ? 1U : 0U};
    });
}

throng_result throng_get_species_name(throng_world* world, uint32_t species, char* name, uint32_t capacity,
                                      uint32_t* size) {
    return reading(world, [&](Game& game) {
        const std::string& text = game.speciesAt(species).name;
        copyOut<char>({text.c_str(), text.size() + 1}, name, "name", capacity, required(size, "size"));
    });
}

throng_result throng_get_parameter(throng_world* world, const char* path, double* value) {
    return reading(world, [&](Game& game) {
        required(value, "value");
        *value = valueAt(game.scenario(), game.pathTo(path));
    });
}
