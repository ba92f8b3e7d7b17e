#include "studies/results.h"

#include "lab/csv.h"
#include "studies/variables.h"

#include <fmt/core.h>

#include <algorithm>

namespace throng {
namespace {

// The columns that every table starts with. Each text ends in a comma, unless there are no factors.
class FactorColumns {
public:
    explicit FactorColumns(const Study& study) {
        for (const Factor& factor : study.vary) {
            header_ += csvField(factor.path) + ",";
            parameters_.push_back(variableAt(study.scenario, factor.path).parameter);
        }
    }

    const std::string& header() const { return header_; }

    std::string fields(const StudyPoint& point) const {
        std::string text;
        for (std::size_t i = 0; i < point.size(); ++i) {
            text += valueText(*parameters_[i], point[i]) + ",";
        }
        return text;
    }

private:
    std::string header_;
    std::vector<const Parameter*> parameters_;
};

// The columns that tell runs apart, and then whatever `rest` gives; with nothing, the run has no row.
template <class Rest>
std::string tableOfRuns(const SweepResults& results, const std::string& restOfHeader, const Rest& rest) {
    const Study& study = results.study;
    const FactorColumns factors(study);
    const std::vector<StudyPoint> points = pointsOf(study);
    std::string table = factors.header() + "seed" + restOfHeader + "\n";
    for (const RunResult& run : results.runs) {
        if (const std::string fields = rest(run); !fields.empty()) {
            table += fmt::format("{}{}{}\n", factors.fields(points[run.run / study.seeds]),
                                 seedOf(study, run.run), fields);
        }
    }
    return table;
}

} // namespace

bool SweepResults::isComplete() const {
    return static_cast<double>(runs.size()) == runCount(study);
}

std::size_t SweepResults::failures() const {
    return std::count_if(runs.begin(), runs.end(), [](const RunResult& run) { return run.failed(); });
}

std::vector<PointSummary> summarise(const SweepResults& results) {
    std::vector<PointSummary> summaries;
    auto next = results.runs.begin();
    std::vector<const RunResult*> sound;
    std::vector<double> samples;
    const auto estimate = [&](const auto& quantity) {
        samples.resize(sound.size());
        std::transform(sound.begin(), sound.end(), samples.begin(), quantity);
        return estimateOf(samples);
    };
    for (StudyPoint& point : pointsOf(results.study)) {
        PointSummary summary{.values = std::move(point), .firstRun = summaries.size() * results.study.seeds};
        sound.clear();
        for (; next != results.runs.end() && next->run < summary.firstRun + results.study.seeds; ++next) {
            if (!next->failed()) {
                sound.push_back(&*next);
            }
        }
        summary.runs = sound.size();
        for (std::size_t i = 0; !sound.empty() && i < sound.front()->means.size(); ++i) {
            summary.metrics.push_back(estimate([i](const RunResult* run) { return run->means[i]; }));
        }
        summary.tickSeconds = estimate([](const RunResult* run) { return run->tickSeconds; });
        summaries.push_back(std::move(summary));
    }
    return summaries;
}

std::string runsCsv(const SweepResults& results) {
    const std::vector<std::string> names = metricNames(results.study);
    std::string header;
    for (const std::string& name : names) {
        header += "," + csvField(name);
    }
    return tableOfRuns(results, header, [&](const RunResult& run) {
        std::string fields(run.failed() ? names.size() : 0, ',');
        for (const double mean : run.means) {
            fields += fmt::format(",{:.9g}", mean);
        }
        return fields;
    });
}

std::string failuresCsv(const SweepResults& results) {
    return tableOfRuns(results, ",cause",
                       [](const RunResult& run) { return run.failed() ? "," + csvField(run.failure) : ""; });
}

std::string summaryCsv(const SweepResults& results) {
    const FactorColumns factors(results.study);
    const std::vector<std::string> names = metricNames(results.study);
    std::string table = factors.header() + "runs";
    for (const std::string& name : names) {
        for (const char* suffix : {"_mean", "_sd", "_low", "_high"}) {
            table += "," + csvField(name + suffix);
        }
    }
    table += '\n';
    for (const PointSummary& point : summarise(results)) {
        table += factors.fields(point.values) + std::to_string(point.runs);
        for (const auto& [mean, deviation, low, high] : point.metrics) {
            table += point.runs == 1
                         ? fmt::format(",{:.9g},,,", mean)
                         : fmt::format(",{:.9g},{:.9g},{:.9g},{:.9g}", mean, deviation, low, high);
        }
        table.append(point.runs == 0 ? 4 * names.size() : 0, ',') += '\n';
    }
    return table;
}

} // namespace throng
