#include "designer.h"
#include "support/scenes.h"
#include "support/suite.h"

#include "lab/insight/occupancy.h"
#include "lab/insight/rules.h"
#include "widgets/document/species_edits.h"
#include "widgets/panels/insight/inspector.h"
#include "widgets/panels/insight/rule_row.h"
#include "widgets/viewport/inks.h"
#include "widgets/viewport/run_heat.h"
#include "widgets/viewport/viewport.h"

#include <qcustomplot.h>

namespace throng::studio::test {

using throng::test::addAgents;
using throng::test::addCrowd;
using throng::test::addObstacle;
using throng::test::box;

class StudioInsightTest : public QObject {
    Q_OBJECT

    static constexpr std::array overlayNames{"overlaySenses", "overlayScent",       "overlayClosest",
                                             "overlayGrid",   "overlayScentArrows", "overlayPaths",
                                             "overlayTrails"};

    // Zombies, leaders and fish, and a player that walks round a wall.
    static Scenario menagerie() {
        Scenario scenario = throng::test::field(40, 30);
        scenario.settings.updateBudget = 60;
        scenario.species.push_back({"leader", Behaviour(Model::Leader)});
        scenario.species.push_back({"fish", Behaviour(Model::Fish)});
        addObstacle(scenario, box(14, 8, 15, 22));
        addCrowd(scenario, 80, box(6, 6, 13, 24));
        addCrowd(scenario, 2, box(2, 12, 5, 18), 1);
        addCrowd(scenario, 60, box(28, 10, 36, 20), 2);
        scenario.target = {32, 15, 5};
        scenario.player.emplace();
        scenario.player->position = {12, 4, 0};
        scenario.player->route = {{17, 5}, {17, 20}};
        return scenario;
    }

    static Scenario loneAgent(Model model, glm::vec3 position) {
        Scenario scenario = smallTown();
        scenario.species[1].behaviour = Behaviour(model);
        scenario.spawns.clear();
        addAgents(scenario, {{38, 2, 0}});
        addAgents(scenario, {position}, {}, 1);
        return scenario;
    }

    static Inspector& showInspector(const Studio& studio) {
        studio.find<QDockWidget>("inspector").raise();
        auto& inspector = studio.find<Inspector>();
        if (!eventually([&] { return !inspector.findChildren<RuleRow*>().empty(); })) {
            qFatal("The inspector lists no rules.");
        }
        return inspector;
    }

    static void clickSwitch(const Studio& studio, const QString& rule, const QString& name) {
        QTest::mouseClick(studio.find<RuleRow>("rule " + rule).findChild<QToolButton*>(name), Qt::LeftButton);
    }

    static bool says(const Studio& studio, const QString& label, const QString& text) {
        return eventually([&] { return studio.find<QLabel>(label).text() == text; });
    }

    static int countPixels(const QImage& picture, const std::function<bool(QColor)>& matches) {
        int count = 0;
        for (int y = 0; y < picture.height(); ++y) {
            for (int x = 0; x < picture.width(); ++x) {
                count += matches(picture.pixelColor(x, y)) ? 1 : 0;
            }
        }
        return count;
    }

    static bool hasHueOf(QColor pixel, QRgb colour) {
        const int apart = std::abs(pixel.hue() - QColor(colour).hue());
        return std::min(apart, 360 - apart) < 16 && pixel.saturation() > QColor(colour).saturation() / 2 &&
               pixel.value() > 80;
    }

private slots:
    void cleanup() { QSettings().clear(); }

