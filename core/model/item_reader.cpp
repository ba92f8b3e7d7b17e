#include "model/item_reader.h"

#include "model/file_format.h"
#include "model/limits.h"

namespace throng {
namespace {

Ring readRing(const JsonNode& node) {
    Ring ring = node.readList(readPoint2);
    if (ring.empty()) { // which in a spawn would mean the whole arena
        node.refuse("needs at least 3 points, and has 0");
    }
    if (ring.size() > 3 && ring.front() == ring.back()) {
        ring.pop_back();
    }
    return ring;
}

std::uint32_t readId(const JsonNode& owner) {
    const auto id = owner.find("id");
    return id ? static_cast<std::uint32_t>(id->wholeNumber(noId - 1)) : noId;
}

template <class Owner>
void readValues(const JsonNode& node, std::span<const Parameter> table, Owner& owner) {
    for (const Parameter& parameter : table) {
        if (const auto entry = node.find(parameter.key)) {
            const double value = readValue(*entry, parameter);
            withErrorPrefix(entry->place() + " ", [&] { setValue(owner, parameter, value); });
        }
    }
}

} // namespace

void checkHeader(const JsonNode& root, std::string_view expectedFormat) {
    const JsonNode format = root.at("format");
    if (!sameButForCase(format.text(), expectedFormat)) {
        format.refuse("must be " + inQuotes(expectedFormat) + " here, not " + inQuotes(format.text()));
    }
    const JsonNode version = root.at("version");
    const std::uint64_t number = version.wholeNumber(noId);
    if (number > file_format::version) {
        version.refuse("is " + std::to_string(number) +
                       ", from a newer Throng; this one reads up to version " +
                       std::to_string(file_format::version));
    }
    if (number == 0) {
        version.refuse("must be 1 or more");
    }
}

double readValue(const JsonNode& node, const Parameter& parameter) {
    if (parameter.type() == ParameterType::Choice) {
        const std::string& name = node.text();
        return withErrorPrefix(node.place() + " ", [&] { return choiceNamed(parameter, name); });
    }
    return parameter.type() == ParameterType::Switch ? node.boolean() : node.number();
}

glm::vec2 readPoint2(const JsonNode& node) {
    if (node.listSize() != 2) {
        node.refuse("must be [x, y]");
    }
    return {node[0].singlePrecision(), node[1].singlePrecision()};
}

glm::vec3 readPoint3(const JsonNode& node, std::optional<float> missingZ) {
    const bool flat = node.listSize() == 2 && missingZ;
    if (node.listSize() != 3 && !flat) {
        node.refuse("must be [x, y, z]");
    }
    return {node[0].singlePrecision(), node[1].singlePrecision(),
            flat ? *missingZ : node[2].singlePrecision()};
}

std::string readName(const JsonNode& owner) {
    const auto name = owner.find("name");
    return name ? name->text() : "";
}

Settings readSettings(const JsonNode& owner) {
    Settings settings;
    readValues(owner, settingParameters(), settings);
    return settings;
}

Bounds readBounds(const JsonNode& owner) {
    Bounds bounds;
    if (const auto min = owner.find("min")) {
        bounds.min = readPoint3(*min);
    }
    if (const auto max = owner.find("max")) {
        bounds.max = readPoint3(*max);
    }
    if (const auto edges = owner.find("edges")) {
        bounds.edges = readNamed<Edges>(*edges, "kind of edge", file_format::edgeNames);
    }
    return bounds;
}

Behaviour readBehaviour(const JsonNode& owner, Warnings& warnings) {
    Behaviour behaviour;
    if (const auto model = owner.find("model")) {
        const std::string name = inLowerCase(model->text());
        behaviour = Behaviour(withErrorPrefix(model->place() + ": ", [&] { return modelNamed(name); }));
    }
    if (const auto parameters = owner.find("parameters")) {
        parameters->warnOfKeysOtherThan(keysOf(parametersOf(behaviour.model)), warnings);
        readValues(*parameters, parametersOf(behaviour.model), behaviour);
    }
    return behaviour;
}

Obstacle readObstacle(const JsonNode& node, Warnings& warnings) {
    node.warnOfKeysOtherThan({"id", "name", "polygon", "holes", "height"}, warnings);
    Obstacle obstacle{.id = readId(node), .polygon = readRing(node.at("polygon")), .name = readName(node)};
    if (const auto holes = node.find("holes")) {
        obstacle.holes = holes->readList(readRing);
    }
    if (const auto height = node.find("height")) {
        obstacle.height = height->singlePrecision();
    }
    return obstacle;
}

Slope readSlope(const JsonNode& node, Warnings& warnings) {
    node.warnOfKeysOtherThan({"id", "name", "polygon", "from", "to"}, warnings);
    return {readId(node), readRing(node.at("polygon")), readPoint3(node.at("from")),
            readPoint3(node.at("to")), readName(node)};
}

Hill readHill(const JsonNode& node, Warnings& warnings) {
    node.warnOfKeysOtherThan({"id", "name", "centre", "radius", "height"}, warnings);
    return {readId(node), readPoint2(node.at("centre")), node.at("radius").singlePrecision(),
            node.at("height").singlePrecision(), readName(node)};
}

Terrain readTerrain(const JsonNode& node, const Bounds& bounds, Warnings& warnings) {
    node.warnOfKeysOtherThan({"min", "max", "heights"}, warnings);
    const auto corner = [&](std::string_view key, glm::vec2 otherwise) {
        const auto given = node.find(key);
        return given ? readPoint2(*given) : otherwise;
    };
    const JsonNode rows = node.at("heights");
    const std::size_t columns = rows.listSize() == 0 ? 0 : rows[0].listSize();
    std::vector<float> heights;
    // The file has north at the top, as a picture does.
    for (std::size_t index = rows.listSize(); index-- > 0;) {
        const JsonNode row = rows[index];
        if (row.listSize() != columns) {
            row.refuse("has " + countText(row.listSize()) + " heights, but the first row has " +
                       countText(columns));
        }
        for (std::size_t column = 0; column < columns; ++column) {
            heights.push_back(row[column].singlePrecision());
        }
    }
    return {corner("min", bounds.min), corner("max", bounds.max), columns,
            std::make_shared<const std::vector<float>>(std::move(heights))};
}

Species readSpecies(const JsonNode& node, Warnings& warnings) {
    node.warnOfKeysOtherThan({"name", "model", "parameters"}, warnings);
    return {node.at("name").text(), readBehaviour(node, warnings)};
}

Spawn readSpawn(const JsonNode& node, const Bounds& bounds, Warnings& warnings) {
    node.warnOfKeysOtherThan(
        {"id", "name", "species", "count", "polygon", "positions", "velocities", "time", "start"}, warnings);
    Spawn spawn{.id = readId(node), .name = readName(node)};

    const auto positions = node.find("positions");
    if (positions) {
        const float ground = bounds.min.z;
        spawn.positions = positions->readList([&](const JsonNode& item) { return readPoint3(item, ground); });
    }
    if (const auto velocities = node.find("velocities")) {
        spawn.velocities = velocities->readList([](const JsonNode& item) { return readPoint3(item, 0.0F); });
    }
    spawn.count = positions && !node.find("count") ? spawn.positions.size()
                                                   : node.at("count").wholeNumber(limits::agents);
    if (positions && spawn.positions.empty() && spawn.count > 0) {
        node.at("count").refuse("is " + countText(spawn.count) + ", but positions lists 0");
    }
    if (const auto polygon = node.find("polygon")) {
        spawn.polygon = readRing(*polygon);
    }
    if (const auto time = node.find("time")) {
        spawn.time = time->singlePrecision();
    }
    if (const auto start = node.find("start")) {
        spawn.start = readNamed<SpawnStart>(*start, "start", file_format::startNames);
    }
    return spawn;
}

Player readPlayer(const JsonNode& node, const Bounds& bounds, Warnings& warnings) {
    std::vector<std::string_view> keys = keysOf(playerParameters());
    keys.insert(keys.begin(), {"position", "route", "loop"});
    node.warnOfKeysOtherThan(keys, warnings);
    Player player;
    player.position = readPoint3(node.at("position"), bounds.min.z);
    if (const auto route = node.find("route")) {
        // A height does no harm: the player walks on the ground.
        player.route = route->readList([](const JsonNode& point) {
            return point.listSize() == 3 ? glm::vec2(readPoint3(point)) : readPoint2(point);
        });
    }
    if (const auto loop = node.find("loop")) {
        player.loop = loop->boolean();
    }
    readValues(node, playerParameters(), player);
    return player;
}

} // namespace throng
