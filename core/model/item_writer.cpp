#include "model/item_writer.h"

#include "model/file_format.h"
#include "model/scenario_json.h"

namespace throng {
namespace {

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

} // namespace

void addSettings(json::Members& members, const Settings& settings) {
    addValues(members, settings, settingParameters());
}

json::Members membersOf(const Bounds& bounds) {
    return {{"min", pointJson(bounds.min)},
            {"max", pointJson(bounds.max)},
            {"edges", json::text(file_format::edgeNames[static_cast<std::size_t>(bounds.edges)])}};
}

std::string withBehaviour(json::Members members, const Behaviour& behaviour) {
    json::Members parameters;
    addValues(parameters, behaviour, parametersOf(behaviour.model));
    members.emplace_back("model", json::text(nameOf(behaviour.model)));
    members.emplace_back("parameters", json::object(parameters));
    return json::object(members);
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

std::string speciesJson(const Species& species) {
    return withBehaviour({{"name", json::text(species.name)}}, species.behaviour);
}

std::string spawnJson(const Spawn& spawn, const std::string& species) {
    json::Members members = identified(spawn, {{"species", species}});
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

std::string playerJson(const Player& player) {
    json::Members members{{"position", pointJson(player.position)},
                          {"route", pointsJson(player.route)},
                          {"loop", player.loop ? "true" : "false"}};
    addValues(members, player, playerParameters());
    return json::object(members);
}

} // namespace throng
