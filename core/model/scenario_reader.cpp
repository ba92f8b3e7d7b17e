#include "model/assignment.h"
#include "model/file_format.h"
#include "model/item_reader.h"
#include "model/letter_case.h"
#include "model/parameter.h"
#include "model/scenario_json.h"
#include "model/validation.h"
#include "model/wording.h"

#include <algorithm>
#include <set>

namespace throng {
namespace {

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
    Arena arena{.bounds = readBounds(node)};
    arena.obstacles = readItems(node, "obstacles", readObstacle, warnings);
    arena.slopes = readItems(node, "slopes", readSlope, warnings);
    arena.hills = readItems(node, "hills", readHill, warnings);
    if (const auto terrain = node.find("terrain")) {
        arena.terrain = readTerrain(*terrain, arena.bounds, warnings);
    }
    return arena;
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
    scenario.settings = readSettings(root);
    scenario.arena = readArena(root.at("arena"), warnings);
    if (const auto species = root.find("species")) {
        scenario.species =
            species->readList([&](const JsonNode& item) { return readSpecies(item, warnings); });
        validate(scenario); // bounds the species before each spawn searches them
    }
    if (const auto spawns = root.find("spawns")) {
        scenario.spawns = spawns->readList([&](const JsonNode& item) {
            Spawn spawn = readSpawn(item, scenario.arena.bounds, warnings);
            spawn.species = readSpeciesName(item.at("species"), scenario);
            return spawn;
        });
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
    if (text.size() > 1'000'000 && inLowerCase(text).find(file_format::preset) == std::string::npos) {
        return false; // spares parsing a large scenario twice
    }
    const nlohmann::json json = parseJson(text);
    const JsonNode root(json);
    return sameButForCase(root.at("format").text(), file_format::preset);
}

} // namespace throng