    void eachOverlayPutsItsColourOnScreenAndInTheKey() {
        Studio studio(menagerie());
        studio.press(Qt::Key_H);
        const auto& key = studio.find<QWidget>("overlayKey");
        QVERIFY(key.isHidden());
        const std::tuple<const char*, QRgb, const char*> cases[] = {
            {"overlayTrails", lookOf(Ink::Trail).colour, "trail"},
            {"overlayScent", lookOf(Ink::ScentInSight).colour, "scent in sight, behind a wall"},
            {"overlayScent", lookOf(Ink::ScentHidden).colour, "scent in sight, behind a wall"},
            {"overlayClosest", lookOf(Ink::Closest).colour, "closest fish"},
            {"overlayGrid", occupiedCellColour, "occupied cell, empty"},
            {"overlayGrid", emptyCellColour, "occupied cell, empty"},
            {"overlayScentArrows", lookOf(Ink::ScentArrow).colour, "scent, fading"},
            {"overlayPaths", lookOf(Ink::Path).colour, "leader's path"},
            {"overlaySenses", lookOf(Ink::Sensed).colour, "senses"}};
        for (const auto& [name, colour, words] : cases) {
            const auto pixels = [&, wanted = colour] {
                return countPixels(studio.picture(), [&](QColor pixel) {
                    return QColor(wanted).saturation() == 0 ? pixel.saturation() < 30 && pixel.value() > 110
                                                            : hasHueOf(pixel, wanted) && pixel.value() > 110;
                });
            };
            studio.find<QAction>(name).trigger();
            studio.step(studio.frame().tick == 0 ? 200 : 0);
            QCOMPARE(key.accessibleName(), words);
            int shown = 0;
            const std::uint64_t pictures = studio.find<Viewport>().picturesDrawn();
            QVERIFY2(eventually([&] {
                         studio.find<Viewport>().refreshOverlay();
                         shown = pixels();
                         return studio.find<Viewport>().picturesDrawn() > pictures + 3;
                     }),
                     name);
            studio.find<QAction>("hideOverlays").trigger();
            QVERIFY2(eventually([&] { return key.isHidden() && pixels() < shown - 60; }), name);
        }
    }

    void theGroundIsGreenUnderAnAgentAndNotBesideIt() {
        Scenario scenario = loneAgent(Model::Horde, {10.1F, 10.2F, 0});
        scenario.species[0].behaviour.senseRadius = scenario.species[1].behaviour.senseRadius = 8;
        scenario.arena.hills = {{.centre = {11, 13}, .radius = 9, .height = 2}};
        Designer designer(scenario);
        designer.find<QAction>("overlayGrid").trigger();
        const auto isGreenAt = [&](float x, float y) {
            return hasHueOf(designer.picture().pixelColor(designer.pixelOf({x, y, 0})), occupiedCellColour);
        };
        // The cells are 2 × 8 m.
        QVERIFY(eventually([&] {
            return isGreenAt(10.4F, 8.5F) && isGreenAt(11.6F, 15.5F) && !isGreenAt(12.5F, 12) &&
                   !isGreenAt(9.5F, 12) && !isGreenAt(11, 16.6F) && !isGreenAt(11, 7.5F);
        }));
    }

    void overlaysAreRememberedAndAPartialOneSaysSo() {
        Studio().press(Qt::Key_1, Qt::ControlModifier);
        Scenario scenario = smallTown();
        scenario.spawns[0].count = 1'500;
        Studio studio(scenario);
        QVERIFY(studio.find<QAction>("overlaySenses").isChecked());
        const std::uint64_t oneIn = studio.step(1).insight->oneIn[indexOf(OverlayKind::Senses)];
        QVERIFY(oneIn > 1);
        QCOMPARE(studio.find<QWidget>("overlayKey").accessibleName(),
                 QString("senses only 1 in %1").arg(oneIn));
    }

    void aClickNearAnAgentInspectsIt() {
        for (const auto angle : {OrbitCamera::Angle::Overhead, OrbitCamera::Angle::Oblique}) {
            for (const Model model : {Model::Horde, Model::Fish}) {
                const glm::vec3 place(10, 10, swims(model) ? 6 : 0);
                Designer designer(loneAgent(model, place), angle);
                designer.click(place + glm::vec3(4, 0, 0));
                QVERIFY(!designer.simulation.watch().inspected);
                designer.click(place + glm::vec3(0.7F, 0, 0));
                QVERIFY(says(designer, "inspected", "Agent 1 · runner"));
                QCOMPARE(designer.find<QComboBox>("species").currentText(), "runner");
                designer.press(Qt::Key_Escape);
                QVERIFY(says(designer, "inspected", "Rules of runner"));
            }
        }
    }

    void ofTwoFishUnderThePointerTheNearerIsPicked() {
        Scenario scenario = loneAgent(Model::Fish, {10, 10, 2});
        addAgents(scenario, {{10.12F, 10, 7}}, {}, 1);
        Designer designer(scenario);
        designer.click({10, 10, 0});
        QVERIFY(designer.simulation.watch().inspected == 2U);
    }

