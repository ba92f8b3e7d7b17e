#include "support/checks.h"
#include "support/reference.h"
#include "support/suite.h"
#include "support/uneven.h"

#include "lab/insight/observer.h"
#include "lab/insight/overlay_lines.h"
#include "sim/grid_layout.h"

#include <numeric>
#include <set>

namespace throng::test {

class OverlaysTest : public QObject {
    Q_OBJECT

    using Line = std::pair<glm::vec3, glm::vec3>;

    static Watch watching(OverlayKind kind) {
        Watch watch;
        watch.overlays.set(indexOf(kind));
        return watch;
    }

    static Insight look(const World& world, OverlayKind kind) {
        return Observer().look(world, watching(kind));
    }

    static std::vector<Line> linesOf(const Insight& insight, Ink ink) {
        std::vector<Line> lines;
        for (const Stroke& stroke : insight.strokes) {
            if (stroke.ink == ink) {
                lines.emplace_back(stroke.from, stroke.to);
            }
        }
        return lines;
    }

    // In any order, to a millimetre.
    static bool areSame(std::vector<Line> drawn, const std::vector<Line>& expected) {
        for (const Line& line : expected) {
            const auto match = std::ranges::find_if(drawn, [&](const Line& other) {
                return glm::distance(line.first, other.first) + glm::distance(line.second, other.second) <
                       1e-3F;
            });
            if (match == drawn.end()) {
                return false;
            }
            drawn.erase(match);
        }
        return drawn.empty();
    }

    static Scenario statues(Scenario scenario) {
        scenario.species[0].behaviour = coasting();
        scenario.species[0].behaviour.fieldOfView = 360;
        return scenario;
    }

    // A player that walks north along x = 12, east of a wall whose faces are at x = 10 and 10.2.
    static Scenario scentedYard() {
        Scenario scenario = statues(field(30, 30));
        addObstacle(scenario, box(10, 8.5F, 10.2F, 12.5F));
        scenario.player.emplace();
        scenario.player->position = {12, 2, 0};
        scenario.player->route = {{12, 28}};
        scenario.player->scentLifetime = 10;
        addAgents(scenario, {{7.3F, 10.1F, 0}, {14.1F, 6.2F, 0}, {28, 20, 0}});
        return scenario;
    }

    static float agentsIn(const Patchwork& grid) {
        return std::reduce(grid.values.begin(), grid.values.end());
    }

private slots:
    void whiteLinesGoFromThoseJustSteeredToThoseTheySense() {
        Scenario scenario = field(14, 12);
        scenario.settings.updateBudget = 25;
        addObstacle(scenario, box(6, 3, 6.4F, 9));
        addCrowd(scenario, 90);
        World world(scenario);
        QVERIFY(look(world, OverlayKind::Senses).strokes.empty());
        run(world, 20);

        const std::vector<Agent> agents = world.agentsById();
        std::vector<Line> expected;
        for (const Agent& agent : agents) {
            if (agent.ticksSinceSteered == 0) {
                for (const std::uint32_t id : referenceDecision(scenario, agents, agent).neighbours) {
                    expected.emplace_back(agent.position, agents[id].position);
                }
            }
        }
        QVERIFY(expected.size() > 50);
        QVERIFY(areSame(linesOf(look(world, OverlayKind::Senses), Ink::Sensed), expected));
    }

    void aLineLeavesAtOneSeamAndComesInAtTheOther() {
        Scenario scenario = statues(field(20, 10));
        scenario.arena.bounds.edges = Edges::Wrap;
        addAgents(scenario, {{19.5F, 9, 0}, {0.5F, 0.5F, 0}});
        World world(scenario);
        world.step();

        std::vector<Line> expected{{{19.5F, 9, 0}, {20, 9.75F, 0}},
                                   {{0, 9.75F, 0}, {1 / 6.0F, 10, 0}},
                                   {{1 / 6.0F, 0, 0}, {0.5F, 0.5F, 0}}};
        for (int piece = 0; piece < 3; ++piece) {
            expected.emplace_back(expected[piece].second, expected[piece].first);
        }
        QVERIFY(areSame(linesOf(look(world, OverlayKind::Senses), Ink::Sensed), expected));
    }

