#include "model/file_format.h"
#include "model/item_writer.h"
#include "model/parameter.h"
#include "model/scenario_json.h"

namespace throng {
namespace {

json::Members header(std::string_view format, const std::string& name) {
    return {{"format", json::text(format)},
            {"version", std::to_string(file_format::version)},
            {"name", json::text(name)}};
}

std::string arenaJson(const Arena& arena) {
    json::Members members = membersOf(arena.bounds);
    members.emplace_back("obstacles", json::list(each(arena.obstacles, obstacleJson)));
    if (!arena.slopes.empty()) {
        members.emplace_back("slopes", json::list(each(arena.slopes, slopeJson)));
    }
    if (!arena.hills.empty()) {
        members.emplace_back("hills", json::list(each(arena.hills, hillJson)));
    }
    if (arena.terrain) {
        members.emplace_back("terrain", terrainJson(*arena.terrain));
    }
    return json::object(members);
}

std::string relationJson(const Relation& relation, const Scenario& scenario) {
    json::Members members{{"species", json::text(scenario.species.at(relation.species).name)}};
    members.emplace_back(file_format::attitudeNames[static_cast<std::size_t>(relation.attitude)],
                         json::text(scenario.species.at(relation.other).name));
    return json::inlineObject(members);
}

} // namespace

std::string toJson(const Parameter& parameter, double value) {
    if (parameter.type() == ParameterType::Choice) {
        return json::text(parameter.choices[static_cast<std::size_t>(value)]);
    }
    if (parameter.type() == ParameterType::Switch) {
        return value != 0 ? "true" : "false";
    }
    if (parameter.type() == ParameterType::Count) {
        return std::to_string(static_cast<int>(value));
    }
    return json::number(static_cast<float>(value));
}

std::string toJson(const Scenario& scenario) {
    json::Members members = header(file_format::scenario, scenario.name);
    members.emplace_back("seed", std::to_string(scenario.seed));
    addSettings(members, scenario.settings);
    members.emplace_back("arena", arenaJson(scenario.arena));
    members.emplace_back("species", json::list(each(scenario.species, speciesJson)));
    members.emplace_back("spawns", json::list(each(scenario.spawns, [&](const Spawn& spawn) {
                             return spawnJson(spawn, json::text(scenario.species.at(spawn.species).name));
                         })));
    if (!scenario.relations.empty()) {
        members.emplace_back("relations", json::list(each(scenario.relations, [&](const Relation& relation) {
                                 return relationJson(relation, scenario);
                             })));
    }
    if (scenario.player) {
        members.emplace_back("player", playerJson(*scenario.player));
    }
    if (scenario.target) {
        members.emplace_back("target", pointJson(*scenario.target));
    }
    return json::object(members) + "\n";
}

std::string toJson(const Preset& preset) {
    return withBehaviour(header(file_format::preset, preset.name), preset.behaviour) + "\n";
}

} // namespace throng