    void itemsBesideAndUnderAgentsStaySelectable() {
        Scenario scenario = loneAgent(Model::Horde, {23.6F, 20, 0});
        scenario.arena.hills = {{.centre = {10, 10}, .radius = 5, .height = 1}};
        addAgents(scenario, {{11, 10, 0}});
        Designer designer(scenario);
        const Items building{{ItemKind::Obstacle, 0}};
        const Items hill{{ItemKind::Hill, 0}};

        designer.click({24.2F, 20, 3});
        QVERIFY(designer.selected() == building && !designer.simulation.watch().inspected);
        designer.click({11, 10, 1});
        QVERIFY(designer.selected().empty() && designer.simulation.watch().inspected == 2U);
        designer.click({11, 10, 1});
        QVERIFY(designer.selected() == hill);

        designer.press(Qt::Key_Escape);
        designer.press(Qt::Key_Escape);
        QVERIFY(!designer.simulation.watch().inspected);
        designer.drag(glm::vec3(11, 10, 1), {14, 10, 1});
        QVERIFY(designer.arena().hills[0].centre == glm::vec2(13, 10) &&
                !designer.simulation.watch().inspected);
    }

    void theInspectorsNumbersAreThoseOfExplain() {
        Studio studio(menagerie());
        Inspector& inspector = showInspector(studio);
        studio.step(150);
        const World world = unwatched(menagerie(), 150);
        const std::vector<Agent> agents = world.agentsById();
        std::set<std::string_view> acting;
        for (const std::uint32_t id : {0, 7, 19, 33, 48, 80, 81, 82, 100, 141}) {
            const Agent& agent = agents[id];
            const Species& species = world.scenario().species[agent.species];
            const Decision decision = world.explain(id).value();
            inspector.inspect(id);
            QVERIFY(says(studio, "inspected", QString("Agent %1 · %2").arg(id).arg(species.name.c_str())));
            QVERIFY(studio.find<QLabel>("inspectedPace")
                        .text()
                        .startsWith(QString("%1 m/s · %2 tick")
                                        .arg(glm::length(agent.velocity), 0, 'f', 2)
                                        .arg(agent.ticksSinceSteered)));
            const QString state = studio.find<QLabel>("inspectedState").text();
            QVERIFY(state.startsWith(QString("%1 neighbour").arg(decision.neighbours.size())));
            QCOMPARE(state.contains("blocked"), decision.blocked);
            QCOMPARE(state.contains("lunging"), decision.lunging);

            float whole = 0;
            for (const RuleShare& rule : decision.rules) {
                whole += glm::length(rule.share());
            }
            QCOMPARE(static_cast<std::size_t>(inspector.findChildren<RuleRow*>().size()),
                     decision.rules.size());
            for (const RuleShare& rule : decision.rules) {
                const auto& row = studio.find<RuleRow>("rule " + QString(std::string(rule.rule).c_str()));
                const float share = glm::length(rule.share());
                QCOMPARE(row.findChild<QLabel*>("share")->text(), swims(species.behaviour.model)
                                                                      ? QString::number(share, 'f', 0) + "°/s"
                                                                      : QString::number(share, 'f', 2));
                QCOMPARE(row.barLength(), share / whole);
                if (share > 0) {
                    acting.insert(rule.rule);
                }
            }
        }
        QVERIFY(acting.size() >= 8);
    }

    void anArrowHasItsBarsColourAndPointsTheRulesWay() {
        Scenario scenario = loneAgent(Model::Horde, {10, 10, 0});
        addAgents(scenario, {{10, 10.7F, 0}});
        Designer designer(scenario);
        designer.press(Qt::Key_H);
        showInspector(designer).inspect(1);
        const auto& rules = rulesOf(Model::Horde);
        const QRgb colour =
            ruleColour(std::ranges::find(rules, "separation", &Parameter::key) - rules.begin());
        const auto isInColour = [&](QColor pixel) { return pixel.rgb() == colour; };
        QVERIFY(eventually([&] {
            const QRect south(designer.pixelOf({10, 10, 0}) + QPoint(-3, 40), QSize(7, 15));
            return countPixels(designer.picture().copy(south), isInColour) >= 15;
        }));
        QVERIFY(eventually([&] {
            return countPixels(designer.find<RuleRow>("rule separation").grab().toImage(), isInColour) > 200;
        }));
    }

    void theCameraFollowsAndTheInspectorOutlastsRemovalAndRestart() {
        Studio studio;
        showInspector(studio).inspect(299);
        studio.frame();
        studio.find<QToolButton>("follow").click();
        const auto isCentredOnAgent = [&](std::uint64_t tick) {
            const OrbitCamera& camera = studio.find<Viewport>().camera();
            const QPointF pixel =
                camera.pixelOf(toQt(unwatched(smallTown(), tick).agentsById()[299].position));
            return QLineF(pixel, QRectF({}, camera.size()).center()).length() < 1;
        };
        studio.step(90);
        QVERIFY(isCentredOnAgent(90) && !isCentredOnAgent(0));

        studio.typeInto(studio.control<QDoubleSpinBox>("population"), "100");
        QVERIFY(says(studio, "inspectedPace", "Removed, or not spawned yet."));
        QVERIFY(studio.frame().insight->strokes.empty());
        studio.document.undo();
        studio.find<QAction>("restart").trigger();
        QVERIFY(says(studio, "inspected", "Agent 299 · zombie"));
        QVERIFY(isCentredOnAgent(0));

        studio.document.replace({});
        QVERIFY(says(studio, "inspected", "No species"));
    }

