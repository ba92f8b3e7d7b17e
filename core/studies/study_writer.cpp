#include "model/json_writer.h"
#include "model/scenario_json.h"
#include "model/wording.h"
#include "studies/folder.h"
#include "studies/study_files.h"
#include "studies/variables.h"

#include <fmt/core.h>

namespace throng {
namespace {

// With all its digits, so that a study comes back equal.
std::string exact(double value) {
    return fmt::format("{}", value);
}

std::string valueJson(const Parameter& parameter, double value) {
    return parameter.type() == ParameterType::Number ? exact(value) : toJson(parameter, value);
}

std::string factorJson(const Factor& factor, const Parameter& parameter) {
    if (const auto& interval = factor.interval) {
        json::Members members{{"from", exact(interval->from)}, {"to", exact(interval->to)}};
        if (interval->steps > 0) {
            members.emplace_back("steps", std::to_string(interval->steps));
        }
        if (interval->logarithmic) {
            members.emplace_back("log", "true");
        }
        return json::inlineObject(members);
    }
    std::vector<std::string> values;
    values.reserve(factor.values.size());
    for (const double value : factor.values) {
        values.push_back(valueJson(parameter, value));
    }
    return json::inlineList(values);
}

std::string goalJson(const Goal& goal) {
    return goal.within ? json::inlineObject({{"value", exact(goal.value)}, {"within", exact(*goal.within)}})
                       : exact(goal.value);
}

} // namespace

std::string toJson(const Study& study, const std::string& record) {
    const auto parameterAt = [&](const std::string& path) {
        return variableAt(study.scenario, path).parameter;
    };
    json::Members set;
    for (const auto& [path, value] : study.set) {
        set.emplace_back(path, valueJson(*parameterAt(path), value));
    }
    json::Members vary;
    for (const Factor& factor : study.vary) {
        vary.emplace_back(factor.path, factorJson(factor, *parameterAt(factor.path)));
    }
    json::Members goal;
    for (const Goal& one : study.goal) {
        goal.emplace_back(one.metric, goalJson(one));
    }
    std::vector<std::string> plot;
    plot.reserve(study.plot.size());
    for (const std::string& metric : study.plot) {
        plot.push_back(json::text(metric));
    }
    std::string scenario =
        study.scenarioSource.empty() ? toJson(study.scenario) : json::text(study.scenarioSource);
    scenario.erase(scenario.find_last_not_of('\n') + 1);

    json::Members members{{"format", json::text(studyFormat)}, {"version", "1"}};
    const auto add = [&](bool isNeeded, std::string_view key, std::string value) {
        if (isNeeded) {
            members.emplace_back(key, std::move(value));
        }
    };
    add(!study.name.empty(), "name", json::text(study.name));
    add(!study.description.empty(), "description", json::text(study.description));
    add(!record.empty(), "record", record);
    add(true, "ticks", std::to_string(study.ticks));
    add(true, "warmup", std::to_string(study.warmup));
    add(study.sampleEvery > 0, "sample_every", std::to_string(study.sampleEvery));
    add(true, "seeds", std::to_string(study.seeds));
    add(study.firstSeed.has_value(), "first_seed", std::to_string(study.firstSeed.value_or(0)));
    add(study.bySpecies, "by_species", "true");
    add(!set.empty(), "set", json::object(set));
    add(true, "vary", json::object(vary));
    add(study.hypercube > 0, "hypercube", std::to_string(study.hypercube));
    add(!plot.empty(), "plot", json::inlineList(plot));
    add(!goal.empty(), "goal", json::object(goal));
    add(!goal.empty() || study.search != SearchPlan(), "search",
        json::inlineObject({{"runs", std::to_string(study.search.runs)},
                            {"fresh_seeds", std::to_string(study.search.freshSeeds)},
                            {"seed", std::to_string(study.search.seed)}}));
    add(true, "scenario", std::move(scenario));
    return json::object(members) + "\n";
}

void saveStudy(const std::filesystem::path& path, const Study& study) {
    withErrorPrefix(path.string() + ": cannot be saved: ", [&] { validateForAnyUse(study); });
    writeWholeFile(path, toJson(study));
}

} // namespace throng
