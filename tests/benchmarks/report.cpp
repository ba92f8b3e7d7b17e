#include "report.h"

#include "model/json_writer.h"

#include <fmt/core.h>

namespace throng::bench {
namespace {

constexpr std::array<const char*, stageCount> stageNames{"player",  "budget",  "steering", "motion",
                                                         "contact", "sorting", "planning"};

std::string numberJson(double value) {
    return json::number(static_cast<float>(value));
}

void printRows(const Report& report) {
    fmt::print("\n{:<58}{:>14}{:>12}\n", "One thread, unless stated", "ns/agent/tick", "neighbours");
    for (const Timing& timing : report.timings) {
        fmt::print("{:<58}{:>14.1f}{:>12.1f}\n", timing.name, timing.nanoseconds, timing.neighbours);
    }

    fmt::print("\n{:<32}", "ns/agent/tick, by stage");
    for (const char* stage : stageNames) {
        fmt::print("{:>9}", stage);
    }
    for (const Split& split : report.splits) {
        fmt::print("\n{:<32}", split.name);
        for (const double nanoseconds : split.nanoseconds) {
            fmt::print("{:>9.1f}", nanoseconds);
        }
    }

    fmt::print("\n");
    fmt::print("\nDetourCrowd does other work than Throng: it keeps agents on a navmesh, and looks at no "
               "more than 6\n"
               "neighbours. The scalar grid is the like-for-like baseline, though it runs three rules to "
               "Throng's five.\n");
}

} // namespace

void print(const Report& report) {
    if (!report.timings.empty()) {
        printRows(report);
    }
    fmt::print("\n{:<62}{:>10}{:>12}\n", "Ratios within this run", "figure", "target");
    for (const Target& target : report.targets) {
        fmt::print("{:<62}{:>10.2f}{:>12}  {}\n", target.name, target.figure,
                   fmt::format("{} {}", target.sense == Target::Sense::AtLeast ? ">=" : "<=", target.bound),
                   target.holds() ? "holds" : "MISSED");
    }
}

std::string toJson(const Report& report) {
    std::vector<std::string> rows;
    rows.reserve(report.timings.size());
    for (const Timing& timing : report.timings) {
        rows.push_back(json::inlineObject({{"name", json::text(timing.name)},
                                           {"agents", std::to_string(timing.agents)},
                                           {"neighbours", numberJson(timing.neighbours)},
                                           {"ns_per_agent_tick", numberJson(timing.nanoseconds)}}));
    }
    std::vector<std::string> splits;
    for (const Split& split : report.splits) {
        json::Members members{{"name", json::text(split.name)}};
        for (std::size_t stage = 0; stage < stageCount; ++stage) {
            members.emplace_back(stageNames[stage], numberJson(split.nanoseconds[stage]));
        }
        splits.push_back(json::inlineObject(members));
    }
    std::vector<std::string> targets;
    targets.reserve(report.targets.size());
    for (const Target& target : report.targets) {
        targets.push_back(json::inlineObject(
            {{"name", json::text(target.name)},
             {"figure", numberJson(target.figure)},
             {target.sense == Target::Sense::AtLeast ? "at_least" : "at_most", numberJson(target.bound)},
             {"holds", target.holds() ? "true" : "false"}}));
    }
    return json::object({{"simd", json::text(report.instructionSet)},
                         {"rows", json::list(rows)},
                         {"stages", json::list(splits)},
                         {"targets", json::list(targets)}}) +
           "\n";
}

} // namespace throng::bench
