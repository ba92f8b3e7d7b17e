#include "study_reports.h"

#include "console.h"

#include "geometry/import/words.h"
#include "studies/variables.h"

#include <fmt/core.h>

namespace throng::cli {
namespace {

using Table = std::vector<std::vector<std::string>>;

void printTable(const Table& table) {
    std::vector<std::size_t> widths(table.front().size());
    for (const auto& row : table) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            widths[i] = std::max(widths[i], row[i].size());
        }
    }
    for (const auto& row : table) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            fmt::print("{:>{}}", row[i], widths[i] + (i == 0 ? 0 : 2));
        }
        fmt::print("\n");
    }
    fmt::print("\n");
}

std::string durationText(double seconds) {
    return seconds < 120        ? fmt::format("{:.0f} s", std::ceil(seconds))
           : seconds < 2 * 3600 ? fmt::format("{:.0f} min", seconds / 60)
                                : fmt::format("{:.1f} h", seconds / 3600);
}

std::string estimateText(const Estimate& estimate) {
    return fmt::format("{:.4g} ± {:.2g}", estimate.mean, estimate.high - estimate.mean);
}

void printPrice(const BudgetPrice& price) {
    Table table{{"budget", "share", "ms a tick"}, {"spread", "", ""}};
    for (const BudgetYardstick& yardstick : price.yardsticks) {
        table[0].push_back(yardstick.metric);
        table[1].push_back(fmt::format("{:.2g} ", yardstick.spread));
    }
    for (const BudgetStep& step : price.steps) {
        std::vector<std::string> row{step.budget == 0 ? "all" : countText(step.budget),
                                     fmt::format("{:.1f}%", 100 * step.share),
                                     fmt::format("{:.3f}", 1e3 * step.tickSeconds.mean)};
        for (std::size_t i = 0; i < step.metrics.size(); ++i) {
            row.push_back(
                fmt::format("{:.4g}{}", step.metrics[i].mean, std::abs(step.drifts[i]) > 1 ? "*" : " "));
        }
        table.insert(table.end() - 1, row);
    }
    printTable(table);
    fmt::print("* is beyond the spread. {}\n", price.verdict);
}

// A large study is better read from its files.
void printPointsIfFew(const SweepResults& results) {
    constexpr std::size_t mostPoints = 40;
    constexpr std::size_t mostMetrics = 4;
    const Study& study = results.study;
    if (results.runs.size() > mostPoints * study.seeds) {
        return;
    }
    std::vector<std::string> metrics = plottedMetrics(study);
    metrics.resize(std::min(metrics.size(), mostMetrics));
    Table table(1);
    for (const Factor& factor : study.vary) {
        table[0].push_back(factor.path);
    }
    table[0].insert(table[0].end(), metrics.begin(), metrics.end());
    for (const PointSummary& point : summarise(results)) {
        std::vector<std::string>& row = table.emplace_back();
        for (std::size_t i = 0; i < study.vary.size(); ++i) {
            row.push_back(
                valueText(*variableAt(study.scenario, study.vary[i].path).parameter, point.values[i]));
        }
        for (const std::string& metric : metrics) {
            const std::size_t column = metricIndex(study, metric);
            row.push_back(point.runs == 0   ? "failed"
                          : point.runs == 1 ? fmt::format("{:.4g}", point.metrics[column].mean)
                                            : estimateText(point.metrics[column]));
        }
    }
    printTable(table);
}

} // namespace

void StudyProgressLine::show(const StudyProgress& progress, const std::string& more) {
    const std::string text =
        fmt::format("{} of {} runs{}", countText(progress.done), countText(progress.total),
                    progress.secondsLeft ? ", " + durationText(*progress.secondsLeft) + " left" + more : "");
    bar_.draw(progress.fraction, text);
    if (!bar_.isOnTerminal() && Clock::now() >= nextLine_ && progress.done < progress.total) {
        nextLine_ = Clock::now() + logInterval;
        std::fprintf(stderr, "%s\n", text.c_str());
    }
}

void StudyProgressLine::warn(const std::string& text) {
    bar_.clear();
    printWarnings({text});
}

void printSweep(const SweepResults& results, const std::string& folder, std::size_t doneBefore) {
    if (const BudgetPrice price = isBudgetStudy(results.study) ? priceOfBudget(results) : BudgetPrice();
        !price.steps.empty()) {
        printPrice(price);
    } else {
        printPointsIfFew(results);
    }
    fmt::print("{}: {}{}\n", folder, counted(results.runs.size(), "run"),
               doneBefore == 0 ? "" : ", " + countText(doneBefore) + " of them from before");
    fmt::print("That folder has runs.csv, summary.csv and the plots as SVG.\n");
}

void printTuning(const Study& study, const Tuning& tuning, const std::string& winnersFile) {
    for (const std::string& assignment : assignmentsAt(study, tuning.values)) {
        fmt::print("{}\n", assignment);
    }
    fmt::print("\n");
    Table table{{"", "goal", "on fresh seeds", ""}};
    for (const auto& [goal, tolerance, found, reached] : tuning.goals) {
        table.push_back({goal.metric, fmt::format("{:.4g} ± {:.2g}", goal.value, tolerance),
                         estimateText(found), reached ? "reached" : "missed"});
    }
    printTable(table);
    fmt::print("{}\nThe best scenario is in {}.\n", tuning.verdict, winnersFile);
}

} // namespace throng::cli