    void aWalkersLineRidesOverAHill() {
        Scenario scenario = statues(field(20, 20));
        scenario.species[0].behaviour.senseRadius = 12;
        addHill(scenario, {10, 10}, 4, 1);
        addAgents(scenario, {{5, 10, 0}, {15, 10.5F, 0}});
        World world(scenario);
        world.step();

        const std::vector<Line> lines = linesOf(look(world, OverlayKind::Senses), Ink::Sensed);
        float length = 0;
        for (const auto& [from, to] : lines) {
            length += glm::length(glm::vec2(to - from));
            for (const float share : {0.0F, 0.25F, 0.5F, 0.75F, 1.0F}) {
                const glm::vec3 point = from + (to - from) * share;
                THRONG_VERIFY_NEAR(point.z, referenceHeight(scenario.arena, glm::dvec2(point)), 0.04);
            }
        }
        THRONG_VERIFY_NEAR(length, 2 * std::hypot(10, 0.5), 1e-3);
    }

    void scentLinesAreGreenInSightAndRedBehindAWall() {
        World world(scentedYard());
        run(world, 300);

        std::vector<Line> inSight;
        std::vector<Line> hidden;
        for (const Agent& agent : world.agentsById()) {
            for (const Scent& scent : world.scents()) {
                const glm::vec3 way = scent.position - agent.position;
                const auto meetsFace = [&](float x) {
                    const float share = (x - agent.position.x) / way.x;
                    return share > 0 && share < 1 && std::abs(agent.position.y + way.y * share - 10.5F) < 2;
                };
                if (glm::length(way) <= 8) {
                    (meetsFace(10) || meetsFace(10.2F) ? hidden : inSight)
                        .emplace_back(agent.position, scent.position);
                }
            }
        }
        QVERIFY(inSight.size() > 10 && hidden.size() > 4);
        const Insight insight = look(world, OverlayKind::Scent);
        QVERIFY(areSame(linesOf(insight, Ink::ScentInSight), inSight));
        QVERIFY(areSame(linesOf(insight, Ink::ScentHidden), hidden));

        // The eastern agent sees the whole trail, and follows the northernmost scent in its range.
        const auto followed = std::ranges::find_if(
            insight.strokes, [](const Stroke& stroke) { return stroke.from.x > 12 && stroke.strength == 1; });
        QVERIFY(followed != insight.strokes.end() && followed->to == inSight.back().second);
        world.apply({SetParameter{0, "follow_scent", 0}});
        QVERIFY(std::ranges::max(look(world, OverlayKind::Scent).strokes, {}, &Stroke::strength).strength <
                0.2F);
    }

    void scentIsFoundAcrossTheSeam() {
        Scenario scenario = statues(field(60, 30));
        scenario.arena.bounds.edges = Edges::Wrap;
        scenario.player.emplace();
        scenario.player->position = {1, 10, 0};
        scenario.player->route = {{1, 11.5F}};
        addAgents(scenario, {{58, 10, 0}});
        World world(scenario);
        run(world, 60);

        std::vector<Line> expected;
        for (const Scent& scent : world.scents()) {
            const float crossing = 10 + (scent.position.y - 10) * 2 / 3;
            expected.push_back({{58, 10, 0}, {60, crossing, 0}});
            expected.push_back({{0, crossing, 0}, scent.position});
        }
        QVERIFY(!expected.empty());
        QVERIFY(areSame(linesOf(look(world, OverlayKind::Scent), Ink::ScentInSight), expected));
    }

    void aScentsArrowPointsItsWayAndFadesWithAge() {
        World world(scentedYard());
        run(world, 300);
        const Insight insight = look(world, OverlayKind::ScentArrows);

        QVERIFY(world.scents().size() > 15);
        QCOMPARE(insight.strokes.size(), 3 * world.scents().size());
        for (const Scent& scent : world.scents()) {
            const auto shaft = std::ranges::find(insight.strokes, scent.position, &Stroke::from);
            QVERIFY(shaft != insight.strokes.end());
            THRONG_VERIFY_BELOW(glm::distance(shaft->to, scent.position + glm::vec3(0, 0.6F, 0)), 1e-3);
            THRONG_VERIFY_NEAR(shaft->strength, 1 - static_cast<double>(300 - scent.tick) / 600, 1e-5);
        }
    }

