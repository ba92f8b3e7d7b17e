#include "studio.h"
#include "support/suite.h"

#include "lab/built_in.h"
#include "model/parameter.h"
#include "model/population.h"
#include "widgets/panels/properties/properties_panel.h"
#include "widgets/panels/tuning/tuning_panel.h"
#include "widgets/theme/plain_text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QScrollBar>
#include <QSlider>
#include <QToolButton>

namespace throng::studio::test {

class StudioTuningTest : public QObject {
    Q_OBJECT

    static float cohesionIn(const Studio& studio) {
        return studio.document.scenario().species[0].behaviour.cohesion;
    }

    // Moves a parameter's control, checks that `read` gives what the row shows, and resets it.
    static void exercise(Studio& studio, const Parameter& parameter, const std::function<double()>& read,
                         const QString& prefix = {}) {
        const QString key = prefix + toQString(parameter.key);
        const Scenario opened = studio.document.scenario();
        const double before = read();
        QVERIFY2(studio.control<QLabel>(key).parentWidget()->toolTip().contains(
                     toQString(parameter.help).toHtmlEscaped()),
                 qPrintable(key));
        if (parameter.type() == ParameterType::Switch) {
            studio.control<QCheckBox>(key).click();
            QCOMPARE(read(), 1 - before);
        } else if (parameter.type() == ParameterType::Choice) {
            auto& box = studio.control<QComboBox>(key);
            QCOMPARE(box.count(), std::ssize(parameter.choices));
            QTest::keyClick(&box, before == 0 ? Qt::Key_Down : Qt::Key_Up);
            QCOMPARE(box.currentText(), toQString(parameter.choices[static_cast<std::size_t>(read())]));
        } else {
            dragSlider(studio.control<QSlider>(key), {0.9, 0.57});
            const auto& box = studio.control<QDoubleSpinBox>(key);
            QCOMPARE(static_cast<float>(box.value()), static_cast<float>(read()));
            QVERIFY(box.text().endsWith(toQString(parameter.unit)));
        }
        QVERIFY2(read() != before, qPrintable(key));
        QVERIFY(*studio.frame().scenario == studio.document.scenario());

        auto& reset = studio.control<QToolButton>(key);
        QVERIFY(reset.isVisible() && studio.control<QLabel>(key).property("changed").toBool());
        QTest::mouseClick(&reset, Qt::LeftButton);
        QVERIFY(studio.document.scenario() == opened);
        QVERIFY(!reset.isVisible() && !studio.control<QLabel>(key).property("changed").toBool());
    }

private slots:
    void aSliderChangesTheRunFromTheNextTick() {
        Studio studio;
        studio.step(30);
        dragSlider(studio.control<QSlider>("cohesion"), {0.3, 0.6, 0.9});
        QVERIFY(cohesionIn(studio) > 1);

        World expected = unwatched(smallTown(), 30);
        expected.apply({SetParameter{0, "cohesion", cohesionIn(studio)}});
        expected.step();
        QCOMPARE(studio.step(1).hash, expected.hash());
        QVERIFY(expected.agentsById() != unwatched(smallTown(), 31).agentsById());
    }

    void everyParameterHasAControlThatSetsMarksAndResetsIt() {
        Scenario scenario = smallTown();
        scenario.species.push_back({"leader", Behaviour(Model::Leader)});
        scenario.species.push_back({"fish", Behaviour(Model::Fish)});
        scenario.player.emplace().position = {5, 5, 0};
        Studio studio(scenario);
        for (const int species : {0, 2, 3}) {
            studio.find<QComboBox>("species").setCurrentIndex(species);
            for (const Parameter& parameter : parametersOf(scenario.species[species].behaviour.model)) {
                exercise(studio, parameter, [&] {
                    return valueOf(studio.document.scenario().species[species].behaviour, parameter);
                });
            }
        }
        for (const Parameter& parameter : playerParameters()) {
            exercise(
                studio, parameter, [&] { return valueOf(*studio.document.scenario().player, parameter); },
                "player.");
        }
        for (const Parameter& parameter : settingParameters()) {
            exercise(studio, parameter,
                     [&] { return valueOf(studio.document.scenario().settings, parameter); });
        }
    }

