#include "studio.h"
#include "support/suite.h"

#include "widgets/viewport/agent_poses.h"
#include "widgets/viewport/viewport.h"

#include <numbers>

namespace throng::studio::test {

class FiguresTest : public QObject {
    Q_OBJECT

    // One agent of each species stands in a row, heading east.
    static Frame lineUp(const Scenario& scenario) {
        Frame frame{.scenario = std::make_shared<const Scenario>(scenario)};
        for (std::uint32_t id = 0; id < scenario.species.size(); ++id) {
            frame.agents.push_back(
                {.id = id, .species = id, .position = {2 + id, 3, 0}, .heading = {1, 0, 0}});
        }
        return frame;
    }

    static OrbitCamera framing(glm::vec3 size) {
        OrbitCamera camera;
        camera.frame({.max = size}, OrbitCamera::Angle::Oblique);
        return camera;
    }

    static Scenario everyKind() {
        return {.species = {{"zombie", Behaviour()},
                            {"brute", Behaviour(Model::Leader)},
                            {"survivor", Behaviour()},
                            {"cod", Behaviour(Model::Fish)}},
                .relations = {{2, Attitude::Flees, 0}},
                .player = Player()};
    }

    static std::vector<std::size_t> countsIn(const AgentPoses& poses) {
        std::vector<std::size_t> counts(shapeCount);
        for (std::size_t shape = 0; shape < shapeCount; ++shape) {
            counts[shape] = poses.of(static_cast<Shape>(shape)).size();
        }
        return counts;
    }

    using Counts = std::vector<std::size_t>; // zombie, brute, person, wedge, marker, fish, sliver

private slots:
    void eachKindHasItsFigureAndOnlyLeadersAndThePlayerKeepItFromAfar() {
        Frame frame = lineUp(everyKind());
        frame.player = PlayerState{.position = {4, 5, 0}};
        AgentPoses poses({.figures = 100});
        poses.update(frame, {}, framing({8, 8, 2}));
        QCOMPARE(countsIn(poses), (Counts{1, 1, 2, 0, 2, 1, 0}));
        poses.update(frame, {.firstPerson = true}, framing({8, 8, 2}));
        QCOMPARE(countsIn(poses), (Counts{1, 1, 1, 0, 1, 1, 0}));
        poses.update(frame, {}, framing({500, 500, 2}));
        QCOMPARE(countsIn(poses), (Counts{0, 1, 1, 2, 2, 0, 1}));
        QVERIFY(poses.of(Shape::Brute)[0].scale.x > 2 * poses.of(Shape::Wedge)[0].scale.x);
    }

    void inACrowdTheNearestGetTheFullFigure() {
        Frame frame = lineUp({.species = {{"zombie", Behaviour()}}});
        frame.agents.clear();
        for (std::uint32_t id = 0; id < 60; ++id) {
            frame.agents.push_back({.id = id, .position = {4, 0.1F * id, 0}, .heading = {1, 0, 0}});
        }
        AgentPoses poses({.figures = 20});
        poses.update(frame, {}, framing({8, 8, 2}));
        QCOMPARE(countsIn(poses), (Counts{20, 0, 0, 40, 0, 0, 0}));
        QCOMPARE(poses.of(Shape::Zombie).back().position.y, 1.9F);
    }

    void inAGreatCrowdAllButTheNearestAndTheLeadersAreDots() {
        Frame frame = lineUp({.species = {{"zombie", Behaviour()}, {"brute", Behaviour(Model::Leader)}}});
        frame.agents = {{.id = 60, .species = 1, .position = {4, 7, 0}, .heading = {1, 0, 0}}};
        for (std::uint32_t id = 0; id < 60; ++id) {
            frame.agents.push_back({.id = id, .position = {4, 0.1F * id, 0}, .heading = {1, 0, 0}});
        }
        frame.scenario = [&] {
            Scenario alike = *frame.scenario;
            alike.species[1].behaviour.radius = alike.species[0].behaviour.radius;
            return std::make_shared<const Scenario>(alike);
        }();
        AgentPoses poses({.figures = 10, .solids = 25});
        poses.update(frame, {}, framing({8, 8, 2}));
        QCOMPARE(countsIn(poses), (Counts{10, 1, 0, 15, 1, 0, 0}));
        QCOMPARE(poses.dots().size(), 35U);
        QCOMPARE(poses.dots().front().position.y, 2.5F);

        poses.update(frame, {}, framing({900, 900, 2}));
        QCOMPARE(countsIn(poses), (Counts{0, 1, 0, 0, 1, 0, 0}));
        QCOMPARE(poses.dots().size(), 60U);
    }

