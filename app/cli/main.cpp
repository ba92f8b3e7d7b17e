#include "exit_status.h"
#include "options/options.h"

#include "model/wording.h"
#include "studies/record.h"

#include <fmt/core.h>

#include <filesystem>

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

// The parser takes a file whose name starts with a dash for an option.
std::string adviceOn(const std::vector<std::string>& arguments) {
    for (const std::string& argument : arguments) {
        if (std::error_code ignored;
            argument.starts_with('-') && std::filesystem::exists(argument, ignored)) {
            return "If " + inQuotes(argument) + " is a file, write ./ in front of it.";
        }
    }
    return "Run with --help for more information.";
}

int execute(std::vector<std::string> arguments) {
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
    if (!arguments.empty() && arguments[0] == "help") {
        arguments.erase(arguments.begin());
        arguments.emplace_back("--help");
    }
    if (!arguments.empty() && !arguments[0].starts_with('-') &&
        std::ranges::count(names, arguments[0]) == 0) {
        throw InputError(unknownName("command", arguments[0], names) + "\nRun `throng --help` for a list.");
    }
    try {
        app.parse(std::vector(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& error) {
        throw InputError(error.what() + ("\n" + adviceOn(arguments)));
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
        const int status = execute({argv + std::min(argc, 1), argv + argc});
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
