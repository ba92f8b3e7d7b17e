#include "exit_status.h"
#include "options/options.h"

#include "model/wording.h"
#include "studies/record.h"

#include <fmt/core.h>

namespace {

using namespace throng;
using namespace throng::cli;

struct Subcommand {
    const char* name;
    Action (*declare)(CLI::App&);
    const char* purpose;
};

constexpr Subcommand subcommands[] = {
    {"run", declareRun, "Run a scenario with no display"},
    {"replay", declareReplay, "Verify a recording, export a range of it, or branch from it"},
    {"check", declareCheck, "Check a scenario, a preset, a study or a recording"},
    {"parameters", declareParameters, "List the parameters, with units, defaults and ranges"},
    {"import", declareImport, "Make a scenario from a level or a heightmap"},
    {"export", declareExport, "Write a folder that a game can use as it is"},
    {"sweep", declareSweep, "Run a study's grid or hypercube of parameters, on several seeds"},
    {"budget", declareBudget, "Find how low a scenario's update budget can go"},
    {"tune", declareTune, "Search a study's ranges for the values that give its goal"},
    {"work", declareWork, "Do one run of a sweep; a cluster's workers call this"},
};

int execute(int argc, char** argv) {
    CLI::App app("Throng runs swarms exactly and fast. To watch and tune one, open throng-studio.", "throng");
    app.set_version_flag("--version", programVersion());
    app.require_subcommand(0, 1);

    std::vector<std::string_view> names;
    std::map<const CLI::App*, Action> actions;
    for (const auto& [name, declare, purpose] : subcommands) {
        CLI::App* command = app.add_subcommand(name, purpose);
        actions[command] = declare(*command);
        names.emplace_back(name);
    }
    if (argc > 1 && argv[1][0] != '-' && std::find(names.begin(), names.end(), argv[1]) == names.end()) {
        throw InputError(unknownName("command", argv[1], names));
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : badInput;
    }
    if (app.get_subcommands().empty()) {
        fmt::print(stderr, "{}", app.help());
        return badInput;
    }
    return actions.at(app.get_subcommands().front())();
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
