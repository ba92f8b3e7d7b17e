#include "fuzz/readers.h"
#include "fuzz/trials.h"
#include "lab/built_in.h"
#include "lab/scenario_files.h"
#include "model/scenario_json.h"
#include "sim/command_json.h"
#include "studies/plan.h"
#include "studies/study_files.h"

#include <algorithm>
#include <fstream>

namespace throng::fuzz {
namespace {

template <class Document>
std::vector<std::string> textsOf(const std::vector<Document>& documents) {
    std::vector<std::string> texts;
    for (const Document& document : documents) {
        std::erase_if(texts.emplace_back(toJson(document)), [](char each) { return each == ' '; });
    }
    return texts;
}

// What the product writes, it must read.
template <class Document, class Read>
void requireRoundTrip(const Document& document, const Read& read) {
    Warnings warnings;
    try {
        require(read(toJson(document), warnings) == document, "a saved file reads as what was saved");
    } catch (const InputError& error) {
        require(false, (std::string("a saved file can be read: ") + error.what()).c_str());
    }
}

void readScenario(std::string_view bytes) {
    Warnings warnings;
    const Scenario scenario = loadScenario(scratchFileWith(bytes), warnings);
    requireRoundTrip(scenario, scenarioFromJson);
    tryOut(scenario);
}

void readPreset(std::string_view bytes) {
    Warnings warnings;
    const Preset preset = loadPreset(scratchFileWith(bytes), warnings);
    requireRoundTrip(preset, presetFromJson);
    static const Scenario mixed = mixedScenario();
    Scenario scenario = mixed;
    scenario.species[0].behaviour = preset.behaviour;
    tryOut(scenario);
}

std::vector<std::string> sampleStudies() {
    std::vector<Study> studies;
    for (const std::string_view key : builtInStudyKeys()) {
        studies.push_back(builtInStudy(key));
    }
    Study& own = studies.emplace_back(Study{.scenario = mixedScenario(), .hypercube = 3});
    own.vary = {{.path = "zombie.cohesion", .interval = Interval{0.1, 1, 0, true}},
                {.path = "update_budget", .values = {0, 3}}};
    own.goal = {{.metric = "zombie.speed_mean", .value = 1, .within = 0.5}};
    return textsOf(studies);
}

void readStudy(std::string_view bytes) {
    const auto read = [](std::string_view text, Warnings& warnings) {
        return studyFromJson(text, scratchFileWith({}).parent_path(), warnings);
    };
    Warnings warnings;
    const Study study = read(bytes, warnings);
    requireRoundTrip(study, read);
    plottedMetrics(study);
    try {
        validate(study, StudyUse::Sweep);
    } catch (const InputError&) {
        return; // it is for tuning alone
    }
    if (runCount(study) <= 10'000) {
        require(static_cast<double>(pointsOf(study).size() * study.seeds) == runCount(study), "runs add up");
        scenarioOfRun(study, static_cast<std::size_t>(runCount(study)) - 1);
    }
}

std::vector<std::string> sampleCommands() {
    std::vector<std::string> lists;
    std::ifstream file(THRONG_GOLDEN_DIR "/commands.jsonl");
    for (std::string line; std::getline(file, line);) {
        lists.push_back(line);
    }
    return lists;
}

bool bringsMany(const Command& command) {
    return std::visit(
        [](const auto& each) {
            if constexpr (requires { each.count; }) {
                return each.count > mostAgents;
            } else if constexpr (requires { each.spawn.count; }) {
                return each.spawn.count > mostAgents;
            }
            return false;
        },
        command);
}

void readCommands(std::string_view bytes) {
    const std::vector<Command> commands = commandsFromJson(bytes);
    require(toJson(commandsFromJson(toJson(commands))) == toJson(commands), "commands read as written");
    if (std::ranges::any_of(commands, bringsMany)) {
        return;
    }
    static const std::string start = World(mixedScenario()).save();
    World world = World::restore(start);
    try {
        world.apply(commands);
    } catch (const InputError&) {
        require(world.save() == start, "refused commands change nothing");
        return;
    }
    tryOut(world);
}

} // namespace

const Reader scenarioReader{"scenario", [] { return textsOf(smallScenarios()); }, readScenario};
const Reader presetReader{"preset", [] { return textsOf(builtInBehaviours()); }, readPreset};
const Reader studyReader{"study", sampleStudies, readStudy};
const Reader commandReader{"commands", sampleCommands, readCommands};

} // namespace throng::fuzz
