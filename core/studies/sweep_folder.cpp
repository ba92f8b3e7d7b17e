#include "studies/sweep_folder.h"

#include "lab/metrics.h"
#include "studies/budget.h"
#include "studies/plots/study_plots.h"
#include "studies/record.h"

#include <algorithm>

namespace throng {
namespace {

namespace fs = std::filesystem;

constexpr const char* recordFile = "record.json";
constexpr const char* journalFile = "journal.txt";
constexpr std::array ownFiles{"runs.csv", "summary.csv", "failures.csv", "budget.csv", "budget.svg"};

bool isPresent(const fs::path& path) {
    std::error_code ignored;
    return fs::exists(path, ignored);
}

std::vector<RunResult> runsIn(const fs::path& folder, const Study& study, std::uint64_t fingerprint) {
    std::vector<RunResult> runs = Journal::read(folder / journalFile, fingerprint);
    const double count = runCount(study);
    const std::size_t metrics = metricNames(study).size();
    std::erase_if(runs, [&](const RunResult& run) {
        return static_cast<double>(run.run) >= count || (!run.failed() && run.means.size() != metrics);
    });
    sortRuns(runs);
    return runs;
}

} // namespace

SweepFolder::SweepFolder(fs::path folder, const Study& study, bool restart)
    : folder_(std::move(folder)), study_(study), fingerprint_(fingerprintOf(study)),
      lock_(lockFolder(folder_)) {
    if (!restart) {
        refuseOtherResults();
    }
    // Old tables go before the record changes, so that they never stand beside another study's record.
    if (isPresent(folder_ / recordFile) || restart) {
        removeTablesAndPlots();
    }
    if (restart) {
        removeFile(folder_ / journalFile);
    }
    writeWholeFile(folder_ / recordFile, recordJson(study, study.seeds));
    journal_.emplace(folder_ / journalFile, fingerprint_);
}

void SweepFolder::refuseOtherResults() const {
    const auto refuse = [&](const std::string& cause) {
        throw InputError(
            folder_.string() + ": " + cause +
            "; choose another folder, or restart the sweep (--restart) to discard what is there");
    };
    if (!isPresent(folder_ / recordFile)) {
        if (isPresent(folder_ / journalFile) || std::any_of(ownFiles.begin(), ownFiles.end(), [&](auto name) {
                return isPresent(folder_ / name);
            })) {
            refuse("it holds results with no record of their study");
        }
        return;
    }
    StudyRecord record;
    try {
        record = loadRecord(folder_ / recordFile);
    } catch (const InputError& error) {
        refuse(std::string("it holds a record that cannot be read (") + error.what() + ")");
    }
    if (record.version != programVersion()) {
        refuse("it holds results from " + record.version + ", and this is " + programVersion());
    }
    if (fingerprintOf(record.study) != fingerprint_) {
        refuse("it holds the results of a study that differs in its " +
               differenceBetween(record.study, study_));
    }
}

void SweepFolder::removeTablesAndPlots() const {
    for (const char* name : ownFiles) {
        removeFile(folder_ / name);
    }
    try {
        const Study before = loadRecord(folder_ / recordFile).study;
        for (const std::string& metric : plottedMetrics(before)) {
            removeFile(folder_ / plotFileName(before, metric));
        }
    } catch (const InputError&) { // with no record, the likeliest plots
        for (const MetricColumn& column : metricColumns()) {
            removeFile(folder_ / plotFileName(study_, std::string(column.name)));
        }
    }
}

std::vector<RunResult> SweepFolder::runs() const {
    return runsIn(folder_, study_, fingerprint_);
}

void SweepFolder::writeTablesAndPlots(const SweepResults& results) const {
    writeWholeFile(folder_ / "runs.csv", runsCsv(results));
    writeWholeFile(folder_ / "summary.csv", summaryCsv(results));
    if (results.failures() > 0) {
        writeWholeFile(folder_ / "failures.csv", failuresCsv(results));
    }
    if (const BudgetPrice price = isBudgetStudy(study_) ? priceOfBudget(results) : BudgetPrice();
        !price.steps.empty()) {
        writeWholeFile(folder_ / "budget.csv", budgetCsv(price));
        writeWholeFile(folder_ / "budget.svg", budgetPlot(study_, price));
    }
    const std::vector<PointSummary> summaries = summarise(results);
    for (const std::string& metric : plottedMetrics(study_)) {
        if (const std::string plot = sweepPlot(study_, summaries, metric); !plot.empty()) {
            writeWholeFile(folder_ / plotFileName(study_, metric), plot);
        }
    }
}

SweepResults SweepFolder::load(const fs::path& folder) {
    if (!isPresent(folder / recordFile)) {
        throw InputError(folder.string() + ": it holds no sweep: there is no " + recordFile);
    }
    StudyRecord record = loadRecord(folder / recordFile);
    std::vector<RunResult> runs = runsIn(folder, record.study, fingerprintOf(record.study, record.version));
    return {std::move(record.study), std::move(runs)};
}

void sortRuns(std::vector<RunResult>& runs) {
    std::reverse(runs.begin(), runs.end());
    std::stable_sort(runs.begin(), runs.end(), [](const auto& a, const auto& b) { return a.run < b.run; });
    runs.erase(
        std::unique(runs.begin(), runs.end(), [](const auto& a, const auto& b) { return a.run == b.run; }),
        runs.end());
}

} // namespace throng
