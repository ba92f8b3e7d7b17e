#include "capi/game.h"
#include "model/json_reader.h"
#include "model/json_writer.h"
#include "model/limits.h"
#include "model/scenario_json.h"
#include "model/wording.h"
#include "sim/command_json.h"

// Each of these becomes commands, as an edit in the studio does.
using namespace throng;
using namespace throng::capi;

namespace {

// Before memory is set aside for so many.
std::uint32_t limited(std::uint32_t count, std::size_t limit, const char* name) {
    if (count > limit) {
        refuseValue(std::string(name) + " must be at most " + countText(limit) + ", not " + countText(count));
    }
    return count;
}

Ring polygonIn(const Game& game, const throng_vec3* corners, std::uint32_t count) {
    return game.space().listIn<glm::vec2>(corners, limited(count, limits::wallEdges, "corner_count"),
                                          "corners");
}

Spawn spawnOf(const Game& game, std::uint32_t species, std::uint32_t count) {
    game.speciesAt(species);
    return {.species = species, .count = limited(count, limits::agents, "count")};
}

void bring(Game& game, Spawn spawn, std::uint32_t* firstId, std::uint32_t* placed) {
    const std::uint32_t first = game.world().nextId();
    game.apply(SpawnAgents{std::move(spawn)});
    setIfAsked(firstId, first);
    setIfAsked(placed, game.world().nextId() - first);
}

std::uint32_t living(const Game& game, std::uint32_t id) {
    game.indexOf(id);
    return id;
}

// A saved state would hold replacement characters instead, and could then have one name twice.
std::string nameIn(const char* given) {
    std::string name = required(given, "name");
    if (parseJson(json::text(name)) != name) {
        refuseValue("name must be UTF-8");
    }
    return name;
}

Behaviour behaviourIn(const char* preset, std::uint32_t size, Warnings& warnings) {
    return failingAs(THRONG_ERROR_DOCUMENT,
                     [&] { return presetFromJson(documentOf(preset, size, "preset"), warnings).behaviour; });
}

Command commandToSet(const Scenario& scenario, const ParameterPath& path, double value) {
    const std::string key(path.parameter->key);
    if (path.owner == ParameterPath::Owner::Species) {
        return SetParameter{path.species, key, value};
    }
    if (path.owner == ParameterPath::Owner::Settings) {
        return SetSetting{key, value};
    }
    Player player = *scenario.player;
    withErrorPrefix(key + " ", [&] { setValue(player, *path.parameter, value); });
    return SetPlayer{std::move(player)};
}

} // namespace

throng_result throng_spawn_at(throng_world* world, uint32_t species, uint32_t count,
                              const throng_vec3* positions, const throng_vec3* velocities, uint32_t* first_id,
                              uint32_t* placed) {
    return changing(world, [&](Game& game) {
        Spawn spawn = spawnOf(game, species, count);
        spawn.positions = game.space().listIn<glm::vec3>(positions, count, "positions");
        spawn.velocities =
            game.space().listIn<glm::vec3>(velocities, velocities == nullptr ? 0 : count, "velocities");
        bring(game, std::move(spawn), first_id, placed);
    });
}

throng_result throng_spawn_within(throng_world* world, uint32_t species, uint32_t count,
                                  const throng_vec3* corners, uint32_t corner_count, uint32_t* first_id,
                                  uint32_t* placed) {
    return changing(world, [&](Game& game) {
        Spawn spawn = spawnOf(game, species, count);
        spawn.polygon = polygonIn(game, corners, corner_count);
        bring(game, std::move(spawn), first_id, placed);
    });
}

throng_result throng_remove_agents(throng_world* world, const uint32_t* ids, uint32_t count) {
    return changing(world, [&](Game& game) {
        RemoveAgents removal;
        for (const std::uint32_t id : listOf(ids, limited(count, limits::agents, "count"), "ids")) {
            removal.ids.push_back(living(game, id));
        }
        game.apply(std::move(removal));
    });
}

throng_result throng_set_agent_position(throng_world* world, uint32_t id, const throng_vec3* position) {
    return changing(world, [&](Game& game) {
        game.apply(MoveAgent{living(game, id), game.space().in(position, "position")});
    });
}

throng_result throng_set_agent_positions(throng_world* world, const uint32_t* ids,
                                         const throng_vec3* positions, uint32_t count) {
    return changing(world, [&](Game& game) {
        const throng_vec3* position =
            listOf(positions, limited(count, limits::agents, "count"), "positions").data();
        std::vector<Command> moves;
        for (const std::uint32_t id : listOf(ids, count, "ids")) {
            moves.emplace_back(MoveAgent{living(game, id), game.space().in(position++, "positions")});
        }
        game.apply(moves);
    });
}

