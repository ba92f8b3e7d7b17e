#include "lab/built_in.h"
#include "lab/embedded_files.h"
#include "lab/scenario_files.h"
#include "lab/text_file.h"
#include "model/item_reader.h"
#include "model/scenario_json.h"
#include "studies/goals.h"
#include "studies/plan.h"
#include "studies/study_files.h"
#include "studies/variables.h"

#include <map>

namespace throng {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

// Any count is read, so that validate() can say how many runs it comes to.
constexpr std::uint64_t anyCount = std::numeric_limits<std::uint64_t>::max();

template <class Count>
void readCount(const JsonNode& owner, std::string_view key, Count& count) {
    if (const auto node = owner.find(key)) {
        count = static_cast<Count>(node->wholeNumber(std::numeric_limits<Count>::max()));
    }
}

std::vector<std::string> readTexts(const JsonNode& node) {
    return node.value().is_string() ? std::vector{node.text()}
                                    : node.readList([](const JsonNode& item) { return item.text(); });
}

// The keys of each object at the top level, in the file's order, which a parsed object forgets.
std::map<std::string, std::vector<std::string>> keysInOrder(std::string_view text) {
    std::map<std::string, std::vector<std::string>> keys;
    std::string section;
    std::ignore = Json::parse(text, [&](int depth, Json::parse_event_t event, const Json& key) {
        if (event == Json::parse_event_t::key && depth == 1) {
            section = inLowerCase(key.get<std::string>());
        } else if (event == Json::parse_event_t::key && depth == 2) {
            keys[section].push_back(key.get<std::string>());
        }
        return depth == 0;
    });
    return keys;
}

class StudyReader {
public:
    // Without a folder, no file is looked for.
    StudyReader(std::string_view text, std::optional<fs::path> folder, Warnings& warnings)
        : json_(parseJson(text)), keys_(keysInOrder(text)), folder_(std::move(folder)), warnings_(warnings) {}

    Study read() {
        checkHeader(root_, studyFormat);
        root_.warnOfKeysOtherThan({"format", "version", "name", "description", "scenario", "set", "ticks",
                                   "warmup", "sample_every", "seeds", "first_seed", "by_species", "vary",
                                   "hypercube", "plot", "goal", "search", "record"},
                                  warnings_);
        study_.name = readName(root_);
        if (const auto description = root_.find("description")) {
            study_.description = description->text();
        }
        readScenario(root_.at("scenario"));
        readRuns();
        forEachMember("set", [&](const std::string& path, const JsonNode& node) {
            study_.set.push_back({path, readValue(node, parameterAt(path, node))});
        });
        forEachMember("vary", [&](const std::string& path, const JsonNode& node) { readFactor(path, node); });
        if (const auto plot = root_.find("plot")) {
            study_.plot = readTexts(*plot);
        }
        if (const auto search = root_.find("search")) {
            search->warnOfKeysOtherThan({"runs", "fresh_seeds", "seed"}, warnings_);
            readCount(*search, "runs", study_.search.runs);
            readCount(*search, "fresh_seeds", study_.search.freshSeeds);
            readCount(*search, "seed", study_.search.seed);
        }
        readGoals();
        validateForAnyUse(study_);
        return std::move(study_);
    }

private:
    template <class Visit>
    void forEachMember(const std::string& section, const Visit& visit) {
        constexpr std::size_t mostKeys = 4'096;
        const auto node = root_.find(section);
        if (node && !node->value().is_object()) {
            node->refuse("must be an object");
        }
        if (keys_[section].size() > mostKeys) {
            node->refuse("has more than " + countText(mostKeys) + " keys, which is the limit");
        }
        for (const std::string& key : keys_[section]) {
            visit(key, node->at(key));
        }
    }

    const Parameter& parameterAt(const std::string& path, const JsonNode& node) const {
        return *withErrorPrefix(node.place() + ": ", [&] {
                    return variableAt(study_.scenario, path);
                }).parameter;
    }

    void readScenario(const JsonNode& node) {
        if (node.value().is_object()) {
            Warnings own;
            study_.scenario =
                withErrorPrefix("scenario: ", [&] { return parseScenario(node.value().dump(), own); });
            for (const std::string& warning : own) {
                warnings_.push_back("scenario: " + warning);
            }
            return;
        }
        const std::string& source = study_.scenarioSource = node.text();
        std::error_code ignored;
        const bool isFile = folder_ && (source.find_first_of("./") != std::string::npos ||
                                        fs::is_regular_file(*folder_ / source, ignored));
        study_.scenario = withErrorPrefix("scenario: ", [&] {
            return isFile ? loadScenario(*folder_ / source, warnings_) : builtInScenario(source);
        });
    }

    void readRuns() {
        readCount(root_, "ticks", study_.ticks);
        readCount(root_, "warmup", study_.warmup);
        readCount(root_, "sample_every", study_.sampleEvery);
        readCount(root_, "seeds", study_.seeds);
        readCount(root_, "hypercube", study_.hypercube);
        if (const auto hypercube = root_.find("hypercube"); hypercube && study_.hypercube == 0) {
            hypercube->refuse("must be 1 or more; leave it out for a grid");
        }
        if (const auto seed = root_.find("first_seed")) {
            study_.firstSeed = seed->wholeNumber(anyCount);
        }
        if (const auto bySpecies = root_.find("by_species")) {
            study_.bySpecies = bySpecies->boolean();
        }
    }

