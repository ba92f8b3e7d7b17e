#include "city.h"
#include "growth.h"
#include "peak_memory.h"
#include "profiles.h"
#include "recording_costs.h"
#include "report.h"
#include "rows.h"
#include "workloads.h"

#include "lab/execution.h"
#include "lab/output_file.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace {

using namespace throng;
using namespace throng::bench;
using enum Target::Sense;

const Timing* timingOf(const Report& report, const char* name) {
    const auto found = std::find_if(report.timings.begin(), report.timings.end(),
                                    [&](const Timing& timing) { return timing.name == name; });
    return found == report.timings.end() ? nullptr : &*found;
}

// A target is left out if a filter left out one of its rows.
void addRatios(Report& report) {
    const auto add = [&](const char* name, const char* over, const char* under, Target::Sense sense,
                         double bound) {
        if (timingOf(report, over) != nullptr && timingOf(report, under) != nullptr) {
            report.targets.push_back(
                {name, timingOf(report, over)->nanoseconds / timingOf(report, under)->nanoseconds, sense,
                 bound});
        }
    };
    add("Times faster than separation-only DetourCrowd, at 10,000", row::detour, row::tenThousand, AtLeast,
        70);
    add("Times faster than the scalar grid, at 10,000", row::grid, row::tenThousand, AtLeast, 3.3);
    add("The city over the scalar grid's open field, at 10,000", row::city, row::grid, AtMost, 1);
    add("The large city over the scalar grid's open field, at 100,000", row::largeCity, row::largeGrid,
        AtMost, 1);
    add("Cost per agent at 1,000,000 over that at 10,000", row::million, row::tenThousand, AtMost, 1.3);
    add("Times faster on two threads, at 100,000", row::hundredThousand, row::twoThreads, AtLeast, 1.7);
    add("A tick with a 10% budget over a full one, at 100,000", row::budgeted, row::hundredThousand, AtMost,
        0.35);
    add("The crush over the open field at 10,000, per agent", row::crush, row::tenThousand, AtMost, 5);
    add("Fish over the open field, at 100,000", row::fish, row::hundredThousand, AtMost, 2);
}

void addProfiles(Report& report, const std::vector<Row>& rows, int recordedMinutes) {
    for (const Row& one : rows) {
        if (one.start && timingOf(report, one.name.c_str()) != nullptr) {
            const std::vector<std::string> profiled{row::hundredThousand, row::budgeted, row::largeCity,
                                                    row::crush,           row::fish,     row::hills};
            if (std::count(profiled.begin(), profiled.end(), one.name) > 0) {
                report.splits.push_back({one.name, splitByStage(one.start())});
            }
            if (one.name == row::city) {
                report.targets.push_back({"The city's 99th-percentile tick over its median, in CPU time",
                                          slowTickOverMedian(one.start()), AtMost, 2});
            }
            if (one.name == row::cityOnTwo) {
                const std::vector<Target> targets = recordingTargets(one.start(), recordedMinutes);
                report.targets.insert(report.targets.end(), targets.begin(), targets.end());
            }
            if (one.name == row::city || one.name == row::tenThousand || one.name == row::hundredThousand) {
                report.targets.push_back({"Per cent added by the studio's plots: " + one.name,
                                          100 * shareOfPlots(one.start()), AtMost, 25});
            }
        }
    }
}

void addRows(Report& report, const std::vector<char*>& arguments, int recordedMinutes) {
    const double bytesPerAgent = peakBytesPerAgent(1'000'000);
    fmt::print("Timing {} ticks of each row, interleaved, best of several; Throng uses {}. All rows take "
               "about six minutes.\n",
               timedTicks, report.instructionSet);
    std::fflush(stdout);

    const std::vector<Row> rows = allRows();
    report.timings = timeRows(rows, arguments);
    addRatios(report);
    addProfiles(report, rows, recordedMinutes);
    report.targets.push_back({"Peak bytes per agent at 1,000,000", bytesPerAgent, AtMost, 200});
}

// Takes NAME=VALUE or NAME VALUE out of the arguments.
std::optional<std::string> takeOption(std::vector<char*>& arguments, const std::string& name) {
    for (auto argument = arguments.begin(); argument != arguments.end(); ++argument) {
        const std::string_view text = *argument;
        const bool apart = text == name && argument + 1 != arguments.end();
        if (apart || text.starts_with(name + "=")) {
            std::string value(apart ? argument[1] : text.substr(text.find('=') + 1));
            arguments.erase(argument, argument + (apart ? 2 : 1));
            return value;
        }
    }
    return std::nullopt;
}

} // namespace

int main(int argc, char** argv) try {
    std::vector<char*> arguments(argv, argv + argc);
    std::optional<OutputFile> jsonFile; // opened first, so that a bad path does not cost the whole run
    if (const std::optional<std::string> path = takeOption(arguments, "--json")) {
        jsonFile.emplace(*path);
    }
    const double minutes =
        parseNumber(takeOption(arguments, "--recorded-minutes").value_or("10")).value_or(0);
    if (minutes < 2 || minutes > 1000) {
        throw InputError("--recorded-minutes must be from 2 to 1000");
    }
    Report report{.instructionSet =
                      std::string(nameOf(std::min(makeExecution(1).widest, widestInstructionSet())))};
    std::vector<char*> unfiltered = arguments;
    const std::optional<std::string> filter = takeOption(unfiltered, "--benchmark_filter");
    const std::vector<Target> growth =
        !filter || filter == "Growth" ? growthTargets() : std::vector<Target>();
    if (filter != "Growth") {
        addRows(report, arguments, static_cast<int>(minutes));
    }
    report.targets.insert(report.targets.end(), growth.begin(), growth.end());
    print(report);
    if (jsonFile) {
        jsonFile->write(toJson(report));
        jsonFile->commit();
    }
    return std::all_of(report.targets.begin(), report.targets.end(), std::mem_fn(&Target::holds)) ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 2;
}
