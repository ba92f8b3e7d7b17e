#include "support/scenes.h"
#include "support/suite.h"

#include "widgets/viewport/arena_parts.h"
#include "widgets/viewport/ground_shade.h"

#include <QTest>

namespace throng::studio::test {

using throng::test::box;
using throng::test::Dice;

// What is drawn, against the ground that the agents walk on.
class GroundMeshTest : public QObject {
    Q_OBJECT

    // The highest triangle over a place, as a view from straight above would find it.
    static GroundSample seenAt(const Mesh& mesh, Point place, GroundSample seen) {
        for (std::size_t first = 0; first < mesh.size(); first += 3) {
            const Vertex* const corners = &mesh[first];
            double weights[3];
            for (int corner = 0; corner < 3; ++corner) {
                weights[corner] = cross(Point(corners[(corner + 1) % 3].position) - place,
                                        Point(corners[(corner + 2) % 3].position) - place);
            }
            const double whole = weights[0] + weights[1] + weights[2];
            if (std::ranges::min(weights) < 0 || whole < 1e-9) {
                continue;
            }
            GroundSample sample;
            for (int corner = 0; corner < 3; ++corner) {
                const Vertex& vertex = corners[corner];
                sample.height += weights[corner] / whole * vertex.position.z;
                sample.gradient -= weights[corner] / whole / vertex.normal.z * Point(vertex.normal);
            }
            seen = sample.height > seen.height ? sample : seen;
        }
        return seen;
    }

    static GroundSample groundSeenAt(const ArenaMeshes& meshes, Point place, const Bounds& bounds) {
        return seenAt(meshes.land, place, seenAt(meshes.slopes, place, {.height = bounds.min.z}));
    }

    static glm::vec2 placeIn(const Bounds& bounds, Dice& dice) {
        return {dice.between(bounds.min.x, bounds.max.x), dice.between(bounds.min.y, bounds.max.y)};
    }

    static Bounds boundsWith(Edges edges) { return {{-10, 5, 2}, {30, 35, 12}, edges}; }

    // A star, which is not convex.
    static Ring outlineAround(glm::vec2 centre, Dice& dice) {
        Ring ring;
        for (int corner = 0; corner < 7; ++corner) {
            const float angle = 0.897F * static_cast<float>(corner);
            ring.push_back(centre + dice.between(2, 9) * glm::vec2(std::cos(angle), std::sin(angle)));
        }
        return ring;
    }

    static Slope randomSlope(std::uint32_t id, const Bounds& bounds, Dice& dice) {
        const glm::vec2 centre = placeIn(bounds, dice);
        const glm::vec3 from(centre - dice.between(1, 4), bounds.min.z + dice.between(0, 4));
        const glm::vec2 to = centre + glm::vec2(dice.between(1, 4), dice.between(-4, 4));
        return {id,
                outlineAround(centre, dice),
                from,
                {to, dice.oneIn(3) ? from.z : bounds.min.z + dice.between(0, 4)}};
    }

    static Hill randomHill(std::uint32_t id, const Bounds& bounds, Dice& dice) {
        const float radius = dice.between(1, 12);
        return {id, placeIn(bounds, dice), radius, radius * dice.between(0.1F, 0.3F)};
    }

    static Terrain terrainOf(std::size_t side, const std::function<float(float, float)>& heightAt) {
        std::vector<float> heights;
        for (std::size_t row = 0; row < side; ++row) {
            for (std::size_t column = 0; column < side; ++column) {
                heights.push_back(heightAt(column / (side - 1.0F), row / (side - 1.0F)));
            }
        }
        return {{-14, 8}, {25, 33}, side, std::make_shared<std::vector<float>>(std::move(heights))};
    }

