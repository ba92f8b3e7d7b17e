#include "sim/command_json.h"

#include "model/file_format.h"
#include "model/item_reader.h"
#include "model/item_writer.h"

#include <array>
#include <tuple>
#include <utility>

namespace throng {
namespace {

template <class Record, class Value>
struct Field {
    std::string_view key;
    Value Record::*member;
};

template <class Record, class Value>
constexpr Field<Record, Value> field(std::string_view key, Value Record::*member) {
    return {key, member};
}

template <class... Fields>
struct Form {
    std::string_view name;
    std::tuple<Fields...> fields;
};

template <class... Fields>
constexpr Form<Fields...> form(std::string_view name, Fields... fields) {
    return {name, {fields...}};
}

// One table serves writing and reading. Stored files hold these names and keys, so they never change.
template <class Record>
constexpr auto formOf = nullptr;
// clang-format off
template <> constexpr auto formOf<SetParameter> = form("set_parameter",
    field("species", &SetParameter::species), field("key", &SetParameter::key), field("value", &SetParameter::value));
template <> constexpr auto formOf<SetSetting> = form("set_setting",
    field("key", &SetSetting::key), field("value", &SetSetting::value));
template <> constexpr auto formOf<SetPopulation> = form("set_population",
    field("species", &SetPopulation::species), field("count", &SetPopulation::count));
template <> constexpr auto formOf<AddAgents> = form("add_agents",
    field("spawn", &AddAgents::spawn), field("count", &AddAgents::count));
template <> constexpr auto formOf<SetSpecies> = form("set_species",
    field("entries", &SetSpecies::entries));
template <> constexpr auto formOf<SetSpecies::Entry> = form("",
    field("species", &SetSpecies::Entry::species), field("was", &SetSpecies::Entry::was));
template <> constexpr auto formOf<SetSpawns> = form("set_spawns",
    field("spawns", &SetSpawns::spawns));
template <> constexpr auto formOf<PutObstacle> = form("put_obstacle",
    field("obstacle", &PutObstacle::obstacle));
template <> constexpr auto formOf<RemoveObstacle> = form("remove_obstacle",
    field("id", &RemoveObstacle::id));
template <> constexpr auto formOf<SetBounds> = form("set_bounds",
    field("bounds", &SetBounds::bounds));
template <> constexpr auto formOf<SetSlopes> = form("set_slopes",
    field("slopes", &SetSlopes::slopes));
template <> constexpr auto formOf<SetHills> = form("set_hills",
    field("hills", &SetHills::hills));
template <> constexpr auto formOf<SetTerrain> = form("set_terrain",
    field("terrain", &SetTerrain::terrain));
template <> constexpr auto formOf<SetRelations> = form("set_relations",
    field("relations", &SetRelations::relations));
template <> constexpr auto formOf<Relation> = form("",
    field("species", &Relation::species), field("attitude", &Relation::attitude), field("other", &Relation::other));
template <> constexpr auto formOf<SetPlayer> = form("set_player",
    field("player", &SetPlayer::player));
template <> constexpr auto formOf<SetTarget> = form("set_target",
    field("target", &SetTarget::target));
template <> constexpr auto formOf<DrivePlayer> = form("drive_player",
    field("direction", &DrivePlayer::direction));
template <> constexpr auto formOf<Shoot> = form("shoot",
    field("direction", &Shoot::direction));
template <> constexpr auto formOf<MovePlayer> = form("move_player",
    field("position", &MovePlayer::position));
template <> constexpr auto formOf<SpawnAgents> = form("spawn_agents",
    field("spawn", &SpawnAgents::spawn));
template <> constexpr auto formOf<RemoveAgents> = form("remove_agents",
    field("ids", &RemoveAgents::ids));
template <> constexpr auto formOf<MoveAgent> = form("move_agent",
    field("id", &MoveAgent::id), field("position", &MoveAgent::position), field("velocity", &MoveAgent::velocity));
template <> constexpr auto formOf<FreezeAgent> = form("freeze_agent",
    field("id", &FreezeAgent::id), field("frozen", &FreezeAgent::frozen));
// clang-format on

template <class Record, class Visit>
void forEachField(Record& record, const Visit& visit) {
    std::apply([&](auto... fields) { (visit(fields.key, record.*fields.member), ...); },
               formOf<std::remove_const_t<Record>>.fields);
}

class Writer {
public:
    template <class Record>
    static std::string record(const Record& record, json::Members members = {}) {
        forEachField(record, [&](std::string_view key, const auto& value) { add(members, key, value); });
        return json::inlineObject(members);
    }

private:
    template <class Value>
    static void add(json::Members& members, std::string_view key, const Value& value) {
        members.emplace_back(key, write(value));
    }
    template <class Value>
    static void add(json::Members& members, std::string_view key, const std::optional<Value>& value) {
        if (value) {
            add(members, key, *value);
        }
    }

