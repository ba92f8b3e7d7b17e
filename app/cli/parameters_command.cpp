#include "commands.h"

#include "model/json_writer.h"
#include "model/scenario_json.h"
#include "model/wording.h"

#include <fmt/core.h>

namespace throng::cli {
namespace {

std::string tableJson(std::span<const Parameter> table) {
    constexpr std::array<const char*, 4> typeNames{"number", "integer", "boolean",
                                                   "string"}; // as in JSON Schema
    std::vector<std::string> rows;
    for (const Parameter& parameter : table) {
        json::Members members{
            {"key", json::text(parameter.key)},
            {"label", json::text(parameter.label)},
            {"group", json::text(parameter.group)},
            {"type", json::text(typeNames[static_cast<std::size_t>(parameter.type())])},
            {"unit", json::text(parameter.unit)},
            {"default", toJson(parameter, parameter.initial)},
            {"min", numberText(parameter.allowed.min)},
            {"max", numberText(parameter.allowed.max)},
            {"slider",
             json::inlineList({numberText(parameter.slider.min), numberText(parameter.slider.max)})},
            {"help", json::text(parameter.help)},
        };
        std::vector<std::string> choices;
        for (const std::string_view choice : parameter.choices) {
            choices.push_back(json::text(choice));
        }
        if (!choices.empty()) {
            members.emplace_back("choices", json::inlineList(choices));
        }
        rows.push_back(json::inlineObject(members));
    }
    return json::list(rows);
}

std::string rangeText(const Parameter& parameter) {
    if (parameter.type() == ParameterType::Choice) {
        return choicesText(parameter);
    }
    return parameter.type() == ParameterType::Switch
               ? "true or false"
               : numberText(parameter.allowed.min) + " to " + numberText(parameter.allowed.max);
}

void printTable(const std::string& title, std::span<const Parameter> table) {
    fmt::print("{}\n", title);
    for (const Parameter& parameter : table) {
        fmt::print("\n  {} = {}{}{}  ({})\n      {}\n", parameter.key, toJson(parameter, parameter.initial),
                   parameter.unit.empty() ? "" : " ", parameter.unit, rangeText(parameter), parameter.help);
    }
    fmt::print("\n");
}

} // namespace

void listParameters(const std::string& model, bool asJson) {
    const std::vector<Model> models =
        model.empty() ? std::vector(allModels.begin(), allModels.end()) : std::vector{modelNamed(model)};
    if (asJson) {
        json::Members tables;
        for (const Model each : models) {
            tables.emplace_back(nameOf(each), tableJson(parametersOf(each)));
        }
        fmt::print("{}\n", json::object({{"models", json::object(tables)},
                                         {"player", tableJson(playerParameters())},
                                         {"scenario", tableJson(settingParameters())}}));
        return;
    }
    for (const Model each : models) {
        printTable(fmt::format("The model {}, with its defaults (--set SPECIES.KEY=VALUE)", nameOf(each)),
                   parametersOf(each));
    }
    if (model.empty()) {
        printTable("The player, with its defaults (--set player.KEY=VALUE)", playerParameters());
        printTable("A whole scenario, with its defaults (--set KEY=VALUE)", settingParameters());
    }
}

} // namespace throng::cli
