#include "studies/record.h"

#include "geometry/import/words.h"
#include "lab/text_file.h"
#include "model/json_reader.h"
#include "model/scenario_json.h"
#include "sim/bytes.h"
#include "sim/world.h"
#include "studies/plan.h"
#include "studies/study_files.h"

#include <fmt/format.h>

namespace throng {
namespace {

// Each thing that a sweep's results follow from, by name. Names, plots and goals are not among them.
json::Members ingredientsOf(const Study& study) {
    Scenario scenario = scenarioAt(study, {});
    scenario.name.clear();
    scenario.seed = 0;
    std::string points;
    for (const Factor& factor : study.vary) {
        points += json::text(factor.path);
    }
    for (const StudyPoint& point : pointsOf(study)) {
        points += fmt::format("{};", fmt::join(point, ","));
    }
    return {{"scenario", toJson(scenario)},
            {"varied values", points},
            {"ticks", std::to_string(study.ticks)},
            {"warm-up", std::to_string(study.warmup)},
            {"sampling", std::to_string(sampleInterval(study))},
            {"seeds", fmt::format("{}+{}", seedOf(study, 0), study.seeds)},
            {"metrics", fmt::format("{}", fmt::join(metricNames(study), ","))}};
}

} // namespace

std::string programVersion() {
    return fmt::format("throng {} (model revision {})", THRONG_VERSION, modelRevision);
}

std::uint64_t fingerprintOf(const Study& study, const std::string& version) {
    std::uint64_t fingerprint = checksumOf(version);
    for (const auto& [name, text] : ingredientsOf(study)) {
        fingerprint = scramble(fingerprint ^ checksumOf(text));
    }
    return fingerprint;
}

std::string differenceBetween(const Study& one, const Study& other) {
    const json::Members ones = ingredientsOf(one);
    const json::Members others = ingredientsOf(other);
    std::vector<std::string> names;
    for (std::size_t i = 0; i < ones.size(); ++i) {
        if (ones[i] != others[i]) {
            names.emplace_back(ones[i].first);
        }
    }
    return listed(names);
}

std::string seedsJson(std::uint64_t first, std::size_t count) {
    std::vector<std::string> seeds(count);
    for (std::string& seed : seeds) {
        seed = std::to_string(first++);
    }
    return json::inlineList(seeds);
}

std::string recordJson(const Study& study, std::size_t seeds, const json::Members& more) {
    Study whole = study;
    whole.scenarioSource.clear();
    json::Members members{{"program", json::text(programVersion())},
                          {"throng_version", json::text(THRONG_VERSION)},
                          {"model_revision", std::to_string(modelRevision)},
                          {"seeds", seedsJson(seedOf(study, 0), seeds)},
                          {"sample_every", std::to_string(sampleInterval(study))}};
    members.insert(members.end(), more.begin(), more.end());
    return toJson(whole, json::object(members));
}

StudyRecord loadRecord(const std::filesystem::path& path) {
    return withErrorPrefix(path.string() + ": ", [&] {
        const std::string text = readTextFile(path);
        const nlohmann::json json = parseJson(text);
        const JsonNode root(json);
        const JsonNode record = root.at("record");
        Warnings none;
        StudyRecord result{studyFromJson(text, path.parent_path(), none), record.at("program").text()};
        validate(result.study, StudyUse::Sweep);
        return result;
    });
}

} // namespace throng