    void aBlueLineGoesFromEachFishToItsClosest() {
        Scenario scenario = field(16, 16);
        scenario.species = {{"fish", Behaviour(Model::Fish)}};
        addCrowd(scenario, 150);
        World world(scenario);
        run(world, 30);

        const std::vector<Agent> school = world.agentsById();
        std::vector<Line> expected;
        for (const Agent& fish : school) {
            const auto distanceTo = [&](const Agent& other) {
                return other.id == fish.id ? 1e9F : glm::distance(other.position, fish.position);
            };
            if (const Agent closest = std::ranges::min(school, {}, distanceTo); distanceTo(closest) <= 2.5F) {
                expected.emplace_back(fish.position, closest.position);
            }
        }
        QVERIFY(expected.size() > 100 && expected.size() < 150);
        QVERIFY(areSame(linesOf(look(world, OverlayKind::Closest), Ink::Closest), expected));
    }

    void aLeadersPathRunsFromItRoundTheWallToThePlayer() {
        Scenario scenario = field(20, 20);
        scenario.species = {{"leader", Behaviour(Model::Leader)}};
        addObstacle(scenario, box(9, -1, 11, 14));
        addAgents(scenario, {{4, 4, 0}});
        scenario.player.emplace();
        scenario.player->position = {16, 4, 0};
        World world(scenario);
        run(world, 30);

        const std::vector<Line> lines = linesOf(look(world, OverlayKind::Paths), Ink::Path);
        const std::vector<glm::vec3> plan = world.leaderPaths().at(0).points;
        QCOMPARE(lines.size(), plan.size());
        glm::vec3 reached = world.agent(0).position;
        for (std::size_t leg = 0; leg < plan.size(); ++leg) {
            QVERIFY(areSame({lines[leg]}, {{reached, plan[leg]}}));
            for (int step = 0; step <= 50; ++step) {
                const glm::vec3 point = reached + (plan[leg] - reached) * (step / 50.0F);
                QVERIFY(distanceToWalls(scenario.arena, glm::dvec2(point)) > 0.2);
            }
            reached = plan[leg];
        }
        THRONG_VERIFY_BELOW(glm::distance(reached, {16, 4, 0}), 0.01);
    }

    void aTrailJoinsThePlacesOfTheLastFourSeconds() {
        Scenario scenario = statues(field(40, 10));
        addAgents(scenario, {{1, 5, 0}}, {{2, 0, 0}});
        World world(scenario);
        Observer observer;
        const Watch watch = watching(OverlayKind::Trails);
        for (int tick = 0; tick < 366; ++tick) {
            world.step();
            observer.afterTick(world, watch);
        }

        std::vector<Line> expected{{{13, 5, 0}, {13.2F, 5, 0}}};
        for (int quarter = 9; quarter < 24; ++quarter) {
            expected.push_back({{1 + 0.5F * quarter, 5, 0}, {1.5F + 0.5F * quarter, 5, 0}});
        }
        const Insight insight = observer.look(world, watch);
        QVERIFY(areSame(linesOf(insight, Ink::Trail), expected));
        QVERIFY(insight.strokes.front().strength > 4 * insight.strokes.back().strength);
    }

    void aCellCountsTheAgentsThatStandInIt() {
        for (unsigned seed = 0; seed < 12; ++seed) {
            World world(randomScenario(seed));
            run(world, 5);
            const Box arena = boxOf(world.scenario().arena.bounds);
            Watch watch = watching(OverlayKind::Grid);
            watch.inView = arena.grown(3);
            const Patchwork grid = Observer().look(world, watch).grid.value();

            std::vector<float> expected(grid.values.size());
            for (const Agent& agent : world.agentsById()) {
                const glm::ivec2 cell((Point(agent.position) - grid.area.min) / grid.cellSize);
                ++expected.at(std::min(cell.y, grid.cells.y - 1) * grid.cells.x +
                              std::min(cell.x, grid.cells.x - 1));
            }
            QVERIFY(grid.values == expected);
            QVERIFY(grid.area.grown(1e-3).holds(arena));
        }
    }

