#include "console.h"

#include "geometry/free_area.h"
#include "geometry/import/words.h"
#include "lab/built_in.h"
#include "lab/scenario_files.h"
#include "model/assignment.h"
#include "model/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

namespace throng::cli {

void printWarnings(const Warnings& warnings, const std::string& prefix) {
    for (const std::string& warning : warnings) {
        fmt::print(stderr, "warning: {}{}\n", prefix, warning);
    }
}

void printNotices(World& world, const std::string& path) {
    printWarnings(world.takeNotices(), path + ": ");
}

std::string summaryOf(const World& world) {
    const Arena& arena = world.scenario().arena;
    std::string ground;
    if (!arena.slopes.empty()) {
        ground += counted(arena.slopes.size(), "slope") + ", ";
    }
    if (!arena.hills.empty()) {
        ground += counted(arena.hills.size(), "hill") + ", ";
    }
    if (const auto& terrain = arena.terrain) {
        ground +=
            fmt::format("terrain of {} × {} heights up to {:.6g} m, ", terrain->columns, terrain->rows(),
                        *std::max_element(terrain->heights->begin(), terrain->heights->end()));
    }
    const std::string obstacles = arena.obstacles.empty()
                                      ? "no obstacles"
                                      : counted(arena.obstacles.size(), "obstacle") + " with " +
                                            counted(arena.wallEdges(), "wall edge");
    return fmt::format("{:.6g} × {:.6g} m with {} m² free, {}, {}{} species, {}", arena.bounds.size().x,
                       arena.bounds.size().y, areaText(freeAreaOf(arena)), obstacles, ground,
                       world.scenario().species.size(), counted(world.agentCount(), "agent"));
}

void refuseUnknownName(const std::string& argument, const std::string& kind,
                       const std::vector<std::string_view>& builtIn) {
    std::error_code ignored;
    if (argument.find_first_of("./") != std::string::npos || std::filesystem::exists(argument, ignored)) {
        return;
    }
    const std::string message = unknownName("file or built-in " + kind, argument, builtIn);
    const bool namesSome = message.find("; ") != std::string::npos;
    throw InputError(namesSome ? message
                               : fmt::format("{}; built in are {}", message, fmt::join(builtIn, ", ")));
}

bool namesBuiltInScenario(const std::string& argument) {
    if (isBuiltInName(argument)) {
        return true;
    }
    refuseUnknownName(argument, "scenario", builtInScenarioKeys());
    return false;
}

Scenario scenarioFor(const std::string& argument, std::optional<std::uint64_t> seed,
                     const std::vector<std::string>& assignments) {
    Warnings warnings;
    Scenario scenario =
        namesBuiltInScenario(argument) ? builtInScenario(argument) : loadScenario(argument, warnings);
    printWarnings(warnings);
    scenario.seed = seed.value_or(scenario.seed);
    return withAssignments(std::move(scenario), assignments, argument);
}

Scenario withAssignments(Scenario scenario, const std::vector<std::string>& assignments,
                         const std::string& source) {
    for (const std::string& assignment : assignments) {
        withErrorPrefix(fmt::format("{}: --set {}: ", source, assignment),
                        [&] { assign(scenario, assignment); });
    }
    return scenario;
}

} // namespace throng::cli