    void onlyProminentParametersShowAtFirstAndTheyFitWithoutScrolling() {
        Scenario hilly = smallTown(); // so that the key to steep ground shows too
        hilly.arena.hills = {{.centre = {10, 10}}};
        const Studio studio(hilly);
        for (const Parameter& parameter : parametersOf(Model::Horde)) {
            QCOMPARE(studio.find<QWidget>(toQString(parameter.key)).isVisible(), parameter.prominent);
        }
        QCOMPARE(studio.window.size(), QSize(1366, 768));
        QCOMPARE(studio.find<TuningPanel>().verticalScrollBar()->maximum(), 0);
    }

    void thePlayersRowsComeAndGoWithThePlayer() {
        Studio studio;
        const auto hasRows = [&] { return studio.window.findChild<QWidget*>("player.speed") != nullptr; };
        QVERIFY(!hasRows());
        studio.document.edit("Add", [](Scenario& scenario) { scenario.player.emplace(); });
        QVERIFY(hasRows());
        studio.document.undo();
        QVERIFY(!hasRows());
    }

    void aRelationShowsWithoutUnfoldingBeforeItIsSet() {
        const Studio studio;
        QVERIFY(studio.find<QWidget>("relation.1").isVisible());
    }

    void relationsFollowTheirSpeciesThroughEveryEdit() {
        Scenario scenario = smallTown();
        scenario.species.push_back({"dog", Behaviour()});
        Studio studio(scenario);
        const auto relate = [&](int species, int other, Qt::Key key) {
            studio.find<QComboBox>("species").setCurrentIndex(species);
            QTest::keyClick(&studio.control<QComboBox>(QString("relation.%1").arg(other)), key);
        };
        const auto relations = [&] { return studio.frame().scenario->relations; };
        const auto openSheet = [&](std::size_t species) {
            studio.find<PropertiesPanel>().showSpecies(species);
        };
        using Relations = std::vector<Relation>;
        relate(0, 1, Qt::Key_End);
        relate(1, 0, Qt::Key_Down);
        relate(2, 1, Qt::Key_End);
        relate(1, 2, Qt::Key_Down);
        relate(1, 0, Qt::Key_Home);
        const Relations set{{0, Attitude::Hunts, 1}, {2, Attitude::Hunts, 1}, {1, Attitude::Flees, 2}};
        QVERIFY(relations() == set);
        QVERIFY(studio.savedAndReopened() == studio.document.scenario());

        openSheet(2);
        studio.typeInto(*studio.find<PropertiesPanel>().findChild<QLineEdit*>("name"), "wolf");
        QVERIFY(relations() == set);
        QCOMPARE(studio.control<QLabel>("relation.2").text(), "Towards wolf");

        openSheet(0);
        studio.find<QPushButton>("species.remove").click();
        QVERIFY(relations() == Relations({{1, Attitude::Hunts, 0}, {0, Attitude::Flees, 1}}));

        openSheet(1);
        QTest::keyClick(&studio.find<QComboBox>("species.model"), Qt::Key_Down);
        QVERIFY(studio.frame().scenario->species[1].behaviour == Behaviour(Model::Leader));
        QVERIFY(relations() == Relations({{0, Attitude::Flees, 1}}));

        while (studio.document.canUndo()) {
            studio.document.undo();
        }
        QVERIFY(*studio.frame().scenario == scenario);
        QCOMPARE(studio.frame().agents.size(), 320U);
    }

    void onlyBehavioursOfTheSpeciesModelAreOffered() {
        for (const Model model : allModels) {
            Scenario scenario = smallTown();
            scenario.species[0].behaviour = Behaviour(model);
            const Studio studio(scenario);
            const auto& offered = studio.find<QComboBox>("behaviour");
            for (const Preset& preset : builtInBehaviours()) {
                QCOMPARE(offered.findText(toQString(preset.name)) >= 0, preset.behaviour.model == model);
            }
        }
    }

    void aDragIsOneUndoStepThatLeavesAgentsWhereTheyAre() {
        Studio studio;
        dragSlider(studio.control<QSlider>("cohesion"), {0.3, 0.5, 0.7, 0.9});
        const float dragged = cohesionIn(studio);
        const auto hash = studio.step(10).hash;
        QCOMPARE(studio.document.history().count(), 1);
        QVERIFY(studio.window.isWindowModified());

        studio.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(*studio.frame().scenario == smallTown());
        QCOMPARE(studio.frame().hash, hash);
        QVERIFY(!studio.window.isWindowModified());

        studio.press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(studio.frame().scenario->species[0].behaviour.cohesion, dragged);
    }