    // The world keeps its agents in the order of its cells, so any other lattice would shuffle them.
    void theCellsAreThoseThatTheWorldSortsBy() {
        Scenario scenario = field(41, 29);
        addCrowd(scenario, 1'500);
        World world(scenario);
        run(world, 5);
        const Patchwork grid = look(world, OverlayKind::Grid).grid.value();

        std::size_t index = 0;
        for (int row = 0; row < grid.cells.y; ++row) {
            for (int column = 0; column < grid.cells.x; ++column) {
                const Point corner = grid.area.min + Point(column, row) * grid.cellSize;
                const Box cell{corner,
                               {column + 1 == grid.cells.x ? 41 : corner.x + grid.cellSize.x,
                                row + 1 == grid.cells.y ? 29 : corner.y + grid.cellSize.y}};
                for (int left = static_cast<int>(grid.at(column, row)); left > 0; --left) {
                    QVERIFY(cell.holds(Box::around(Point(world.agent(index++).position), 0)));
                }
            }
        }
        QCOMPARE(index, 1'500U);
    }

    void aFoldedGridShowsNoGhostsAndIsCroppedToTheView() {
        Scenario scenario = field(20'000, 20'000);
        addCrowd(scenario, 200);
        addCrowd(scenario, 30, box(15'000, 7'000, 15'020, 7'020));
        const World world(scenario);
        QVERIFY(world.gridLayout().slotCount() < 10'000);

        Watch watch = watching(OverlayKind::Grid);
        watch.inView = {{14'950, 6'950}, {15'070, 7'070}};
        const Insight near = Observer().look(world, watch);
        QCOMPARE(agentsIn(near.grid.value()), 30.0F);
        QVERIFY(!near.gridIsCropped);

        const Insight whole = look(world, OverlayKind::Grid);
        QVERIFY(whole.gridIsCropped && whole.grid->values.size() <= 1024 * 1024);
        QVERIFY(whole.grid->area.holds(Box::around({10'000, 10'000}, 100)));
    }

    void aLargeCrowdShowsTheSameFewAgentsAndAllThoseInACloseView() {
        Scenario scenario = field(120, 120);
        addCrowd(scenario, 12'000);
        World world(scenario);
        Observer observer;
        Watch watch = watching(OverlayKind::Senses);
        std::set<std::uint64_t> shares;
        for (int tick = 0; tick < 6; ++tick) {
            world.step();
            const Insight insight = observer.look(world, watch);
            const std::uint64_t oneIn = insight.oneIn[indexOf(OverlayKind::Senses)];
            shares.insert(oneIn);
            std::size_t expected = 0;
            for (std::uint32_t id = 0; id < 12'000; id += oneIn) {
                expected += world.explain(id)->neighbours.size();
            }
            QCOMPARE(insight.strokes.size(), expected);
            QVERIFY(expected <= OverlayLines::mostStrokes && expected > OverlayLines::mostStrokes / 3);
        }
        QVERIFY(shares.size() == 1 && *shares.begin() > 1);

        watch.inView = {{50, 50}, {65, 65}};
        QCOMPARE(observer.look(world, watch).oneIn[indexOf(OverlayKind::Senses)], 1U);
    }

    void theInspectedAgentShowsItsRangeItsFieldOfViewAndItsNeighbours() {
        Scenario scenario = statues(field(20, 20));
        scenario.species[0].behaviour.fieldOfView = 90;
        addAgents(scenario, {{10, 10, 0}, {10.5F, 12, 0}, {10, 8, 0}}, {{0, 1, 0}, {}, {}});
        const World world(scenario);
        const Insight insight = Observer().look(world, {.inspected = 0});

        QVERIFY(areSame(linesOf(insight, Ink::Neighbour), {{{10, 10, 0}, {10.5F, 12, 0}}}));
        const auto lengthOfInk = [&](Ink ink, bool ahead) {
            float length = 0;
            for (const auto& [from, to] : linesOf(insight, ink)) {
                const glm::vec3 offset = to - glm::vec3(10, 10, 0);
                const bool onRim = std::abs(glm::length(offset) - 2.5F) < 1e-3F;
                const float beyondEdge = offset.y - std::abs(offset.x);
                length += onRim && (ahead ? beyondEdge > -1e-3F : beyondEdge < 1e-3F)
                              ? glm::distance(from, to)
                              : 99;
            }
            return length;
        };
        THRONG_VERIFY_NEAR(lengthOfInk(Ink::FieldOfView, true), 2.5 * (2 + M_PI / 2), 0.01);
        THRONG_VERIFY_NEAR(lengthOfInk(Ink::BlindSide, false), 2.5 * 1.5 * M_PI, 0.01);

        const Insight nobody = Observer().look(world, {.inspected = 3});
        QVERIFY(!nobody.inspection && nobody.strokes.empty());
    }
};

THRONG_TEST_SUITE(OverlaysTest)

} // namespace throng::test

#include "overlays_test.moc"