    template <class Whole>
    requires std::is_unsigned_v<Whole>
    static std::string write(Whole value) { return std::to_string(value); }
    static std::string write(bool value) { return value ? "true" : "false"; }
    static std::string write(double value) { return nlohmann::json(value).dump(); }
    static std::string write(const std::string& value) { return json::text(value); }
    static std::string write(glm::vec2 point) { return pointJson(point); }
    static std::string write(glm::vec3 point) { return pointJson(point); }
    static std::string write(Attitude attitude) {
        return json::text(file_format::attitudeNames[static_cast<std::size_t>(attitude)]);
    }
    static std::string write(const Bounds& bounds) { return json::inlineObject(membersOf(bounds)); }
    static std::string write(const Obstacle& obstacle) { return obstacleJson(obstacle); }
    static std::string write(const Slope& slope) { return slopeJson(slope); }
    static std::string write(const Hill& hill) { return hillJson(hill); }
    static std::string write(const Terrain& terrain) { return terrainJson(terrain); }
    static std::string write(const Species& species) { return speciesJson(species); }
    static std::string write(const Player& player) { return playerJson(player); }
    static std::string write(const Spawn& spawn) { return spawnJson(spawn, write(spawn.species)); }
    static std::string write(const Relation& relation) { return record(relation); }
    static std::string write(const SetSpecies::Entry& entry) { return record(entry); }
    template <class Item>
    static std::string write(const std::vector<Item>& items) {
        return json::inlineList(each(items, [](const Item& item) { return write(item); }));
    }
};

class Reader {
public:
    std::vector<Command> commands(const JsonNode& list) {
        std::vector<Command> commands = list.readList([this](const JsonNode& node) {
            return command(node, std::make_index_sequence<std::variant_size_v<Command>>());
        });
        // A key that is passed over would give another run than its writer had.
        if (!unknownKeys_.empty()) {
            throw InputError(unknownKeys_.front());
        }
        return commands;
    }

private:
    template <std::size_t... kinds>
    Command command(const JsonNode& node, std::index_sequence<kinds...> /*all*/) {
        static constexpr std::array names{formOf<std::variant_alternative_t<kinds, Command>>.name...};
        Command blanks[]{Command(std::in_place_index<kinds>)...};
        Command& command = blanks[readNamed<std::size_t>(node.at("command"), "command", names)];
        std::visit([&](auto& kind) { record(node, kind, {"command"}); }, command);
        return std::move(command);
    }

    template <class Record>
    void record(const JsonNode& node, Record& record, std::vector<std::string_view> keys = {}) {
        forEachField(record, [&](std::string_view key, auto& value) {
            keys.push_back(key);
            take(node, key, value);
        });
        node.warnOfKeysOtherThan(keys, unknownKeys_);
    }

    template <class Value>
    void take(const JsonNode& owner, std::string_view key, Value& value) {
        read(owner.at(key), value);
    }
    template <class Value>
    void take(const JsonNode& owner, std::string_view key, std::optional<Value>& value) {
        if (const auto node = owner.find(key)) {
            read(*node, value.emplace());
        }
    }

    template <class Whole>
    requires std::is_unsigned_v<Whole>
    static void read(const JsonNode& node, Whole& value) {
        value = static_cast<Whole>(node.wholeNumber(std::numeric_limits<std::uint32_t>::max()));
    }
    static void read(const JsonNode& node, bool& value) { value = node.boolean(); }
    static void read(const JsonNode& node, double& value) { value = node.number(); }
    static void read(const JsonNode& node, std::string& value) { value = node.text(); }
    static void read(const JsonNode& node, glm::vec2& point) { point = readPoint2(node); }
    static void read(const JsonNode& node, glm::vec3& point) { point = readPoint3(node); }
    static void read(const JsonNode& node, Attitude& attitude) {
        attitude = readNamed<Attitude>(node, "attitude", file_format::attitudeNames);
    }
    void read(const JsonNode& node, Bounds& bounds) {
        node.warnOfKeysOtherThan({"min", "max", "edges"}, unknownKeys_);
        bounds = readBounds(node);
    }
    void read(const JsonNode& node, Obstacle& obstacle) { obstacle = readObstacle(node, unknownKeys_); }
    void read(const JsonNode& node, Slope& slope) { slope = readSlope(node, unknownKeys_); }
    void read(const JsonNode& node, Hill& hill) { hill = readHill(node, unknownKeys_); }
    void read(const JsonNode& node, Terrain& terrain) { terrain = readTerrain(node, {}, unknownKeys_); }
    void read(const JsonNode& node, Species& species) { species = readSpecies(node, unknownKeys_); }
    void read(const JsonNode& node, Player& player) { player = readPlayer(node, {}, unknownKeys_); }
    void read(const JsonNode& node, Spawn& spawn) {
        spawn = readSpawn(node, {}, unknownKeys_);
        take(node, "species", spawn.species);
    }
    void read(const JsonNode& node, Relation& relation) { record(node, relation); }
    void read(const JsonNode& node, SetSpecies::Entry& entry) { record(node, entry); }
    template <class Item>
    void read(const JsonNode& node, std::vector<Item>& items) {
        for (std::size_t i = 0; i < node.listSize(); ++i) {
            read(node[i], items.emplace_back());
        }
    }

    Warnings unknownKeys_;
};

// A line break within a text is written as an escape, so any that is left is only layout.
std::string onOneLine(const std::string& json) {
    std::string line;
    bool indenting = false;
    for (const char character : json) {
        indenting = character == '\n' || (indenting && character == ' ');
        if (!indenting) {
            line += character;
        }
    }
    return line;
}

} // namespace

std::string toJson(const std::vector<Command>& commands) {
    const auto write = []<class Kind>(const Kind& kind) {
        return Writer::record(kind, {{"command", json::text(formOf<Kind>.name)}});
    };
    return onOneLine(
        json::inlineList(each(commands, [&](const Command& command) { return std::visit(write, command); })));
}

std::vector<Command> commandsFromJson(std::string_view text) {
    const nlohmann::json json = parseJson(text);
    return commandsFromJson(JsonNode(json));
}

std::vector<Command> commandsFromJson(const JsonNode& list) {
    return Reader().commands(list);
}

} // namespace throng