    void mutingEqualsAWeightOfZeroAndLeavesTheDocumentAlone() {
        Studio studio;
        showInspector(studio);
        World expected = unwatched(smallTown(), 20);
        const auto matchesAfter = [&](const std::vector<Command>& commands) {
            expected.apply(commands);
            throng::test::run(expected, 20);
            return studio.step(20).hash == expected.hash();
        };
        studio.step(20);
        clickSwitch(studio, "alignment", "mute");
        QVERIFY(matchesAfter({SetParameter{0, "alignment", 0}}));
        QVERIFY(expected.hash() != unwatched(smallTown(), 40).hash());
        QCOMPARE(studio.find<QLabel>("mutedRules").text(), "Muted for zombie: Alignment");
        QVERIFY(studio.find<QWidget>("muteBar").isVisible());
        QVERIFY(studio.document.scenario() == smallTown() && studio.document.history().count() == 0);

        studio.typeInto(studio.control<QDoubleSpinBox>("alignment"), "2");
        QVERIFY(matchesAfter({}));
        QTest::mouseClick(&studio.find<QPushButton>("unmuteAll"), Qt::LeftButton);
        QVERIFY(matchesAfter({SetParameter{0, "alignment", 2}}));
        QVERIFY(studio.find<QWidget>("muteBar").isHidden());
    }

    void aSoloSilencesTheSpeciesOtherRulesThroughARestart() {
        Studio studio(menagerie());
        showInspector(studio);
        clickSwitch(studio, "wander", "solo");
        clickSwitch(studio, "follow_scent", "solo");
        studio.find<QComboBox>("species").setCurrentIndex(1);
        clickSwitch(studio, "separation", "solo");
        studio.find<QComboBox>("species").setCurrentIndex(2);
        clickSwitch(studio, "target_turn", "solo");
        studio.find<QAction>("restart").trigger();

        Scenario plain = menagerie();
        Behaviour& zombie = plain.species[0].behaviour;
        zombie.alignment = zombie.cohesion = zombie.separation = zombie.obstacleAvoidance = 0;
        zombie.chase = zombie.followLeader = zombie.flee = zombie.hunt = 0;
        plain.species[1].behaviour.followPath = plain.species[1].behaviour.obstacleAvoidance = 0;
        Behaviour& fish = plain.species[2].behaviour;
        fish.alignmentTurn = fish.cohesionTurn = fish.separationTurn = fish.obstacleTurn = 0;
        fish.turnAround = fish.levelTurn = fish.fleeTurn = fish.huntTurn = 0;
        QCOMPARE(studio.step(90).hash, unwatched(plain, 90).hash());
        QVERIFY(*studio.frame().scenario == plain);
    }

    void aMuteFollowsARenamedSpeciesAndEndsWithIt() {
        Studio studio;
        showInspector(studio);
        clickSwitch(studio, "wander", "mute");
        studio.document.edit("Rename", [](Scenario& scenario) { renameSpecies(scenario, 0, "<b>ghoul"); });
        QCOMPARE(studio.find<QLabel>("mutedRules").text(), "Muted for <b>ghoul: Wander");
        QCOMPARE(studio.frame().scenario->species[0].behaviour.wander, 0.0F);
        studio.document.edit("Remove", [](Scenario& scenario) { removeSpecies(scenario, 0); });
        QVERIFY(*studio.frame().scenario == studio.document.scenario() && studio.simulation.muting().empty());

        clickSwitch(studio, "wander", "mute");
        QVERIFY(!studio.simulation.muting().empty());
        studio.document.replace(smallTown());
        QVERIFY(*studio.frame().scenario == smallTown() && studio.find<QWidget>("muteBar").isHidden());
    }

