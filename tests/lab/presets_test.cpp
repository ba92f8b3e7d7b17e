#include "geometry/polygon_check.h"
#include "lab/built_in.h"
#include "lab/embedded_files.h"
#include "model/scenario_json.h"
#include "support/checks.h"
#include "support/reference.h"
#include "support/scenes.h"
#include "support/suite.h"

#include <glm/geometric.hpp>

using namespace throng;
using namespace throng::test;

class PresetsTest : public QObject {
    Q_OBJECT

private slots:
    void everyShippedFileListsEveryParameterAndNoUnknownKey() {
        for (const EmbeddedFile& file : embeddedFiles()) {
            if (file.folder == "studies") { // the suite study_files reads those
                continue;
            }
            Warnings warnings;
            std::string saved;
            if (isPresetJson(file.text)) {
                saved = toJson(presetFromJson(file.text, warnings));
            } else {
                const Scenario scenario = scenarioFromJson(file.text, warnings);
                checkPolygons(scenario);
                saved = toJson(scenario);
            }
            QVERIFY2(warnings.empty(), file.key.data());
            // Saving lists every parameter, so it adds a key wherever the file leaves one out.
            const auto keysIn = [](std::string_view text) {
                return QByteArray(text.data(), text.size()).count("\":");
            };
            QVERIFY2(keysIn(file.text) == keysIn(saved), file.key.data());
        }
    }

    void everyScenarioPlacesAllItsAgentsAndKeepsMoving() {
        QVERIFY(builtInScenarios().size() >= 2);
        QVERIFY(World(builtInScenario(openingScenario)).agentCount() >= 2000);
        for (const BuiltInScenario& builtIn : builtInScenarios()) {
            World world(builtIn.scenario);
            QVERIFY2(world.takeNotices().empty(), builtIn.key.c_str());
            run(world, 1800);
            const Metrics metrics = measure(world).all;
            THRONG_VERIFY_BELOW(0.6, metrics.speedMean);
            if (builtIn.key != "vicsek-disordered") { // whose point is that they jitter on the spot
                THRONG_VERIFY_BELOW(metrics.stuck, metrics.agents * 0.05);
            }
        }
    }

    void anyTwoBehavioursDifferByHalfInSomeMetric() {
        std::vector<Metrics> results;
        for (const Preset& preset : builtInBehaviours()) {
            if (preset.behaviour.model != Model::Horde) {
                continue;
            }
            Scenario scenario = field(60, 60);
            scenario.arena.bounds.edges = Edges::Wrap;
            scenario.species[0].behaviour = preset.behaviour;
            addCrowd(scenario, 800);
            World world(scenario);
            run(world, 1800);
            const Metrics metrics = measure(world).all;
            for (const Metrics& other : results) {
                double largestRatio = 0;
                for (const auto column :
                     {&Metrics::speedMean, &Metrics::densityMean, &Metrics::nearestMean}) {
                    largestRatio = std::max(
                        {largestRatio, metrics.*column / other.*column, other.*column / metrics.*column});
                }
                QVERIFY2(largestRatio > 1.5, preset.name.c_str());
            }
            results.push_back(metrics);
        }
        QVERIFY(results.size() >= 3);
    }
};

THRONG_TEST_SUITE(PresetsTest)
#include "presets_test.moc"