    static std::vector<std::array<float, 3>> cornersOf(const ArenaMeshes& meshes) {
        std::vector<std::array<float, 3>> corners;
        for (const Mesh* mesh : {&meshes.solids, &meshes.shadows, &meshes.slopes, &meshes.land}) {
            for (const Vertex& vertex : *mesh) {
                corners.push_back({vertex.position.x, vertex.position.y, vertex.position.z});
            }
        }
        std::ranges::sort(corners);
        return corners;
    }

private slots:
    void slopesAreDrawnExactly() {
        for (unsigned seed = 0; seed < 12; ++seed) {
            Dice dice(seed);
            Arena arena{.bounds = boundsWith(static_cast<Edges>(seed % 3))};
            for (std::uint32_t id = 0; id < 8; ++id) {
                arena.slopes.push_back(randomSlope(id, arena.bounds, dice));
            }
            const Ground ground(arena);
            const ArenaMeshes meshes = meshesOf(arena);
            for (int sample = 0; sample < 500; ++sample) {
                const Point place = placeIn(arena.bounds, dice);
                const GroundSample seen = groundSeenAt(meshes, place, arena.bounds);
                QVERIFY(std::abs(seen.height - ground.at(place).height) < 1e-3);
                QVERIFY(lengthOf(seen.gradient - ground.at(place).gradient) < 1e-4);
            }
        }
    }

    void overlappingHillsAddUpAlsoAcrossTheSeamAndOnATerrain() {
        for (unsigned seed = 0; seed < 6; ++seed) {
            Dice dice(seed);
            Arena arena{.bounds = boundsWith(static_cast<Edges>(seed % 3))};
            for (std::uint32_t id = 0; id < 7; ++id) {
                arena.hills.push_back(randomHill(id, arena.bounds, dice));
            }
            if (seed >= 3) {
                arena.terrain = terrainOf(3, [](float x, float y) { return 2 * x * y + x; });
            }
            const Ground ground(arena);
            const ArenaMeshes meshes = meshesOf(arena);
            double gradientErrors = 0;
            constexpr int samples = 300;
            for (int sample = 0; sample < samples; ++sample) {
                const Point place = placeIn(arena.bounds, dice);
                const GroundSample seen = groundSeenAt(meshes, place, arena.bounds);
                QVERIFY(std::abs(seen.height - ground.at(place).height) < 0.04);
                gradientErrors += lengthOf(seen.gradient - ground.at(place).gradient);
            }
            QVERIFY(arena.terrain || gradientErrors / samples < 0.005);
        }
    }

    void theLargestTerrainGetsASmallMeshThatBuriesNobody() {
        Dice dice(1);
        const Arena arena{.bounds = boundsWith(Edges::Solid),
                          .terrain = terrainOf(2'049, [&](float x, float y) {
                              return 3 + 2 * std::sin(9 * x) * y + dice.between(0, 0.2F);
                          })};
        const Ground ground(arena);
        const ArenaMeshes meshes = meshesOf(arena);
        QVERIFY(meshes.land.size() / 3 < 35'000);
        for (int sample = 0; sample < 300; ++sample) {
            const Point place = placeIn({{-10, 8, 0}, {25, 33, 0}}, dice);
            const double gap = ground.heightAt(place) - groundSeenAt(meshes, place, arena.bounds).height;
            QVERIFY(gap > -1e-3 && gap < 0.45);
        }
    }

    void aRampHasSidesDownToTheFloor() {
        const Arena arena{.bounds = boundsWith(Edges::Open),
                          .slopes = {{.polygon = box(0, 10, 10, 13), .from = {2, 0, 2}, .to = {6, 0, 4}}}};
        const Mesh sides = meshesOf(arena).solids;
        float area = 0;
        for (std::size_t first = 0; first < sides.size(); first += 3) {
            const glm::vec3 corner = sides[first].position;
            const glm::vec3 outward =
                glm::cross(sides[first + 1].position - corner, sides[first + 2].position - corner);
            QVERIFY(glm::dot(outward, corner - glm::vec3(5, 11.5, 0)) >= 0);
            area += glm::length(outward) / 2;
        }
        QCOMPARE(area, 2 * (4 * 2 / 2.0F + 4 * 2) + 3 * 2.0F);
    }

