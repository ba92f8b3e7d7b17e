#include "studies/budget.h"

#include "geometry/import/words.h"
#include "lab/csv.h"
#include "studies/goals.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace throng {
namespace {

constexpr double runSeconds = 60;
constexpr std::array shares{0.5, 0.25, 0.1, 0.05, 0.02, 0.01};

// Nobody shoots in a study, so a wave that waits for the one before to be cleared never comes.
std::size_t agentsSpawned(const Scenario& scenario, double seconds) {
    std::size_t agents = 0;
    bool previousWaveComes = true;
    for (const Spawn& spawn : scenario.spawns) {
        const bool comes = spawn.time < seconds && spawn.start != SpawnStart::Cleared &&
                           (spawn.start == SpawnStart::Time || previousWaveComes);
        previousWaveComes = spawn.isWave() ? comes : previousWaveComes;
        agents += comes ? spawn.count : 0;
    }
    return agents;
}

BudgetYardstick yardstickOf(const std::string& metric, const Estimate& full) {
    // Where all seeds agree, as on a constant speed, rounding alone must not count as drift.
    const double spread = std::max(2 * full.deviation, 0.1 * smallestDifference(metric));
    return {metric, full.mean, spread, 2 * full.deviation > 0.5 * std::abs(full.mean)};
}

std::string budgetText(const BudgetStep& step) {
    return fmt::format("{} ({}% of the agents)", countText(step.budget),
                       numberText(std::round(1000 * step.share) / 10));
}

std::string verdictOn(const BudgetPrice& price, bool isFinal) {
    const BudgetStep& full = price.steps.front();
    const BudgetStep& chosen = price.steps[price.recommended];
    std::string verdict = isFinal ? "" : "Not all runs are done. ";
    verdict +=
        chosen.share == 1
            ? "Steer all agents: no smaller budget that was tried stays within the seed-to-seed spread."
            : fmt::format("A budget of {} is the smallest that stays within the seed-to-seed spread. A tick "
                          "then takes {:.3g} ms instead of {:.3g} ms.",
                          budgetText(chosen), 1e3 * chosen.tickSeconds.mean, 1e3 * full.tickSeconds.mean);
    std::vector<std::string> drifting;
    std::vector<std::string> noisy;
    const bool hasNext = price.recommended + 1 < price.steps.size();
    for (std::size_t i = 0; i < price.yardsticks.size(); ++i) {
        if (hasNext && std::abs(price.steps[price.recommended + 1].drifts[i]) > 1) {
            drifting.push_back(price.yardsticks[i].metric);
        }
        if (price.yardsticks[i].tooNoisy) {
            noisy.push_back(price.yardsticks[i].metric);
        }
    }
    if (hasNext) {
        verdict +=
            fmt::format(" At {}, {} drift{} beyond it.", budgetText(price.steps[price.recommended + 1]),
                        listed(drifting), drifting.size() == 1 ? "s" : "");
    } else if (chosen.share < 1) {
        verdict += " No smaller one was tried.";
    }
    return noisy.empty() ? verdict : verdict + " Too noisy to judge by: " + listed(noisy) + ".";
}

} // namespace

Study budgetStudy(const Scenario& scenario, std::optional<std::uint64_t> ticks) {
    const double tickRate = scenario.settings.tickRate;
    const auto length = ticks.value_or(static_cast<std::uint64_t>(std::llround(runSeconds * tickRate)));
    const std::size_t agents = agentsSpawned(scenario, std::max(static_cast<double>(length), 1.0) / tickRate);
    if (agents < 2) {
        throw InputError(
            "the scenario spawns fewer than two agents within a run, so it has no use for a budget");
    }
    std::vector<double> budgets{0};
    for (const double share : shares) {
        const double budget = std::max(std::round(share * agents), 1.0);
        if (budget != budgets.back()) {
            budgets.push_back(budget);
        }
    }
    return {.name = "The price of a budget" + (scenario.name.empty() ? "" : ": " + scenario.name),
            .scenario = scenario,
            .ticks = length,
            .warmup = length / 3,
            .seeds = 8,
            .vary = {{.path = "update_budget", .values = budgets}},
            .plot = behaviourMetrics()};
}

bool isBudgetStudy(const Study& study) {
    if (study.vary.size() != 1 || study.vary[0].path != "update_budget" || study.hypercube > 0 ||
        study.seeds < 2) {
        return false;
    }
    const std::vector<double> budgets = levelsOf(study, study.vary[0]);
    return budgets.size() > 1 && std::count(budgets.begin(), budgets.end(), 0) > 0;
}

BudgetPrice priceOfBudget(const SweepResults& results) {
    std::vector<PointSummary> points = summarise(results);
    std::erase_if(points, [](const PointSummary& point) { return point.runs < 2; });
    std::sort(points.begin(), points.end(), [](const PointSummary& a, const PointSummary& b) {
        return std::pair(a.values[0] != 0, -a.values[0]) < std::pair(b.values[0] != 0, -b.values[0]);
    });
    if (points.empty() || points.front().values[0] != 0) {
        return {};
    }
    const std::vector<Estimate>& full = points.front().metrics;
    const double agents = full[metricIndex(results.study, "agents")].mean;
    BudgetPrice price;
    std::vector<std::size_t> judged;
    for (const std::string& metric : plottedMetrics(results.study)) {
        judged.push_back(metricIndex(results.study, metric));
        price.yardsticks.push_back(yardstickOf(metric, full[judged.back()]));
    }
    for (const PointSummary& point : points) {
        const double budget = point.values[0];
        BudgetStep step{.budget = static_cast<int>(budget),
                        .share = budget == 0 || budget >= agents ? 1 : budget / agents,
                        .firstRun = point.firstRun,
                        .tickSeconds = point.tickSeconds,
                        .withinSpread = true};
        for (std::size_t i = 0; i < judged.size(); ++i) {
            step.metrics.push_back(point.metrics[judged[i]]);
            step.drifts.push_back((step.metrics[i].mean - price.yardsticks[i].mean) /
                                  price.yardsticks[i].spread);
            step.withinSpread = step.withinSpread && std::abs(step.drifts[i]) <= 1;
        }
        price.steps.push_back(std::move(step));
    }
    while (price.recommended + 1 < price.steps.size() && price.steps[price.recommended + 1].withinSpread) {
        ++price.recommended;
    }
    price.verdict = verdictOn(price, results.isComplete());
    return price;
}

std::string budgetCsv(const BudgetPrice& price) {
    std::string table = "update_budget,share,tick_ms,within_spread,recommended";
    for (const BudgetYardstick& yardstick : price.yardsticks) {
        table += "," + csvField(yardstick.metric) + "," + csvField(yardstick.metric + "_drift");
    }
    table += '\n';
    for (const BudgetStep& step : price.steps) {
        table += fmt::format("{},{:.4g},{:.4g},{},{}", step.budget, step.share, 1e3 * step.tickSeconds.mean,
                             step.withinSpread, &step == &price.steps[price.recommended]);
        for (std::size_t i = 0; i < step.metrics.size(); ++i) {
            table += fmt::format(",{:.9g},{:.4g}", step.metrics[i].mean, step.drifts[i]);
        }
        table += '\n';
    }
    return table;
}

} // namespace throng
