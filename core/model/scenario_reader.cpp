#include "model/assignment.h"
#include "model/file_format.h"
#include "model/json_reader.h"
#include "model/letter_case.h"
#include "model/limits.h"
#include "model/parameter.h"
#include "model/scenario_json.h"
#include "model/validation.h"
#include "model/wording.h"

#include <algorithm>
#include <set>

namespace throng {
namespace {

constexpr std::uint32_t noId = std::numeric_limits<std::uint32_t>::max();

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

glm::vec2 readPoint2(const JsonNode& node) {
    if (node.listSize() != 2) {
        node.refuse("must be [x, y]");
    }
    return {node[0].singlePrecision(), node[1].singlePrecision()};
}

// With `missingZ`, [x, y] will do.
glm::vec3 readPoint3(const JsonNode& node, std::optional<float> missingZ = std::nullopt) {
    const bool flat = node.listSize() == 2 && missingZ;
    if (node.listSize() != 3 && !flat) {
        node.refuse("must be [x, y, z]");
    }
    return {node[0].singlePrecision(), node[1].singlePrecision(),
            flat ? *missingZ : node[2].singlePrecision()};
}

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

std::string readName(const JsonNode& owner) {
    const auto name = owner.find("name");
    return name ? name->text() : "";
}

std::uint32_t readId(const JsonNode& owner) {
    const auto id = owner.find("id");
    return id ? static_cast<std::uint32_t>(id->wholeNumber(noId - 1)) : noId;
}

template <class Item>
void giveMissingIds(std::vector<Item>& items) {
    std::set<std::uint32_t> used;
    for (const Item& item : items) {
        used.insert(item.id);
    }
    std::uint32_t next = 0;
    for (Item& item : items) {
        if (item.id == noId) {
            while (used.count(next) != 0) {
                ++next;
            }
            item.id = next++;
        }
    }
}

double readValue(const JsonNode& node, const Parameter& parameter) {
    if (parameter.type() == ParameterType::Choice) {
        const std::string& name = node.text();
        return withErrorPrefix(node.place() + " ", [&] { return choiceNamed(parameter, name); });
    }
    return parameter.type() == ParameterType::Switch ? node.boolean() : node.number();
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

// `names` are in the order of the enumeration.
template <class Enum>
Enum readNamed(const JsonNode& node, std::string_view kind, std::span<const std::string_view> names) {
    const auto name = std::find(names.begin(), names.end(), inLowerCase(node.text()));
    if (name == names.end()) {
        throw InputError(node.place() + ": " + unknownName(kind, node.text(), {names.begin(), names.end()}));
    }
    return static_cast<Enum>(name - names.begin());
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

// A list whose items have ids, or none if the key is absent.
template <class Item>
std::vector<Item> readItems(const JsonNode& owner, std::string_view key,
                            Item (*read)(const JsonNode&, Warnings&), Warnings& warnings) {
    std::vector<Item> items;
    if (const auto list = owner.find(key)) {
        items = list->readList([&](const JsonNode& item) { return read(item, warnings); });
    }
    giveMissingIds(items);
    return items;
}

Arena readArena(const JsonNode& node, Warnings& warnings) {
    node.warnOfKeysOtherThan({"min", "max", "edges", "obstacles", "slopes", "hills", "terrain"}, warnings);
    Arena arena;
    if (const auto min = node.find("min")) {
        arena.bounds.min = readPoint3(*min);
    }
    if (const auto max = node.find("max")) {
        arena.bounds.max = readPoint3(*max);
    }
    if (const auto edges = node.find("edges")) {
        arena.bounds.edges = readNamed<Edges>(*edges, "kind of edge", file_format::edgeNames);
    }
    arena.obstacles = readItems(node, "obstacles", readObstacle, warnings);
    arena.slopes = readItems(node, "slopes", readSlope, warnings);
    arena.hills = readItems(node, "hills", readHill, warnings);
    if (const auto terrain = node.find("terrain")) {
        arena.terrain = readTerrain(*terrain, arena.bounds, warnings);
    }
    return arena;
}

Species readSpecies(const JsonNode& node, Warnings& warnings) {
    node.warnOfKeysOtherThan({"name", "model", "parameters"}, warnings);
    return {node.at("name").text(), readBehaviour(node, warnings)};
}

// Another letter case will do, unless that fits several.
std::size_t readSpeciesName(const JsonNode& node, const Scenario& scenario) {
    const std::string& given = node.text();
    const auto& all = scenario.species;
    const auto fits = [&](const Species& species) { return sameButForCase(species.name, given); };
    const std::string& name = std::count_if(all.begin(), all.end(), fits) == 1
                                  ? std::find_if(all.begin(), all.end(), fits)->name
                                  : given;
    return withErrorPrefix(node.place() + ": ", [&] { return speciesNamed(scenario, name); });
}

Spawn readSpawn(const JsonNode& node, const Scenario& scenario, Warnings& warnings) {
    node.warnOfKeysOtherThan(
        {"id", "name", "species", "count", "polygon", "positions", "velocities", "time", "start"}, warnings);
    Spawn spawn{.id = readId(node), .name = readName(node)};
    spawn.species = readSpeciesName(node.at("species"), scenario);

    const auto positions = node.find("positions");
    if (positions) {
        const float ground = scenario.arena.bounds.min.z;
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

Relation readRelation(const JsonNode& node, const Scenario& scenario, Warnings& warnings) {
    const auto [flees, hunts] = file_format::attitudeNames;
    node.warnOfKeysOtherThan({"species", flees, hunts}, warnings);
    const bool isHunter = node.find(hunts).has_value();
    if (isHunter == node.find(flees).has_value()) {
        node.refuse(R"(needs either "flees" or "hunts", with the other species' name)");
    }
    return {readSpeciesName(node.at("species"), scenario), isHunter ? Attitude::Hunts : Attitude::Flees,
            readSpeciesName(node.at(isHunter ? hunts : flees), scenario)};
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

} // namespace

Scenario scenarioFromJson(std::string_view text, Warnings& warnings) {
    const nlohmann::json json = parseJson(text);
    const JsonNode root(json);
    checkHeader(root, file_format::scenario);
    std::vector<std::string_view> keys = keysOf(settingParameters());
    keys.insert(keys.begin(), {"format", "version", "name", "seed", "arena", "species", "spawns", "relations",
                               "player", "target"});
    root.warnOfKeysOtherThan(keys, warnings);

    Scenario scenario{.name = readName(root)};
    if (const auto seed = root.find("seed")) {
        scenario.seed = seed->wholeNumber(std::numeric_limits<std::uint64_t>::max());
    }
    readValues(root, settingParameters(), scenario.settings);
    scenario.arena = readArena(root.at("arena"), warnings);
    if (const auto species = root.find("species")) {
        scenario.species =
            species->readList([&](const JsonNode& item) { return readSpecies(item, warnings); });
        validate(scenario); // bounds the species before each spawn searches them
    }
    if (const auto spawns = root.find("spawns")) {
        scenario.spawns =
            spawns->readList([&](const JsonNode& item) { return readSpawn(item, scenario, warnings); });
        giveMissingIds(scenario.spawns);
    }
    if (const auto relations = root.find("relations")) {
        scenario.relations =
            relations->readList([&](const JsonNode& item) { return readRelation(item, scenario, warnings); });
    }
    if (const auto player = root.find("player")) {
        scenario.player = readPlayer(*player, scenario.arena.bounds, warnings);
    }
    if (const auto target = root.find("target")) {
        scenario.target = readPoint3(*target);
    }
    validate(scenario);
    return scenario;
}

Preset presetFromJson(std::string_view text, Warnings& warnings) {
    const nlohmann::json json = parseJson(text);
    const JsonNode root(json);
    checkHeader(root, file_format::preset);
    root.warnOfKeysOtherThan({"format", "version", "name", "model", "parameters"}, warnings);
    return {readName(root), readBehaviour(root, warnings)};
}

bool isPresetJson(std::string_view text) {
    const nlohmann::json json = parseJson(text);
    const JsonNode root(json);
    return sameButForCase(root.at("format").text(), file_format::preset);
}

} // namespace throng