    void aRoofIsLevelAndTheKerbRidesOverAHill() {
        const Arena arena{.bounds = boundsWith(Edges::Solid),
                          .obstacles = {{.polygon = box(2, 8, 6, 12), .height = 3}},
                          .hills = {{.centre = {0, 5}, .radius = 10, .height = 4}}};
        const Mesh solids = meshesOf(arena).solids;
        const float top = Ground(arena).topOf(arena.obstacles[0]);
        QVERIFY(top > 7);
        for (const Point place : {Point(2.1, 8.2), Point(5.9, 11.8)}) {
            QCOMPARE(static_cast<float>(seenAt(solids, place, {}).height), top);
        }
        const auto kerbTop = [&](double x) { return seenAt(solids, {x, 4.95}, {}).height; };
        QVERIFY(std::abs(kerbTop(0.01) - kerbTop(20) - 4) < 0.01);
    }

    void aWallShadesWhatIsBehindItAndLower() {
        const Arena arena{.bounds = boundsWith(Edges::Open),
                          .obstacles = {{.polygon = box(0, 10, 2, 30), .height = 5}}};
        ShadeMap shade(arena.bounds, 400);
        shade.add(meshesOf(arena).shadows);
        const auto shadeAt = [&](int column) { return shade.heights[150 * 400 + column]; }; // 10 to a metre
        QVERIFY(std::abs(shadeAt(130) - (7 + 1.05F * sunDirection.z / sunDirection.x)) < 0.01);
        QCOMPARE(shadeAt(95), 2);
        QCOMPARE(shadeAt(160), 2);
    }

    void afterAnyEditsTheMeshesAreAsIfMadeAtOnce() {
        for (const Edges edges : {Edges::Solid, Edges::Wrap}) {
            Dice dice(3);
            Arena arena{.bounds = boundsWith(edges)};
            ArenaParts parts;
            ArenaMeshes settled;
            ArenaMeshes moving;
            const auto change = [&](auto& list, auto thing) {
                std::erase_if(list, [&](const auto& other) { return other.id == thing.id; });
                if (!dice.oneIn(4)) {
                    list.push_back(thing);
                }
            };
            for (int edit = 0; edit < 60; ++edit) {
                const auto id = static_cast<std::uint32_t>(dice.below(3));
                if (dice.oneIn(3)) {
                    change(arena.hills, randomHill(id, arena.bounds, dice));
                } else if (dice.oneIn(2)) {
                    change(arena.slopes, randomSlope(id, arena.bounds, dice));
                } else {
                    change(arena.obstacles, Obstacle{id, outlineAround(placeIn(arena.bounds, dice), dice)});
                }
                arena.bounds.max.x += dice.oneIn(20) ? 1 : 0;

                const ArenaParts::Changes changes = parts.update(arena);
                settled = changes.settled ? parts.settled() : settled;
                moving = changes.moving ? parts.moving() : moving;
                ArenaMeshes shown = settled;
                shown.append(moving);
                QVERIFY(cornersOf(shown) == cornersOf(meshesOf(arena)));
            }
        }
    }

    void aDragMakesAnewOnlyWhatItMoves() {
        Arena arena{.bounds = boundsWith(Edges::Solid),
                    .obstacles = {{0, box(0, 10, 2, 12)}, {1, box(20, 30, 22, 32)}},
                    .hills = {{.centre = {0, 10}}},
                    .terrain = terrainOf(9, [](float x, float /*y*/) { return x; })};
        ArenaParts parts;
        parts.update(arena);
        for (int step = 0; step < 3; ++step) {
            arena.hills[0].centre.x -= 0.5F;
            const ArenaParts::Changes changes = parts.update(arena);
            QVERIFY(changes.moving && !changes.terrain);
            QCOMPARE(changes.settled, step == 0);
            QVERIFY(parts.movingItems() == std::set<Item>({{ItemKind::Obstacle, 0}, {ItemKind::Hill, 0}}));
        }
        QVERIFY(!parts.update(arena).moving);
    }
};

THRONG_TEST_SUITE(GroundMeshTest)

} // namespace throng::studio::test

#include "ground_mesh_test.moc"