    void tooManyDotsAreThinnedEvenlyButARareSpeciesIsKept() {
        Frame frame = lineUp({.species = {{"many", Behaviour()}, {"few", Behaviour()}}});
        frame.agents.clear();
        for (std::uint32_t id = 0; id < 8'010; ++id) {
            const float x = id < 6'000 ? 400 : id < 8'000 ? 450 : 500;
            frame.agents.push_back({.id = id, .species = id < 8'000 ? 0U : 1U, .position = {x, 450, 0}});
        }
        AgentPoses poses({.figures = 10, .solids = 25, .dots = 2'000});
        poses.update(frame, {}, framing({900, 900, 2}));
        const auto dotsAt = [&](float x) {
            return std::ranges::count(poses.dots(), x, [](const Dot& dot) { return dot.position.x; });
        };
        QVERIFY(std::abs(dotsAt(400) - 1'500) < 10);
        QVERIFY(std::abs(dotsAt(450) - 500) < 10);
        QCOMPARE(dotsAt(500), 10);
    }

    void dotsReachTheScreen() {
        const Scenario scenario{.arena = {{.max = {900, 900, 3}}}, .species = {{"one", Behaviour()}}};
        Studio studio(scenario);
        Frame frame = studio.frame();
        const auto pictureWithCrowdAt = [&](float x) {
            frame.agents.clear();
            for (std::uint32_t id = 0; id < 300'000; ++id) {
                frame.agents.push_back({.id = id, .position = {x + id % 100, 300 + id % 301, 0}});
            }
            studio.find<Viewport>().showFrame(std::make_shared<const Frame>(frame));
            QTest::qWait(400);
            return studio.picture();
        };
        QVERIFY(eventually([&] { return pictureWithCrowdAt(200) == pictureWithCrowdAt(200); }));
        QVERIFY(eventually([&] { return pictureWithCrowdAt(200) != pictureWithCrowdAt(600); }));
    }

    void aGaitFollowsTheDistanceCoveredAtAnyFrameRate() {
        const auto cyclesIn = [](double seconds, int frames, float speed) {
            Frame frame = lineUp({.species = {{"zombie", Behaviour()}}});
            frame.agents[0].velocity = {speed, 0, 0};
            AgentPoses poses({.figures = 10});
            for (int shown = 0; shown <= frames; ++shown) {
                frame.time = seconds * shown / frames;
                poses.update(frame, {}, framing({8, 8, 2}));
            }
            return poses.of(Shape::Zombie).at(0).phase / (2 * std::numbers::pi);
        };
        const double brisk = cyclesIn(0.2, 1, 2);
        QVERIFY(brisk > 0.1 && std::abs(cyclesIn(0.2, 12, 2) - brisk) < 1e-5);
        QVERIFY(std::abs(cyclesIn(0.2, 3, 4) - 2 * brisk) < 1e-5);
        QCOMPARE(cyclesIn(0.2, 3, 0), 0.0);
    }

    // The agent is held in one place, so only its gait can change the picture.
    void legsAndTailsMoveOnScreen() {
        for (const Model model : {Model::Horde, Model::Fish}) {
            Scenario scenario{.arena = {{.max = {4, 4, 3}}}, .species = {{"one", Behaviour(model)}}};
            scenario.species[0].behaviour.radius = 0.25F;
            Studio studio(scenario);
            Frame frame = lineUp(scenario);
            const auto pictureAt = [&](double time, float speed) {
                frame.time = time;
                frame.agents[0] = {.position = {2, 2, swims(model) ? 1 : 0},
                                   .velocity = {speed, 0, 0},
                                   .heading = {1, 0, 0}};
                studio.find<Viewport>().showFrame(std::make_shared<const Frame>(frame));
                QTest::qWait(400);
                return studio.picture();
            };
            studio.frame();
            QVERIFY(
                eventually([&] { return pictureAt(frame.time + 0.3, 0) == pictureAt(frame.time + 0.3, 0); }));
            QVERIFY(pictureAt(frame.time + 0.3, 2) != pictureAt(frame.time + 0.3, 2));
        }
    }
};

THRONG_TEST_SUITE(FiguresTest)

} // namespace throng::studio::test

#include "figures_test.moc"
