#include "studio.h"
#include "support/suite.h"

#include "widgets/panels/view/legend.h"
#include "widgets/theme/colours.h"
#include "widgets/viewport/colouring.h"
#include "widgets/viewport/viewport.h"

#include <QCheckBox>
#include <QDockWidget>
#include <QDoubleSpinBox>
#include <QWindow>

namespace throng::studio::test {

// These read the screen, so they see what a user would.
class StudioViewportTest : public QObject {
    Q_OBJECT

    // Lighting changes a colour's brightness, but hardly its hue or saturation.
    static bool isShadeOf(QColor pixel, QColor colour) {
        return std::abs(pixel.hue() - colour.hue()) <= 6 &&
               std::abs(pixel.saturation() - colour.saturation()) < 40 &&
               pixel.value() > colour.value() * 0.4;
    }

    static int countShades(const QImage& picture, QRgb colour, QRect area) {
        area &= picture.rect();
        int count = 0;
        for (int y = area.top(); y <= area.bottom(); ++y) {
            for (int x = area.left(); x <= area.right(); ++x) {
                count += isShadeOf(picture.pixelColor(x, y), colour) ? 1 : 0;
            }
        }
        return count;
    }

    static int countShades(const Studio& studio, QRgb colour) {
        const QImage picture = studio.picture();
        return countShades(picture, colour, picture.rect());
    }

    static QPoint pixelOf(const Studio& studio, glm::vec3 point) {
        return studio.find<Viewport>().camera().pixelOf({point.x, point.y, point.z}).toPoint();
    }

    static bool showsEveryAgent(const Studio& studio) {
        const std::vector<Agent> agents = studio.frame().agents;
        const QImage picture = studio.picture();
        return std::ranges::all_of(agents, [&](const Agent& agent) {
            const QRect around(pixelOf(studio, agent.position) - QPoint(2, 2), QSize(5, 5));
            return countShades(picture, colours::ofSpecies(agent.species), around) > 0;
        });
    }

    static Scenario agentsAt(std::vector<glm::vec3> positions, glm::vec3 velocity = {1, 0, 0}) {
        Scenario scenario = smallTown();
        const std::size_t count = positions.size();
        scenario.spawns = {
            {.count = count, .positions = std::move(positions), .velocities = std::vector(count, velocity)}};
        return scenario;
    }

private slots:
    void aCapturedFrameShowsEveryAgentWhereItIs() {
        Scenario scenario = smallTown();
        scenario.arena.obstacles.clear();
        Studio studio(scenario);
        studio.press(Qt::Key_T);
        QVERIFY(eventually([&] { return showsEveryAgent(studio); }));
        studio.step(90);
        QVERIFY(eventually([&] { return showsEveryAgent(studio); }));
    }