    void theBehaviourPlotsHoldTheMetricsOfAllOrOfOneSpecies() {
        Scenario scenario = smallTown();
        scenario.player.emplace();
        scenario.player->position = {10, 10, 0};
        Studio studio(scenario);
        studio.step(360);
        studio.find<QToolButton>("behaviourPlots").click();
        const Measurement expected = measure(unwatched(scenario, 360));
        QVERIFY(expected.all.atPlayer > expected.bySpecies[1].atPlayer);
        QVERIFY(expected.all.stuck > expected.bySpecies[1].stuck);
        for (const int choice : {0, 2}) {
            studio.find<QComboBox>("plottedSpecies").setCurrentIndex(choice);
            const Metrics& metrics = choice == 0 ? expected.all : expected.bySpecies[1];
            for (const auto& [name, value] :
                 {std::pair("atPlayerPlot", metrics.atPlayer), std::pair("stuckPlot", metrics.stuck),
                  std::pair("polarisationPlot", metrics.polarisation)}) {
                const auto& plot = studio.find<QCustomPlot>(name);
                QVERIFY(plot.isVisible() && plot.width() > 220);
                const int last = plot.graph(0)->dataCount() - 1;
                QVERIFY(last >= 60);
                QCOMPARE(plot.graph(0)->dataMainKey(last), 6.0);
                QCOMPARE(plot.graph(0)->dataMainValue(last), value);
            }
        }
    }

    void theDensityPlotOfFishIsPerCubicMetre() {
        const Studio studio(loneAgent(Model::Fish, {10, 10, 2}));
        const QCPAxis& axis = *studio.find<QCustomPlot>("densityPlot").yAxis;
        QVERIFY(eventually([&] { return axis.label() == "per m²|m³"; }));
        studio.find<QComboBox>("plottedSpecies").setCurrentText("runner");
        QCOMPARE(axis.label(), "per m³");
    }

    void theRunsHeatCountsEveryTickLiesOnTheGroundAndStartsAnew() {
        Scenario scenario = loneAgent(Model::Horde, {2, 10.25F, 0});
        scenario.species[1].behaviour = throng::test::coasting();
        scenario.spawns[1].velocities = {{10, 0, 0}};
        scenario.spawns.erase(scenario.spawns.begin());
        Designer designer(scenario);
        designer.step(120);
        designer.find<QComboBox>("heatMap").setCurrentText("Run's Traffic");

        World world(scenario);
        Occupancy occupancy;
        for (int tick = 0; tick < 120; ++tick) {
            world.step();
            occupancy.count(world);
        }
        QVERIFY(designer.frame().insight->heat->values == occupancy.map(RunHeat::Traffic).values);
        QVERIFY(designer.find<QWidget>("heatLegend").accessibleName().endsWith("+ per m·s"));
        const auto isHotAt = [&](float x, float y) {
            return designer.picture().pixelColor(designer.pixelOf({x, y, 0})).red() > 130;
        };
        QVERIFY(eventually(
            [&] { return isHotAt(8.3F, 10.25F) && !isHotAt(8.3F, 11.3F) && !isHotAt(26.3F, 10.25F); }));

        designer.find<QAction>("restart").trigger();
        QVERIFY(designer.frame().insight->heat->values.empty());
        QVERIFY(eventually([&] { return !isHotAt(8.3F, 10.25F); }));
    }

    void seeingWhyDoesNotChangeTheResult() {
        Studio studio(menagerie());
        Inspector& inspector = showInspector(studio);
        const auto runAWhile = [&] {
            const std::uint64_t pictures = studio.find<Viewport>().picturesDrawn();
            const std::uint64_t tick = studio.frame().tick;
            return eventually([&] {
                return studio.frame().tick > tick + 15 && studio.find<Viewport>().picturesDrawn() > pictures;
            });
        };
        studio.press(Qt::Key_Space);
        for (const char* name : overlayNames) {
            studio.find<QAction>(name).trigger();
            QVERIFY(runAWhile());
        }
        studio.find<QToolButton>("behaviourPlots").click();
        for (const std::uint32_t id : {0, 80, 100}) {
            inspector.inspect(id);
            studio.find<QToolButton>("follow").setChecked(true);
            studio.find<QComboBox>("heatMap").setCurrentIndex(id == 80 ? 2 : 3);
            QVERIFY(runAWhile());
            QCOMPARE(studio.frame().insight->inspection.value().agent.id, id);
        }
        studio.find<QAction>("hideOverlays").trigger();
        inspector.inspect(std::nullopt);
        QVERIFY(runAWhile());
        studio.press(Qt::Key_Space);

        const Frame& frame = studio.frame();
        QCOMPARE(frame.hash, unwatched(menagerie(), frame.tick).hash());
    }
};

THRONG_TEST_SUITE(StudioInsightTest)

} // namespace throng::studio::test

#include "studio_insight_test.moc"
