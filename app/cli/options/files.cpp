#include "../commands.h"
#include "../export_command.h"
#include "options.h"

#include "model/limits.h"
#include "model/wording.h"

#include <fmt/core.h>

namespace throng::cli {
namespace {

CLI::Validator length() {
    const auto check = [](const std::string& text) {
        const std::optional<double> value = parseNumber(text);
        return value && *value >= 0.001 && *value <= limits::arenaSize
                   ? std::string()
                   : fmt::format("must be from 0.001 to {} metres, not {}", limits::arenaSize,
                                 inQuotes(text));
    };
    return {check, ""};
}

} // namespace

Action declareCheck(CLI::App& command) {
    const auto file = std::make_shared<std::string>();
    command
        .add_option("FILE", *file, "A file, the name of a built-in scenario or study, or an export's folder")
        ->required()
        ->type_name("");
    return [file] {
        if (namesFolder(*file)) {
            return checkExportedFolder(*file);
        }
        checkFile(*file);
        return 0;
    };
}

Action declareParameters(CLI::App& command) {
    const auto model = std::make_shared<std::string>();
    std::string models;
    for (const Model each : allModels) {
        models += (models.empty() ? "" : ", ") + std::string(nameOf(each));
    }
    command.add_option("MODEL", *model, "Only those of this model: " + models)->type_name("");
    const auto json = std::make_shared<bool>();
    declareJson(command, *json);
    return [model, json] {
        listParameters(*model, *json);
        return 0;
    };
}

Action declareImport(CLI::App& command) {
    struct Given {
        std::string file;
        std::string output;
        ImportOptions options;
    };
    const auto given = std::make_shared<Given>();
    ImportOptions& options = given->options;
    command
        .add_option("FILE", given->file,
                    "A Moving AI .map, a .wkt walkable area, a Tiled .tmx or .tmj, or a .png heightmap")
        ->required()
        ->type_name("");
    command.add_option("-o,--output", given->output, "The scenario to write")
        ->required()
        ->type_name("SCENARIO");
    command
        .add_option("--cell-size", options.cellSize,
                    "Metres for each cell, tile, pixel or unit of WKT (1; less for a large heightmap)")
        ->check(length())
        ->type_name("M");
    command
        .add_option("--height", options.height,
                    "In metres, of the walls (3) or of the terrain (so that most is walkable)")
        ->check(length())
        ->type_name("M");
    command
        .add_option("--agents", options.agents,
                    "How many zombies (one for each 2 square metres, up to 10,000; 3,000 on terrain)")
        ->transform(wholeNumber(0, limits::agents))
        ->type_name("N");
    command
        .add_option("--layer", options.layers, "Tiled: the walls are in this layer or group; may be repeated")
        ->allow_extra_args(false)
        ->type_name("NAME");
    command.add_option("--class", options.classes, "Tiled: the walls are of this class; may be repeated")
        ->allow_extra_args(false)
        ->type_name("NAME");
    command.add_option("--line-width", options.lineWidth, "Tiled: polylines are walls too, this thick")
        ->check(length())
        ->type_name("M");
    command.add_flag("--keep-spikes", options.keepSpikes,
                     "Heightmaps: do not level lone pixels far off the ground around");
    return [given] {
        importFile(given->file, given->output, given->options);
        return 0;
    };
}

} // namespace throng::cli
