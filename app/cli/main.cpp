#include "commands.h"

#include "lab/built_in.h"
#include "lab/execution.h"
#include "model/limits.h"
#include "model/wording.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <charconv>

namespace {

using namespace throng;

constexpr int badInput = 2;
constexpr int stoppedBySignal = 128; // plus the signal's number, as shells report it

// CLI11 alone would wrap -1 round to a huge count, and read 010 as octal.
CLI::Validator wholeNumber(std::uint64_t min, std::uint64_t max = std::numeric_limits<std::uint64_t>::max()) {
    const auto check = [=](std::string& text) {
        std::uint64_t value = 0;
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
        const std::string_view rest(end, text.data() + text.size());
        const bool isWhole =
            rest.empty() || (rest[0] == '.' && rest.find_first_not_of('0', 1) == std::string::npos);
        if (error != std::errc() || !isWhole || value < min || value > max) {
            return fmt::format("must be a whole number from {} to {}, not {}", min, max, inQuotes(text));
        }
        text = std::to_string(value);
        return std::string();
    };
    return {check, ""};
}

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

CLI::App* addRun(CLI::App& app, cli::RunArguments& run) {
    CLI::App* command = app.add_subcommand("run", "Run a scenario with no display");
    command
        ->add_option("SCENARIO", run.scenario,
                     fmt::format("A scenario file, or one that is built in: {}",
                                 fmt::join(builtInScenarioKeys(), ", ")))
        ->required()
        ->type_name("");
    command->add_option("--ticks", run.ticks, "How many ticks to run (600)")
        ->transform(wholeNumber(0))
        ->type_name("N");
    command->add_option("--seed", run.seed, "Replaces the scenario's seed")
        ->transform(wholeNumber(0))
        ->type_name("N");
    command->add_option("--threads", run.threads, "It never changes the result (one for each core)")
        ->transform(wholeNumber(0, maxThreads))
        ->type_name("N");
    command
        ->add_option("--set", run.assignments,
                     "Such as update_budget=200 or zombie.cohesion=0.5; may be repeated")
        ->allow_extra_args(false)
        ->type_name("PATH=VALUE");
    command->add_option("--every", run.every, "Write ticks 0, K, 2K... (1)")
        ->transform(wholeNumber(1))
        ->type_name("K");
    command->add_option("--trajectories", run.trajectories, "Write each agent's position and velocity")
        ->type_name("F.csv");
    command->add_option("--metrics", run.metrics, "Write the metrics")->type_name("F.csv");
    command->add_flag("--json", run.json, "Print the result as one JSON object");
    return command;
}

CLI::App* addImport(CLI::App& app, std::string& file, std::string& output, ImportOptions& options) {
    CLI::App* command = app.add_subcommand("import", "Make a scenario from a level or a heightmap");
    command
        ->add_option("FILE", file,
                     "A Moving AI .map, a .wkt walkable area, a Tiled .tmx or .tmj, or a .png heightmap")
        ->required()
        ->type_name("");
    command->add_option("-o,--output", output, "The scenario to write")->required()->type_name("SCENARIO");
    command
        ->add_option("--cell-size", options.cellSize,
                     "Metres for each cell, tile, pixel or unit of WKT (1; less for a large heightmap)")
        ->check(length())
        ->type_name("M");
    command
        ->add_option("--height", options.height,
                     "In metres, of the walls (3) or of the terrain (so that most is walkable)")
        ->check(length())
        ->type_name("M");
    command
        ->add_option("--agents", options.agents,
                     "How many zombies (one for each 2 square metres, up to 10,000; 3,000 on terrain)")
        ->transform(wholeNumber(0, limits::agents))
        ->type_name("N");
    command
        ->add_option("--layer", options.layers,
                     "Tiled: the walls are in this layer or group; may be repeated")
        ->allow_extra_args(false)
        ->type_name("NAME");
    command->add_option("--class", options.classes, "Tiled: the walls are of this class; may be repeated")
        ->allow_extra_args(false)
        ->type_name("NAME");
    command->add_option("--line-width", options.lineWidth, "Tiled: polylines are walls too, this thick")
        ->check(length())
        ->type_name("M");
    command->add_flag("--keep-spikes", options.keepSpikes,
                      "Heightmaps: do not level lone pixels far off the ground around");
    return command;
}

int execute(int argc, char** argv) {
    CLI::App app("Throng runs swarms exactly and fast. To watch and tune one, open throng-studio.", "throng");
    app.set_version_flag("--version",
                         fmt::format("throng {} (model revision {})", THRONG_VERSION, modelRevision));
    app.require_subcommand(0, 1);

    cli::RunArguments run;
    const CLI::App* runCommand = addRun(app, run);

    std::string file;
    CLI::App* checkCommand = app.add_subcommand("check", "Check a scenario or a preset");
    checkCommand->add_option("FILE", file, "The file to check")->required()->type_name("");

    std::string model;
    bool json = false;
    CLI::App* parametersCommand =
        app.add_subcommand("parameters", "List the parameters, with units, defaults and ranges");
    parametersCommand->add_option("MODEL", model, "Only those of this model")->type_name("");
    parametersCommand->add_flag("--json", json, "Print them as one JSON object");

    std::string output;
    ImportOptions options;
    const CLI::App* importCommand = addImport(app, file, output, options);

    std::vector<std::string_view> commands;
    for (const CLI::App* command : app.get_subcommands({})) {
        commands.emplace_back(command->get_name());
    }
    if (argc > 1 && argv[1][0] != '-' &&
        std::find(commands.begin(), commands.end(), argv[1]) == commands.end()) {
        throw InputError(unknownName("command", argv[1], commands));
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : badInput;
    }
    if (runCommand->parsed()) {
        const int signal = cli::runScenario(run);
        return signal == 0 ? 0 : stoppedBySignal + signal;
    }
    if (checkCommand->parsed()) {
        cli::checkFile(file);
    } else if (parametersCommand->parsed()) {
        cli::listParameters(model, json);
    } else if (importCommand->parsed()) {
        cli::importFile(file, output, options);
    } else {
        fmt::print(stderr, "{}", app.help());
        return badInput;
    }
    return 0;
}

} // namespace

int main(int argc, char** argv) {
    try {
        const int status = execute(argc, argv);
        if (std::fflush(stdout) != 0) {
            throw InputError(std::string("standard output cannot be written: ") + std::strerror(errno));
        }
        return status;
    } catch (const std::bad_alloc&) {
        std::fputs("error: there is not enough memory for this\n", stderr);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
    }
    return badInput;
}
