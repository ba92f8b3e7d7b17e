#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// Each command throws InputError for bad input. Those that return a number give the exit status.
namespace throng::cli {

struct SweepArguments {
    std::string input; // the study; for the price of a budget, the scenario
    std::string folder;
    int jobs = 0;
    std::string scheduler;
    bool restart = false;
};

// What is left out stays as budgetStudy() has it.
struct BudgetArguments {
    SweepArguments sweep;
    std::vector<std::string> assignments;
    std::optional<std::uint64_t> ticks;
    std::optional<std::uint64_t> warmup;
    std::optional<std::size_t> seeds;
    std::vector<int> budgets;
    std::vector<std::string> metrics;
};

int sweepStudy(const SweepArguments& arguments);
int priceBudget(const BudgetArguments& arguments);
int tuneStudy(const std::string& input, const std::string& folder, int jobs);
void workForCluster();

// Whether the argument is a study's file, or the name of a built-in study and of no built-in scenario.
bool namesStudy(const std::string& argument);
void checkStudy(const std::string& argument);

} // namespace throng::cli