    void interruptingADragCancelsItAndKeepsTheHistoryWhole_data() {
        QTest::addColumn<Qt::Key>("key");
        QTest::addColumn<Qt::KeyboardModifier>("modifier");
        QTest::newRow("undo") << Qt::Key_Z << Qt::ControlModifier;
        QTest::newRow("escape") << Qt::Key_Escape << Qt::NoModifier;
    }

    void interruptingADragCancelsItAndKeepsTheHistoryWhole() {
        const QFETCH(Qt::Key, key);
        const QFETCH(Qt::KeyboardModifier, modifier);
        Studio studio;
        auto& slider = studio.control<QSlider>("cohesion");
        dragSlider(slider, {0.3});
        const float first = cohesionIn(studio);
        const int firstPosition = slider.value();
        dragSlider(slider, {0.5});
        const float second = cohesionIn(studio);
        studio.document.undo();

        slider.setFocus();
        pressSlider(slider, 0.8);
        QVERIFY(cohesionIn(studio) > second);
        studio.press(key, modifier);
        moveSlider(slider, 1);
        releaseSlider(slider);
        QCOMPARE(studio.frame().scenario->species[0].behaviour.cohesion, first);
        QCOMPARE(slider.value(), firstPosition);

        studio.document.redo();
        QCOMPARE(cohesionIn(studio), second);
        studio.document.undo();
        studio.document.undo();
        QVERIFY(studio.document.scenario() == smallTown() && !studio.document.canUndo());
    }

    void openingInMidDragLeavesTheNewScenarioAlone() {
        Studio studio;
        auto& slider = studio.control<QSlider>("population");
        pressSlider(slider, 0.5);
        studio.find<QMenu>("examples").actions().front()->trigger();
        moveSlider(slider, 0.1);
        releaseSlider(slider);

        QVERIFY(*studio.frame().scenario == builtInScenarios().front().scenario);
        QCOMPARE(studio.document.history().count(), 0);
    }

    void thePopulationFollowsItsSliderWhilePaused() {
        Studio studio;
        studio.step(5);
        dragSlider(studio.control<QSlider>("population"), {0.4});
        const std::size_t zombies = populationOf(studio.document.scenario(), 0);
        QVERIFY(zombies > 600);
        QCOMPARE(studio.frame().agents.size(), zombies + 20);
        QCOMPARE(studio.frame().tick, 5U);

        studio.document.undo();
        QCOMPARE(studio.frame().agents.size(), 320U);
    }

    void draggingThePopulationThroughZeroKeepsTheZonesInProportion() {
        Scenario scenario = smallTown();
        scenario.spawns.push_back({.id = 2, .count = 100, .polygon = {{1, 1}, {20, 1}, {20, 14}, {1, 14}}});
        Studio studio(scenario);
        dragSlider(studio.control<QSlider>("population"), {0, 1});

        const std::vector<Spawn>& spawns = studio.document.scenario().spawns;
        QVERIFY(spawns[2].count > 100);
        QCOMPARE(spawns[0].count, 3 * spawns[2].count);
    }

    void theBudgetRunsFromOneAgentToAll() {
        Studio studio;
        auto& slider = studio.control<QSlider>("update_budget");
        dragSlider(slider, {0});
        QCOMPARE(studio.step(1).steered, 1U);
        dragSlider(slider, {0.5});
        QVERIFY(std::abs(static_cast<int>(studio.step(1).steered) - 160) < 5);
        dragSlider(slider, {1});
        QCOMPARE(studio.step(1).steered, 320U);
        QCOMPARE(studio.control<QDoubleSpinBox>("update_budget").text(), "all");
    }

    void theNumberBoxGoesBeyondTheSliderButNotBeyondWhatIsAllowed() {
        Studio studio;
        auto& box = studio.control<QDoubleSpinBox>("cohesion");
        studio.typeInto(box, "12.345");
        QCOMPARE(cohesionIn(studio), 12.345F);
        QCOMPARE(box.text(), "12.345");

        studio.typeInto(box, "5000");
        QCOMPARE(cohesionIn(studio), 12.345F);
        QCOMPARE(box.text(), "12.345");
        const auto& notices = studio.find<QLabel>("notices");
        QVERIFY2(notices.text().contains(QRegularExpression("^Cohesion must be .* not 5,?000$")),
                 qPrintable(notices.text()));

        for (const char* count : {"-5", "1000000000"}) {
            studio.typeInto(studio.control<QDoubleSpinBox>("population"), count);
            QCOMPARE(populationOf(studio.document.scenario(), 0), 300U);
            QVERIFY(notices.text().contains("Population must be from 0 to 4,000,000"));
        }
    }