    void readFactor(const std::string& path, const JsonNode& node) {
        const Parameter& parameter = parameterAt(path, node);
        Factor& factor = study_.vary.emplace_back(Factor{.path = path});
        if (!node.value().is_object()) {
            factor.values = node.readList([&](const JsonNode& item) { return readValue(item, parameter); });
            return;
        }
        node.warnOfKeysOtherThan({"from", "to", "steps", "log"}, warnings_);
        Interval interval{.from = node.at("from").number(), .to = node.at("to").number()};
        readCount(node, "steps", interval.steps);
        if (node.find("steps") && interval.steps == 0) {
            node.refuse("is an empty range: it has 0 steps");
        }
        if (const auto log = node.find("log")) {
            interval.logarithmic = log->boolean();
        }
        factor.interval = interval;
    }

    void readGoals() {
        const auto goal = root_.find("goal");
        if (goal && goal->value().is_string()) {
            readRecording(*goal);
            return;
        }
        forEachMember("goal", [&](const std::string& metric, const JsonNode& node) {
            if (sameButForCase(metric, "recording")) {
                return;
            }
            if (node.value().is_object()) {
                node.warnOfKeysOtherThan({"value", "within"}, warnings_);
                const auto within = node.find("within");
                study_.goal.push_back({metric, node.at("value").number(),
                                       within ? std::optional(within->number()) : std::nullopt});
            } else {
                study_.goal.push_back({metric, node.number()});
            }
        });
        if (const auto recording = goal ? goal->find("recording") : std::nullopt) {
            readRecording(*recording);
        }
    }

    // It adds the goals that the study does not give itself.
    void readRecording(const JsonNode& node) {
        std::uint64_t warmup = study_.warmup;
        std::uint64_t lastTick = anyCount;
        std::vector<std::string> metrics;
        const bool isDetailed = node.value().is_object();
        if (isDetailed) {
            node.warnOfKeysOtherThan({"file", "metrics", "warmup", "ticks"}, warnings_);
            readCount(node, "warmup", warmup);
            readCount(node, "ticks", lastTick);
            if (const auto list = node.find("metrics")) {
                metrics = readTexts(*list);
            }
        }
        const fs::path file = folder_.value_or("") / (isDetailed ? node.at("file").text() : node.text());
        const auto goals = withErrorPrefix(
            node.place() + ": ", [&] { return goalsOfRecording(file, warmup, metrics, {}, lastTick); });
        if (metrics.empty() && goals.size() < behaviourMetrics().size()) {
            warnings_.push_back(node.place() + ": " + file.string() +
                                " comes from another model revision, so the metrics that it does not store "
                                "are left out of the goal");
        }
        for (const Goal& goal : goals) {
            const auto isSame = [&](const Goal& given) { return given.metric == goal.metric; };
            if (std::none_of(study_.goal.begin(), study_.goal.end(), isSame)) {
                study_.goal.push_back(goal);
            }
        }
    }

    Json json_;
    JsonNode root_{json_};
    std::map<std::string, std::vector<std::string>> keys_;
    std::optional<fs::path> folder_;
    Warnings& warnings_;
    Study study_;
};

} // namespace

Study studyFromJson(std::string_view text, const fs::path& folder, Warnings& warnings) {
    return StudyReader(text, folder, warnings).read();
}

Study loadStudy(const fs::path& path, Warnings& warnings) {
    const std::string prefix = path.string() + ": ";
    Warnings own;
    Study study =
        withErrorPrefix(prefix, [&] { return studyFromJson(readTextFile(path), path.parent_path(), own); });
    for (const std::string& warning : own) {
        warnings.push_back(prefix + warning);
    }
    return study;
}

bool holdsStudy(const fs::path& path) {
    try {
        std::error_code failed; // a pipe can be read only once
        if (!fs::is_regular_file(path, failed)) {
            return false;
        }
        const std::string text = readTextFile(path);
        if (inLowerCase(text).find(studyFormat) ==
            std::string::npos) { // spares parsing a large scenario twice
            return false;
        }
        const Json json = parseJson(text);
        const JsonNode root(json);
        return sameButForCase(root.at("format").text(), studyFormat);
    } catch (const InputError&) {
        return false;
    }
}

std::vector<std::string_view> builtInStudyKeys() {
    std::vector<std::string_view> keys;
    for (const EmbeddedFile& file : embeddedFiles()) {
        if (file.folder == "studies") {
            keys.push_back(file.key);
        }
    }
    return keys;
}

Study builtInStudy(std::string_view key) {
    Warnings none;
    for (const EmbeddedFile& file : embeddedFiles()) {
        if (file.folder == "studies" && file.key == key) {
            return StudyReader(file.text, std::nullopt, none).read();
        }
    }
    throw InputError(unknownName("built-in study", key, builtInStudyKeys()));
}

bool isBuiltInStudyName(const std::string& argument) {
    const std::vector<std::string_view> keys = builtInStudyKeys();
    std::error_code ignored;
    return std::count(keys.begin(), keys.end(), argument) > 0 && !fs::is_regular_file(argument, ignored);
}

} // namespace throng