throng_result throng_set_agent_velocity(throng_world* world, uint32_t id, const throng_vec3* velocity) {
    return changing(world, [&](Game& game) {
        game.apply(MoveAgent{.id = living(game, id), .velocity = game.space().in(velocity, "velocity")});
    });
}

throng_result throng_freeze_agent(throng_world* world, uint32_t id, uint32_t frozen) {
    return changing(world, [&](Game& game) { game.apply(FreezeAgent{living(game, id), frozen != 0}); });
}

throng_result throng_set_player(throng_world* world, const throng_vec3* position) {
    return changing(world, [&](Game& game) {
        if (position == nullptr) {
            game.apply(SetPlayer{});
            return;
        }
        const MovePlayer move{game.space().in(position, "position")};
        if (game.scenario().player) {
            game.apply(move);
            return;
        }
        Player player;
        player.position = move.position;
        game.apply({SetPlayer{player}, move});
    });
}

throng_result throng_drive_player(throng_world* world, const throng_vec3* direction) {
    return changing(world, [&](Game& game) {
        game.player();
        DrivePlayer drive;
        if (direction != nullptr) {
            drive.direction = glm::vec2(game.space().directionIn(direction, "direction"));
        }
        game.apply(drive);
    });
}

throng_result throng_set_target(throng_world* world, const throng_vec3* target) {
    return changing(world, [&](Game& game) {
        game.apply(target == nullptr ? SetTarget{} : SetTarget{game.space().in(target, "target")});
    });
}

throng_result throng_add_species(throng_world* world, const char* name, const char* preset, uint32_t size,
                                 uint32_t* species) {
    return changing(world, [&](Game& game) {
        SetSpecies all;
        for (const Species& one : game.scenario().species) {
            all.entries.push_back({one, all.entries.size()});
        }
        const auto number = static_cast<std::uint32_t>(all.entries.size());
        Warnings warnings;
        const Behaviour behaviour = behaviourIn(preset, size, warnings);
        all.entries.push_back({{nameIn(name), behaviour}});
        game.apply(std::move(all));
        game.addNotices(std::move(warnings));
        setIfAsked(species, number);
    });
}

throng_result throng_apply_preset(throng_world* world, uint32_t species, const char* preset, uint32_t size) {
    return changing(world, [&](Game& game) {
        const Species& present = game.speciesAt(species);
        Warnings warnings;
        const Behaviour wanted = behaviourIn(preset, size, warnings);
        if (wanted.model != present.behaviour.model) {
            refuseValue("the preset is for the model " + inQuotes(nameOf(wanted.model)) + ", and " +
                        inQuotes(present.name) + " has the model " +
                        inQuotes(nameOf(present.behaviour.model)));
        }
        std::vector<Command> changes;
        for (const Parameter& parameter : parametersOf(wanted.model)) {
            if (const double value = valueOf(wanted, parameter);
                value != valueOf(present.behaviour, parameter)) {
                changes.emplace_back(SetParameter{species, std::string(parameter.key), value});
            }
        }
        game.apply(changes);
        game.addNotices(std::move(warnings));
    });
}

throng_result throng_set_parameter(throng_world* world, const char* path, double value) {
    return changing(world,
                    [&](Game& game) { game.apply(commandToSet(game.scenario(), game.pathTo(path), value)); });
}

throng_result throng_set_budget(throng_world* world, uint32_t agents_per_tick) {
    return throng_set_parameter(world, "update_budget", agents_per_tick);
}

throng_result throng_add_obstacle(throng_world* world, const throng_vec3* corners, uint32_t corner_count,
                                  float height, uint32_t* id) {
    return changing(world, [&](Game& game) {
        const std::uint32_t unused = game.unusedObstacleId();
        game.apply(PutObstacle{{.id = unused,
                                .polygon = polygonIn(game, corners, corner_count),
                                .height = game.space().in(height)}});
        setIfAsked(id, unused);
    });
}

throng_result throng_remove_obstacle(throng_world* world, uint32_t id) {
    return changing(world, [&](Game& game) {
        failingAs(THRONG_ERROR_NOT_FOUND, [&] { game.apply(RemoveObstacle{id}); });
    });
}

throng_result throng_apply_commands(throng_world* world, const char* commands, uint32_t size) {
    return changing(world, [&](Game& game) {
        failingAs(THRONG_ERROR_DOCUMENT,
                  [&] { game.apply(commandsFromJson(documentOf(commands, size, "commands"))); });
    });
}