    void theWheelScrollsThePanelAndChangesNothing() {
        Studio studio;
        const QScrollBar& scrollBar = *studio.find<TuningPanel>().verticalScrollBar();
        for (QWidget* input : std::initializer_list<QWidget*>{
                 &studio.find<QComboBox>("species"), &studio.control<QSlider>("cohesion"),
                 &studio.control<QComboBox>("scent_steering"), &studio.control<QDoubleSpinBox>("cohesion")}) {
            QVERIFY(eventually([&] { return scrollBar.value() < scrollBar.maximum(); }));
            const int before = scrollBar.value();
            input->setFocus();
            const QPoint centre = input->rect().center();
            QWheelEvent wheel(centre, input->mapToGlobal(centre), {}, {0, -120}, {}, {}, Qt::NoScrollPhase,
                              false);
            QSpontaneKeyEvent::setSpontaneous(&wheel);
            qApp->notify(input, &wheel);
            QVERIFY(scrollBar.value() > before);
        }
        QVERIFY(studio.document.scenario() == smallTown());
        QCOMPARE(studio.find<QComboBox>("species").currentIndex(), 0);
    }

    void aBuiltInBehaviourGoesToTheChosenSpeciesAlone() {
        Studio studio;
        studio.find<QComboBox>("species").setCurrentIndex(1);
        QCOMPARE(studio.control<QDoubleSpinBox>("max_speed").value(), 3);

        auto& behaviour = studio.find<QComboBox>("behaviour");
        QCOMPARE(behaviour.currentIndex(), -1);
        QTest::keyClick(&behaviour, Qt::Key_Down);
        const std::vector<Preset> all = builtInBehaviours();
        const Preset preset =
            *std::ranges::find(all, Model::Horde, [](const Preset& one) { return one.behaviour.model; });
        QVERIFY(studio.frame().scenario->species[1].behaviour == preset.behaviour);
        QVERIFY(studio.frame().scenario->species[0] == smallTown().species[0]);
        QCOMPARE(behaviour.currentText(), toQString(preset.name));
    }

    void keysPlayPauseStepAndRestart() {
        Studio studio;
        studio.press(Qt::Key_Period);
        QCOMPARE(studio.frame().tick, 1U);
        studio.press(Qt::Key_BracketRight);
        QCOMPARE(studio.simulation.speed(), 2);
        studio.press(Qt::Key_Space);
        QVERIFY(eventually([&] { return studio.frame().tick > 20; }));
        studio.press(Qt::Key_Space);
        QVERIFY(!studio.simulation.isPlaying());
        studio.press(Qt::Key_R, Qt::ControlModifier);
        QCOMPARE(studio.frame().hash, World(smallTown()).hash());
    }

    void aNewSeedRestartsTheRun() {
        Studio studio;
        studio.step(5);
        auto& seed = studio.find<QLineEdit>("seed");
        studio.typeInto(seed, "18446744073709551615");
        Scenario reseeded = smallTown();
        reseeded.seed = std::numeric_limits<std::uint64_t>::max();
        QCOMPARE(studio.frame().hash, World(reseeded).hash());

        studio.typeInto(seed, "18446744073709551616");
        QCOMPARE(seed.text(), "18446744073709551615");
    }

    void aCrowdThatDoesNotFitIsReported() {
        Scenario scenario = smallTown();
        scenario.spawns[0].polygon = {{1, 1}, {3, 1}, {3, 3}, {1, 3}};
        const Studio studio(scenario);

        const Warnings notices = World(scenario).takeNotices();
        QCOMPARE(notices.size(), 1U);
        QCOMPARE(studio.find<QLabel>("notices").text(), toQString(notices[0]));
        QVERIFY(studio.find<QLabel>("notices").isVisible());
    }
};

THRONG_TEST_SUITE(StudioTuningTest)

} // namespace throng::studio::test

#include "studio_tuning_test.moc"