    void agentsLeaveThePictureAndComeBack() {
        Studio studio;
        auto& population = studio.control<QDoubleSpinBox>("population");
        const auto zombiePixels = [&] { return countShades(studio, colours::ofSpecies(0)); };
        QVERIFY(eventually([&] { return zombiePixels() > 1'000; }));
        studio.typeInto(population, "0");
        QVERIFY(eventually([&] { return zombiePixels() == 0; }));
        studio.typeInto(population, "300");
        QVERIFY(eventually([&] { return zombiePixels() > 1'000; }));
    }

    void anAgentPointsTheWayItHeads() {
        // A small body gets the cheap shape, and a large one the detailed shape.
        for (const float radius : {0.35F, 1.5F}) {
            Scenario scenario = agentsAt({{20, 15, 0}}, {0, -1, 0});
            scenario.arena.obstacles.clear();
            scenario.species[0].behaviour.radius = radius;
            Studio studio(scenario);
            studio.press(Qt::Key_T);

            const auto reachesBeyond = [&](float y, float farY) {
                const QRect area = QRect::span(pixelOf(studio, {10, y, 0}), pixelOf(studio, {30, farY, 0}));
                return countShades(studio.picture(), colours::ofSpecies(0), area) > 0;
            };
            QVERIFY(eventually([&] {
                return reachesBeyond(15 - 1.2F * radius, 0) && !reachesBeyond(15 + 1.35F * radius, 30);
            }));
        }
    }

    void aRoofStandsOverItsObstacle() {
        const Studio studio(agentsAt({{1, 1, 0}}));
        const auto lightnessAt = [&](glm::vec3 point) {
            return qGray(studio.picture().pixel(pixelOf(studio, point)));
        };
        QVERIFY(eventually([&] {
            const int roof = lightnessAt({29, 25, 3});
            const int wall = lightnessAt({29, 16, 2});
            const int ground = lightnessAt({11, 9, 0});
            return roof > wall + 10 && wall > ground + 10;
        }));
    }

    void theHeatMapLiesUnderTheCrowdAndCanBeSwitchedOff() {
        // Sixteen thin agents along one side of a cell, and one far away to stretch the map.
        std::vector<glm::vec3> positions{{37, 11, 0}};
        for (int agent = 0; agent < 16; ++agent) {
            positions.emplace_back(6.1F + 0.12F * static_cast<float>(agent), 4.1F, 0);
        }
        Scenario scenario = agentsAt(positions);
        scenario.species[0].behaviour.radius = 0.05F;
        Studio studio(scenario);

        const auto isHot = [&] {
            return isShadeOf(studio.picture().pixel(pixelOf(studio, {7, 5, 0})), heatScale().colourOf(3.9F));
        };
        QVERIFY(eventually(isHot));
        studio.press(Qt::Key_H);
        QVERIFY(eventually([&] { return !isHot(); }));
    }

    void theLegendNamesEverySpeciesOnASmallScreen() {
        Scenario scenario = smallTown();
        scenario.species.push_back({"barracuda", Behaviour()});
        scenario.species.push_back({"damselfish", Behaviour()});
        const Studio studio(scenario);
        QCoreApplication::processEvents();
        QCOMPARE(studio.find<Legend>("agentLegend").shownNames().join(", "),
                 "zombie, runner, barracuda, damselfish");
    }

    void aColourModeRecoloursTheAgentsAndItsLegend() {
        Studio studio(agentsAt({{10, 10, 0}}, {1.4F, 0, 0}));
        const auto& legend = studio.find<QWidget>("agentLegend");
        QCOMPARE(legend.accessibleName(), "zombie, runner");
        studio.typeInto(studio.control<QDoubleSpinBox>("max_speed"), "3");
        studio.press(Qt::Key_3);

        QCOMPARE(legend.accessibleName(), "0, 3 m/s");
        QVERIFY(eventually([&] {
            return countShades(studio, colours::along(colours::agentRamp, 1.4F / 3)) > 0 &&
                   countShades(studio, colours::ofSpecies(0)) == 0;
        }));
    }

    void theMouseOrbitsAndPansAndAKeyFramesTheArenaAgain() {
        Studio studio;
        QVERIFY(eventually([&] { return countShades(studio, colours::ofSpecies(0)) > 0; }));
        QWindow* surface = studio.find<Viewport>().surface();
        const auto drag = [&](Qt::MouseButton button, QPoint from, QPoint to) {
            QTest::mousePress(surface, button, {}, from);
            QTest::mouseMove(surface, to);
            QTest::mouseRelease(surface, button, {}, to);
        };
        const QPoint framed = pixelOf(studio, {10, 10, 0});

        drag(Qt::MiddleButton, framed, framed + QPoint(80, -40));
        QCOMPARE(pixelOf(studio, {10, 10, 0}), framed + QPoint(80, -40));
        drag(Qt::RightButton, {200, 200}, {400, 200});
        QVERIFY(pixelOf(studio, {0, 0, 0}).y() != pixelOf(studio, {40, 0, 0}).y());
        studio.press(Qt::Key_F);
        QCOMPARE(pixelOf(studio, {10, 10, 0}), framed);
    }

    void agentsAreVisibleAcrossTwentyKilometres() {
        Scenario scenario = agentsAt({{900, 900, 0}, {19'000, 19'000, 0}, {10'000, 4'000, 0}});
        scenario.arena.bounds.max = {20'000, 20'000, 10};
        const Studio studio(scenario);
        QVERIFY(eventually([&] { return showsEveryAgent(studio); }));
    }

    void aScenarioWithNoSpeciesRunsAndShowsItsGround() {
        Studio studio;
        studio.document.replace({});
        QCOMPARE(studio.step(10).tick, 10U);
        QVERIFY(studio.window.findChild<QWidget*>("cohesion") == nullptr);
        QVERIFY(eventually([&] {
            return countShades(studio, colours::ofSpecies(0)) == 0 &&
                   countShades(studio, colours::ground) > 50'000;
        }));

        studio.document.replace(smallTown());
        QVERIFY(studio.find<QWidget>("cohesion").isVisible());
        QVERIFY(eventually([&] { return countShades(studio, colours::ofSpecies(0)) > 0; }));
    }

    void watchingDoesNotChangeTheResult() {
        Scenario scenario = smallTown();
        scenario.settings.updateBudget = 50;
        Studio studio(scenario);
        studio.press(Qt::Key_Space);
        for (const Qt::Key key : {Qt::Key_2, Qt::Key_H, Qt::Key_BracketRight, Qt::Key_3, Qt::Key_T, Qt::Key_4,
                                  Qt::Key_H, Qt::Key_BracketLeft, Qt::Key_F, Qt::Key_1}) {
            studio.press(key);
            studio.find<QDockWidget>("plots").toggleViewAction()->trigger();
            const std::uint64_t pictures = studio.find<Viewport>().picturesDrawn();
            const std::uint64_t tick = studio.frame().tick;
            QVERIFY(eventually([&] {
                return studio.frame().tick > tick + 6 && studio.find<Viewport>().picturesDrawn() > pictures;
            }));
        }
        studio.press(Qt::Key_Space);

        const Frame& frame = studio.frame();
        QCOMPARE(frame.hash, unwatched(scenario, frame.tick).hash());
    }
};

THRONG_TEST_SUITE(StudioViewportTest)

} // namespace throng::studio::test

#include "studio_viewport_test.moc"
