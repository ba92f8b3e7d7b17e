#include "exporting/schemas.h"

#include "model/file_format.h"
#include "model/json_writer.h"
#include "model/limits.h"
#include "model/parameter.h"
#include "model/scenario_json.h"

#include <limits>

namespace throng {
namespace {

using json::inlineObject;
using json::Members;
using Names = std::vector<std::string_view>;

Members operator+(Members first, const Members& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

std::string namesJson(std::span<const std::string_view> names) {
    std::vector<std::string> items;
    for (const std::string_view name : names) {
        items.push_back(json::text(name));
    }
    return json::inlineList(items);
}

Members typed(std::string_view type) {
    return {{"type", json::text(type)}};
}

Members between(float min, float max) {
    return typed("number") + Members{{"minimum", json::number(min)}, {"maximum", json::number(max)}};
}

Members wholeUpTo(std::uint64_t max) {
    return typed("integer") + Members{{"minimum", "0"}, {"maximum", std::to_string(max)}};
}

std::string described(std::string_view description, const Members& schema) {
    return inlineObject(Members{{"description", json::text(description)}} + schema);
}

std::string oneOfNames(std::span<const std::string_view> names) {
    return inlineObject({{"enum", namesJson(names)}});
}

std::string requiring(const Names& keys) {
    return inlineObject({{"required", namesJson(keys)}});
}

std::string named(std::string_view definition) {
    return inlineObject({{"$ref", json::text("#/definitions/" + std::string(definition))}});
}

Members listOf(const std::string& item, std::size_t fewest = 0, std::size_t most = 0) {
    Members schema = typed("array") + Members{{"items", item}};
    if (fewest > 0) {
        schema.emplace_back("minItems", std::to_string(fewest));
    }
    if (most > 0) {
        schema.emplace_back("maxItems", std::to_string(most));
    }
    return schema;
}

Members record(const Members& properties, const Names& required = {}) {
    Members schema = typed("object") +
                     Members{{"properties", json::object(properties)}, {"additionalProperties", "false"}};
    if (!required.empty()) {
        schema.emplace_back("required", namesJson(required));
    }
    return schema;
}

std::string parameterSchema(const Parameter& parameter) {
    const std::string unit = parameter.unit.empty() ? "" : " Unit: " + std::string(parameter.unit) + ".";
    Members schema{{"title", json::text(parameter.label)},
                   {"description", json::text(std::string(parameter.help) + unit)}};
    if (parameter.type() == ParameterType::Choice) {
        schema.emplace_back("enum", namesJson(parameter.choices));
    } else if (parameter.type() == ParameterType::Switch) {
        schema = schema + typed("boolean");
    } else {
        schema = schema + typed(parameter.type() == ParameterType::Count ? "integer" : "number") +
                 Members{{"minimum", toJson(parameter, parameter.allowed.min)},
                         {"maximum", toJson(parameter, parameter.allowed.max)}};
    }
    schema.emplace_back("default", toJson(parameter, parameter.initial));
    return inlineObject(schema);
}

Members propertiesOf(std::span<const Parameter> table) {
    Members properties;
    for (const Parameter& parameter : table) {
        properties.emplace_back(parameter.key, parameterSchema(parameter));
    }
    return properties;
}

Members modelDefinitions() {
    Members definitions;
    for (const Model model : allModels) {
        definitions.emplace_back(nameOf(model), json::object(record(propertiesOf(parametersOf(model)))));
    }
    return definitions;
}

// An object with a model, which decides what its parameters may be.
Members withBehaviour(const Members& properties, const Names& required) {
    const Model usual = Behaviour().model;
    Names models;
    std::vector<std::string> cases;
    for (const Model model : allModels) {
        models.push_back(nameOf(model));
        const std::string name = inlineObject({{"const", json::text(nameOf(model))}});
        Members condition{{"properties", inlineObject({{"model", name}})}};
        if (model != usual) {
            condition.emplace_back("required", namesJson(Names{"model"}));
        }
        const std::string parameters = inlineObject({{"parameters", named(nameOf(model))}});
        cases.push_back(inlineObject(
            {{"if", inlineObject(condition)}, {"then", inlineObject({{"properties", parameters}})}}));
    }
    const Members own{
        {"model", inlineObject({{"enum", namesJson(models)}, {"default", json::text(nameOf(usual))}})},
        {"parameters", inlineObject(typed("object"))}};
    return record(properties + own, required) + Members{{"allOf", json::list(cases)}};
}

Members header(std::string_view format) {
    return {{"format", inlineObject({{"const", json::text(format)}})},
            {"version", inlineObject({{"const", std::to_string(file_format::version)}})},
            {"name", inlineObject(typed("string"))}};
}

std::string item(const Members& properties, const Names& required, const Members& more = {}) {
    const Members identity{{"id", inlineObject(wholeUpTo(std::numeric_limits<std::uint32_t>::max() - 1))},
                           {"name", inlineObject(typed("string"))}};
    return json::object(record(identity + properties, required) + more);
}

Members arenaDefinitions() {
    const std::string coordinate = inlineObject(between(-limits::coordinate, limits::coordinate));
    const Members height =
        typed("number") + Members{{"exclusiveMinimum", "0"}, {"maximum", json::number(limits::arenaSize)}};
    const std::string terrainRow =
        inlineObject(listOf(inlineObject(between(0, limits::arenaSize)), 2, limits::terrainSide));
    return {
        {"xy", described("Metres east and north", listOf(coordinate, 2, 2))},
        {"xyz", described("Metres east, north and up", listOf(coordinate, 3, 3))},
        {"place", described("Metres east, north and, unless on the floor, up", listOf(coordinate, 2, 3))},
        {"ring", described("A closed loop, in either direction", listOf(named("xy"), 3))},
        {"obstacle", item({{"polygon", named("ring")},
                           {"holes", inlineObject(listOf(named("ring")))},
                           {"height", described("Above the highest ground along its outline", height)}},
                          {"polygon"})},
        {"slope", item({{"polygon", named("ring")}, {"from", named("xyz")}, {"to", named("xyz")}},
                       {"polygon", "from", "to"})},
        {"hill", item({{"centre", named("xy")},
                       {"radius", inlineObject(between(limits::shortestRun, limits::arenaSize))},
                       {"height", inlineObject(height)}},
                      {"centre", "radius", "height"})},
        {"terrain",
         json::object(record({{"min", named("xy")},
                              {"max", named("xy")},
                              {"heights", described("Rows from the north, of metres above the floor",
                                                    listOf(terrainRow, 2, limits::terrainSide))}},
                             {"heights"}))},
        {"arena", json::object(record({{"min", named("xyz")},
                                       {"max", named("xyz")},
                                       {"edges", oneOfNames(file_format::edgeNames)},
                                       {"obstacles", inlineObject(listOf(named("obstacle")))},
                                       {"slopes", inlineObject(listOf(named("slope"), 0, limits::slopes))},
                                       {"hills", inlineObject(listOf(named("hill"), 0, limits::hills))},
                                       {"terrain", named("terrain")}}))}};
}

Members populationDefinitions() {
    const std::string name = inlineObject(typed("string") + Members{{"minLength", "1"}});
    const std::string velocity =
        inlineObject(listOf(inlineObject(between(-limits::speed, limits::speed)), 2, 3));
    const auto [flees, hunts] = file_format::attitudeNames;
    const Members player{{"position", named("place")},
                         {"route", inlineObject(listOf(named("place"), 0, limits::routePoints))},
                         {"loop", inlineObject(typed("boolean"))}};
    return {{"species", json::object(withBehaviour({{"name", name}}, {"name"}))},
            {"spawn", item({{"species", name},
                            {"count", inlineObject(wholeUpTo(limits::agents))},
                            {"polygon", named("ring")},
                            {"positions", inlineObject(listOf(named("place")))},
                            {"velocities", inlineObject(listOf(velocity))},
                            {"time", described("In seconds", between(0, limits::waveTime))},
                            {"start", oneOfNames(file_format::startNames)}},
                           {"species"},
                           {{"anyOf", json::inlineList({requiring({"count"}), requiring({"positions"})})},
                            {"not", requiring({"polygon", "positions"})}})},
            {"relation",
             json::object(record({{"species", name}, {flees, name}, {hunts, name}}, {"species"}) +
                          Members{{"oneOf", json::inlineList({requiring({flees}), requiring({hunts})})}})},
            {"player", json::object(record(player + propertiesOf(playerParameters()), {"position"}))}};
}

std::string document(std::string_view title, const Members& root, const Members& definitions) {
    const Members top{{"$schema", json::text("http://json-schema.org/draft-07/schema#")},
                      {"title", json::text(title)}};
    return json::object(top + root + Members{{"definitions", json::object(definitions)}}) + "\n";
}

} // namespace

std::string presetSchema() {
    return document("Throng preset", withBehaviour(header(file_format::preset), {"format", "version"}),
                    modelDefinitions());
}

std::string scenarioSchema() {
    const Members contents{{"seed", inlineObject(wholeUpTo(std::numeric_limits<std::uint64_t>::max()))},
                           {"arena", named("arena")},
                           {"species", inlineObject(listOf(named("species"), 0, limits::species))},
                           {"spawns", inlineObject(listOf(named("spawn"), 0, limits::spawns))},
                           {"relations", inlineObject(listOf(named("relation")))},
                           {"player", named("player")},
                           {"target", named("xyz")}};
    return document("Throng scenario",
                    record(header(file_format::scenario) + propertiesOf(settingParameters()) + contents,
                           {"format", "version", "arena"}),
                    arenaDefinitions() + populationDefinitions() + modelDefinitions());
}

} // namespace throng
