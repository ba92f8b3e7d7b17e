#include "model/file_format.h"
#include "model/json_writer.h"
#include "model/parameter.h"
#include "model/scenario_json.h"

namespace throng {
namespace {

template <class Item, class Write>
std::vector<std::string> each(const std::vector<Item>& items, Write write) {
    std::vector<std::string> written;
    written.reserve(items.size());
    for (const Item& item : items) {
        written.push_back(write(item));
    }
    return written;
}

template <class Point>
std::string pointJson(const Point& point) {
    std::vector<std::string> components(Point::length());
    for (int axis = 0; axis < Point::length(); ++axis) {
        components[axis] = json::number(point[axis]);
    }
    return json::inlineList(components);
}

template <class Point>
std::string pointsJson(const std::vector<Point>& points) {
    return json::inlineList(each(points, pointJson<Point>));
}

template <class Owner>
void addValues(json::Members& members, const Owner& owner, std::span<const Parameter> table) {
    for (const Parameter& parameter : table) {
        members.emplace_back(parameter.key, toJson(parameter, valueOf(owner, parameter)));
    }
}

std::string withBehaviour(json::Members members, const Behaviour& behaviour) {
    json::Members parameters;
    addValues(parameters, behaviour, parametersOf(behaviour.model));
    members.emplace_back("model", json::text(nameOf(behaviour.model)));
    members.emplace_back("parameters", json::object(parameters));
    return json::object(members);
}

json::Members header(std::string_view format, const std::string& name) {
    return {{"format", json::text(format)},
            {"version", std::to_string(file_format::version)},
            {"name", json::text(name)}};
}

// The item's id and any name, and then the rest.
template <class Item>
json::Members identified(const Item& item, const json::Members& rest) {
    json::Members members{{"id", std::to_string(item.id)}};
    if (!item.name.empty()) {
        members.emplace_back("name", json::text(item.name));
    }
    members.insert(members.end(), rest.begin(), rest.end());
    return members;
}

std::string obstacleJson(const Obstacle& obstacle) {
    json::Members members = identified(
        obstacle, {{"height", json::number(obstacle.height)}, {"polygon", pointsJson(obstacle.polygon)}});
    if (!obstacle.holes.empty()) {
        members.emplace_back("holes", json::inlineList(each(obstacle.holes, pointsJson<glm::vec2>)));
    }
    return json::inlineObject(members);
}

std::string slopeJson(const Slope& slope) {
    return json::inlineObject(identified(slope, {{"from", pointJson(slope.from)},
                                                 {"to", pointJson(slope.to)},
                                                 {"polygon", pointsJson(slope.polygon)}}));
}

std::string hillJson(const Hill& hill) {
    return json::inlineObject(identified(hill, {{"centre", pointJson(hill.centre)},
                                                {"radius", json::number(hill.radius)},
                                                {"height", json::number(hill.height)}}));
}

std::string terrainJson(const Terrain& terrain) {
    std::vector<std::string> rows;
    std::vector<std::string> heights(terrain.columns);
    for (std::size_t row = terrain.rows(); row-- > 0;) {
        for (std::size_t column = 0; column < terrain.columns; ++column) {
            heights[column] = json::number(terrain.at(column, row));
        }
        rows.push_back(json::inlineList(heights));
    }
    return json::object(
        {{"min", pointJson(terrain.min)}, {"max", pointJson(terrain.max)}, {"heights", json::list(rows)}});
}

std::string arenaJson(const Arena& arena) {
    json::Members members{
        {"min", pointJson(arena.bounds.min)},
        {"max", pointJson(arena.bounds.max)},
        {"edges", json::text(file_format::edgeNames[static_cast<std::size_t>(arena.bounds.edges)])},
        {"obstacles", json::list(each(arena.obstacles, obstacleJson))}};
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

std::string speciesJson(const Species& species) {
    return withBehaviour({{"name", json::text(species.name)}}, species.behaviour);
}

std::string spawnJson(const Spawn& spawn, const Scenario& scenario) {
    json::Members members =
        identified(spawn, {{"species", json::text(scenario.species.at(spawn.species).name)}});
    if (spawn.start != SpawnStart::Time) {
        members.emplace_back("start",
                             json::text(file_format::startNames[static_cast<std::size_t>(spawn.start)]));
    }
    if (spawn.isWave()) {
        members.emplace_back("time", json::number(spawn.time));
    }
    if (spawn.positions.empty()) {
        members.emplace_back("count", std::to_string(spawn.count));
    } else {
        members.emplace_back("positions", pointsJson(spawn.positions));
    }
    if (!spawn.velocities.empty()) {
        members.emplace_back("velocities", pointsJson(spawn.velocities));
    }
    if (!spawn.polygon.empty()) {
        members.emplace_back("polygon", pointsJson(spawn.polygon));
    }
    return json::inlineObject(members);
}

std::string relationJson(const Relation& relation, const Scenario& scenario) {
    json::Members members{{"species", json::text(scenario.species.at(relation.species).name)}};
    members.emplace_back(file_format::attitudeNames[static_cast<std::size_t>(relation.attitude)],
                         json::text(scenario.species.at(relation.other).name));
    return json::inlineObject(members);
}

std::string playerJson(const Player& player) {
    json::Members members{{"position", pointJson(player.position)},
                          {"route", pointsJson(player.route)},
                          {"loop", player.loop ? "true" : "false"}};
    addValues(members, player, playerParameters());
    return json::object(members);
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
    addValues(members, scenario.settings, settingParameters());
    members.emplace_back("arena", arenaJson(scenario.arena));
    members.emplace_back("species", json::list(each(scenario.species, speciesJson)));
    members.emplace_back("spawns", json::list(each(scenario.spawns, [&](const Spawn& spawn) {
                             return spawnJson(spawn, scenario);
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
