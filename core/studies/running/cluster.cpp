#include "studies/running/cluster.h"

#include "lab/execution.h"
#include "model/wording.h"
#include "studies/record.h"
#include "studies/running/journal.h"
#include "studies/running/piped_program.h"
#include "studies/study_files.h"

#include <fmt/format.h>

#include <cstdlib>
#include <set>
#include <sstream>

namespace throng {
namespace {

// The system's own Python comes last: it is where Debian's Dask is, also while another is first on the PATH.
std::vector<std::string> pythonsToTry() {
    const char* const chosen = std::getenv("THRONG_PYTHON");
    if (chosen != nullptr && *chosen != '\0') {
        return {chosen};
    }
    return {"python3", "/usr/bin/python3"};
}

// One line of JSON, as dask_client.py reads it.
std::string orderFor(const Study& study, const RunQueue& queue, const std::string& scheduler) {
    Study whole = study;
    whole.scenarioSource.clear();
    std::vector<std::string> runs;
    for (std::size_t place = 0; place < queue.size; ++place) {
        const RunRequest request = queue.at(place);
        runs.push_back(fmt::format("\"{} {} {}\"", request.run, request.seed, fmt::join(request.point, " ")));
    }
    std::error_code ignored;
    const auto beside = std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path() / "throng";
    return json::inlineObject({{"scheduler", json::text(scheduler)},
                               {"version", json::text(programVersion())},
                               {"program", json::text(beside.string())},
                               {"study", json::text(toJson(whole))},
                               {"runs", json::inlineList(runs)}}) +
           "\n";
}

// What the client says, line by line: a word, a space, and the rest.
class Conversation {
public:
    Conversation(const Study& study, const RunQueue& queue, const RunListener& listener)
        : study_(study), queue_(queue), listener_(listener), metrics_(metricNames(study).size()) {
        for (std::size_t place = 0; place < queue.size; ++place) {
            awaited_.insert(queue.at(place).run);
        }
    }

    // False if this Python cannot be started or has no Dask.
    bool holdWith(const std::string& python, const std::string& scheduler) {
        PipedProgram client({python, "-c", daskClientSource});
        bool isReady = false;
        while (!awaited_.empty() && listener_.goOn(0)) {
            const auto lines = client.takeLines(std::chrono::milliseconds(25));
            if (!lines && isReady) {
                throw InputError(scheduler + ": the Dask client ended before the runs did");
            }
            if (!lines) {
                return false;
            }
            for (const std::string& line : *lines) {
                if (line == "ready") {
                    isReady = true;
                    client.send(orderFor(study_, queue_, scheduler));
                } else {
                    withErrorPrefix(scheduler + ": ", [&] { hear(line); });
                }
            }
        }
        return true;
    }

private:
    void hear(const std::string& line) {
        const std::string word = line.substr(0, line.find(' '));
        const std::string rest = line.substr(std::min(word.size() + 1, line.size()));
        if (word == "error") {
            throw InputError(rest);
        }
        if (word == "warning") {
            listener_.warn(rest);
        } else if (word == "failure") { // the run, a space and the cause
            end({.run = std::strtoull(rest.c_str(), nullptr, 10),
                 .failure = rest.substr(rest.find(' ') + 1)});
        } else if (word == "result") {
            std::optional<RunResult> result = resultOfLine(rest);
            if (!result || (!result->failed() && result->means.size() != metrics_)) {
                throw InputError("a worker gave something other than a result: " + inQuotes(rest));
            }
            end(std::move(*result));
        }
    }

    void end(RunResult result) {
        if (awaited_.erase(result.run) > 0) {
            listener_.ended(std::move(result));
        }
    }

    const Study& study_;
    const RunQueue& queue_;
    const RunListener& listener_;
    std::size_t metrics_;
    std::set<std::size_t> awaited_;
};

} // namespace

void runOnCluster(const Study& study, const RunQueue& queue, const std::string& scheduler,
                  const RunListener& listener) {
    Conversation conversation(study, queue, listener);
    const std::vector<std::string> pythons = pythonsToTry();
    for (const std::string& python : pythons) {
        if (conversation.holdWith(python, scheduler)) {
            return;
        }
    }
    throw InputError(fmt::format("a sweep on a cluster needs a Python with Dask's package \"distributed\", "
                                 "and {} has none; install python3-distributed, or name such a Python in "
                                 "THRONG_PYTHON",
                                 fmt::join(pythons, " or ")));
}

std::string doClusterJob(std::string_view job) {
    const std::size_t end = std::min(job.find('\n'), job.size());
    Warnings none;
    const Study study = studyFromJson(job.substr(end), {}, none);

    std::istringstream line{std::string(job.substr(0, end))};
    line.imbue(std::locale::classic());
    RunRequest request{.point = StudyPoint(study.vary.size())};
    line >> request.run >> request.seed;
    for (double& value : request.point) {
        line >> value;
    }
    if (!line) {
        throw InputError("the first line must give the run, its seed and a value for each varied parameter");
    }
    return lineOf(*simulate(study, request, makeExecution(1).widest, [](std::uint64_t) { return true; }));
}

} // namespace throng
