#pragma once

#include "studies/results.h"

#include <string>
#include <vector>

// How low can the update budget go? priceOfBudget(sweep(budgetStudy(scenario))) answers.
namespace throng {

// A sweep of "update_budget" alone: 0, which steers all, and then shares of the agents that the scenario
// spawns within the ticks (by default a minute), from a half down to a hundredth. Its seeds and budgets may
// be changed; Study::plot names the metrics to judge by. Throws InputError if there are fewer than two
// agents.
Study budgetStudy(const Scenario& scenario, std::optional<std::uint64_t> ticks = {});

// One metric with all agents steered.
struct BudgetYardstick {
    std::string metric;
    double mean = 0;
    double spread = 0;     // two standard deviations from seed to seed, within which most single runs fall
    bool tooNoisy = false; // the spread is over half the mean, so only a gross drift would show
};

struct BudgetStep {
    int budget = 0;           // 0 steers all
    double share = 1;         // of the scenario's agents
    std::size_t firstRun = 0; // as in PointSummary
    Estimate tickSeconds;
    std::vector<Estimate> metrics; // for each yardstick
    std::vector<double> drifts;    // for each yardstick, in spreads and signed: from -1 to 1 is within
    bool withinSpread = false;     // by all of them
};

struct BudgetPrice {
    std::vector<BudgetYardstick> yardsticks;
    std::vector<BudgetStep> steps; // all steered first, then by falling budget
    // Among `steps`: the smallest budget that is within the spread, as all larger ones are.
    std::size_t recommended = 0;
    std::string verdict; // a few sentences for the user
};

// Whether the study varies "update_budget" alone, with 0 among its values, on two seeds or more.
bool isBudgetStudy(const Study& study);

// For such a study. A budget is left out until two of its runs have ended well. Until that holds for
// budget 0, the whole result is empty.
BudgetPrice priceOfBudget(const SweepResults& results);

std::string budgetCsv(const BudgetPrice& price);

} // namespace throng
