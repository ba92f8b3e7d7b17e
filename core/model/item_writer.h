#pragma once

#include "model/json_writer.h"
#include "model/scenario.h"

// Writing the parts that scenarios and commands are made of.
namespace throng {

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

void addSettings(json::Members& members, const Settings& settings);
json::Members membersOf(const Bounds& bounds);
// An object of the members, the model and its parameters.
std::string withBehaviour(json::Members members, const Behaviour& behaviour);

std::string obstacleJson(const Obstacle& obstacle);
std::string slopeJson(const Slope& slope);
std::string hillJson(const Hill& hill);
std::string terrainJson(const Terrain& terrain);
std::string speciesJson(const Species& species);
std::string playerJson(const Player& player);
// `species` is JSON: a name in a scenario, and a number in a command.
std::string spawnJson(const Spawn& spawn, const std::string& species);

} // namespace throng
