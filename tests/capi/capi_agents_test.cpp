#include "capi/host.h"
#include "sim/command_json.h"
#include "support/aquarium.h"
#include "support/suite.h"

#include <cstring>
#include <map>
#include <set>

using namespace throng;
using namespace throng::test;

namespace {

// What each engine's manual says of its axes.
struct Engine {
    std::uint32_t axes;
    glm::vec3 east, north, up;
    float unitsPerMetre;
    bool leftHanded;

    glm::vec3 direction(glm::vec3 ours) const { return east * ours.x + north * ours.y + up * ours.z; }
    glm::vec3 place(glm::vec3 ours) const { return direction(ours * unitsPerMetre); }
    Pointed at(float x, float y, float z = 0) const {
        const glm::vec3 theirs = place({x, y, z});
        return test::at(theirs.x, theirs.y, theirs.z);
    }
};

const Engine engines[] = {{THRONG_AXES_STUDIO, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, 1, false},
                          {THRONG_AXES_UNITY, {1, 0, 0}, {0, 0, 1}, {0, 1, 0}, 1, true},
                          {THRONG_AXES_GODOT, {1, 0, 0}, {0, 0, -1}, {0, 1, 0}, 1, false},
                          {THRONG_AXES_UNREAL, {1, 0, 0}, {0, -1, 0}, {0, 0, 1}, 100, true}};

std::uint32_t stateOf(const Agent& agent) {
    return agent.lunging * 1U + agent.reachedPlayer * 2U + agent.stuck * 4U + agent.frozen * 8U;
}

using Event = std::tuple<std::uint64_t, std::uint32_t, std::uint32_t, std::uint32_t, float, float>;

// Finds events by comparing whole lists of agents.
struct Diary {
    std::map<std::uint32_t, Agent> known;
    std::multiset<Event> events;

    void look(const World& world) {
        const auto note = [&](std::uint32_t kind, const Agent& agent) {
            events.emplace(world.tick(), kind, agent.id, agent.species, agent.position.x, agent.position.y);
        };
        std::map<std::uint32_t, Agent> gone = std::exchange(known, {});
        for (const Agent& agent : world.agentsById()) {
            const auto entry = gone.extract(agent.id);
            const Agent was = entry ? entry.mapped() : Agent();
            if (!entry) {
                note(THRONG_EVENT_SPAWNED, agent);
            }
            if (agent.lunging && !was.lunging) {
                note(THRONG_EVENT_BEGAN_CHASING, agent);
            }
            if (agent.reachedPlayer && !was.reachedPlayer) {
                note(THRONG_EVENT_REACHED_PLAYER, agent);
            }
            known[agent.id] = agent;
        }
        for (const auto& [id, agent] : gone) {
            note(THRONG_EVENT_REMOVED, agent);
        }
    }
};

// How far a point lies outside a body; below 0 within it.
float gapTo(const Agent& agent, const Behaviour& body, glm::vec3 point) {
    const glm::vec3 offset = point - agent.position;
    return swims(body.model) ? glm::length(offset) - body.radius
                             : std::max({glm::length(glm::vec2(offset)) - body.radius, -offset.z,
                                         offset.z - body.eyeHeight - body.radius});
}

} // namespace

class CapiAgentsTest : public QObject {
    Q_OBJECT

private slots:
    void everyFieldIsTheWorldsInTheEnginesSpace() {
        World world = worldAfter(menagerie(), 200);
        world.apply({FreezeAgent{4}, RemoveAgents{{0, 9}}});
        const std::vector<Agent> agents = world.agentsById();
        std::uint32_t states = 0;
        for (const Engine& engine : engines) {
            const Host host(world.save(), optionsWith(engine.axes));
            const auto verify = [&](std::uint32_t field, const auto& ofAgent, const auto& ofOne) {
                const auto values = host.read<decltype(ofAgent(agents[0]))>(field);
                QCOMPARE(values.size(), agents.size());
                for (std::size_t i = 0; i < agents.size(); ++i) {
                    QVERIFY2(values[i] == ofAgent(agents[i]) && values[i] == ofOne(host.agent(agents[i].id)),
                             qPrintable(QString("axes %1, field %2").arg(engine.axes).arg(field)));
                }
            };
            const auto id = [](const auto& agent) { return agent.id; };
            const auto species = [](const auto& agent) { return agent.species; };
            verify(THRONG_FIELD_ID, id, id);
            verify(THRONG_FIELD_SPECIES, species, species);
            verify(THRONG_FIELD_STATE, stateOf, [&](throng_agent a) { return states |= a.state, a.state; });
            verify(
                THRONG_FIELD_VELOCITY, [&](const Agent& a) { return engine.place(a.velocity); },
                [](throng_agent a) { return vectorOf(a.velocity); });
            for (const std::uint32_t field : {THRONG_FIELD_POSITION, THRONG_FIELD_DRAWN_POSITION}) {
                verify(
                    field, [&](const Agent& a) { return engine.place(a.position); },
                    [](throng_agent a) { return vectorOf(a.position); });
            }
            for (const std::uint32_t field : {THRONG_FIELD_HEADING, THRONG_FIELD_DRAWN_HEADING}) {
                verify(
                    field, [&](const Agent& a) { return engine.direction(a.heading); },
                    [](throng_agent a) { return vectorOf(a.heading); });
            }
            const throng_player player = host.player();
            QVERIFY(vectorOf(player.position) == engine.place(world.player()->position));
            QVERIFY(vectorOf(player.velocity) == engine.place(world.player()->velocity));
            QVERIFY(vectorOf(player.heading) == engine.direction({world.player()->heading, 0}));
            QCOMPARE(player.reached, world.player()->reached);
        }
        QCOMPARE(states | THRONG_STATE_STUCK, 15U);
    }

    // One walks north along the upright of an L, which is to its left. Another stands behind the upright.
    void leftStaysLeftInEveryEngine() {
        Scenario scenario = field(10, 10);
        addObstacle(scenario, {{3, 1}, {8, 1}, {8, 2}, {4, 2}, {4, 9}, {3, 9}});
        addAgents(scenario, {{6, 5, 0}, {1, 5, 0}}, {{0, 1, 0}, {0, 0, 0}});
        for (const Engine& engine : engines) {
            const Host host(scenario, optionsWith(engine.axes));
            const throng_agent walker = host.agent(0);
            const glm::vec3 left =
                glm::cross(engine.up, vectorOf(walker.heading)) * (engine.leftHanded ? -1.0F : 1.0F);
            QCOMPARE(glm::dot(vectorOf(host.agent(1).position) - vectorOf(walker.position), left),
                     5 * engine.unitsPerMetre);
            for (const auto& [east, id] : {std::pair{5.0F, THRONG_NO_AGENT}, {2.5F, 1U}}) {
                throng_hit hit;
                expect(throng_cast_ray(host, engine.at(east, 5, 1), at(left.x, left.y, left.z), 999, &hit));
                QCOMPARE(hit.id, id);
            }
        }
    }

    void aStrideLeavesTheBytesBetweenAloneAndNeedsNoAlignment() {
        const Host host(menagerie());
        constexpr std::size_t stride = 17;
        std::string bytes(1 + 59 * stride + 12, '#');
        expect(throng_read(host, THRONG_FIELD_POSITION, &bytes[1], stride, 1000, nullptr));
        std::string expected(bytes.size(), '#');
        for (const Agent& agent : World(menagerie()).agentsById()) {
            std::memcpy(&expected[1 + agent.id * stride], &agent.position, 12);
        }
        QVERIFY(bytes == expected);
    }

    void drawnValuesLieBetweenTheLastTwoTicks() {
        const Host host(menagerie());
        expect(throng_advance(host, 5 / 60.0));
        const World before = worldAfter(menagerie(), 4);
        const World now = worldAfter(menagerie(), 5);
        for (const float blend : {0.25F, 0.5F, 0.75F}) {
            expect(throng_advance(host, 0.25 / 60));
            QCOMPARE(host.status().blend, blend);
            const std::vector<glm::vec3> positions = host.read(THRONG_FIELD_DRAWN_POSITION);
            const std::vector<glm::vec3> headings = host.read(THRONG_FIELD_DRAWN_HEADING);
            for (const Agent& was : before.agentsById()) {
                const Agent is = now.agent(*now.indexOf(was.id));
                const glm::vec3 heading = glm::normalize(glm::mix(was.heading, is.heading, blend));
                THRONG_VERIFY_BELOW(
                    glm::distance(positions[is.id], glm::mix(was.position, is.position, blend)), 1e-5F);
                THRONG_VERIFY_BELOW(glm::distance(headings[is.id], heading), 1e-4F);
            }
            const glm::vec3 player = glm::mix(before.player()->position, now.player()->position, blend);
            THRONG_VERIFY_BELOW(glm::distance(vectorOf(host.player().drawn_position), player), 1e-5F);
        }
        expect(throng_step(host, 1));
        QVERIFY(host.read(THRONG_FIELD_DRAWN_POSITION) == host.read(THRONG_FIELD_POSITION));
    }

    void nobodyIsDrawnSweepingAcrossTheArena() {
        Scenario scenario = field(20, 20);
        scenario.arena.bounds.edges = Edges::Wrap;
        scenario.species[0].behaviour = coasting();
        addAgents(scenario, {{19.9F, 5, 0}, {5, 15, 0}}, {{24, 0, 0}, {0, 0, 0}});
        const Host host(scenario);
        expect(throng_advance(host, 1.5 / 60));
        expect(throng_set_agent_position(host, 1, at(12, 12)));
        expect(throng_spawn_at(host, 0, 1, at(7, 7), at(9, 0), nullptr, nullptr));
        const std::vector<glm::vec3> drawn = host.read(THRONG_FIELD_DRAWN_POSITION);
        THRONG_VERIFY_NEAR(drawn[0].x, 0.1, 1e-4);
        QVERIFY(drawn[1] == glm::vec3(12, 12, 0) && drawn[2] == glm::vec3(7, 7, 0));
    }

    void thoseWithinARadiusAreThoseThatBruteForceFinds() {
        std::size_t total = 0;
        for (unsigned seed = 0; seed < 18; ++seed) {
            const Scenario scenario = seed < 9 ? randomScenario(seed) : withRandomFish(randomScenario(seed));
            const Bounds& bounds = scenario.arena.bounds;
            const Engine& engine = engines[seed % 4];
            const World world = worldAfter(scenario, 7);
            const Host host(world.save(), optionsWith(engine.axes));
            Dice dice(seed);
            for (const float radius : {0.7F, 2.0F, 3.0F, 5.0F, 15.0F, 1e30F, INFINITY}) {
                const glm::vec3 centre = bounds.min + bounds.size() * glm::vec3{dice.between(-0.2F, 1.2F),
                                                                                dice.between(0, 1), 0.1F};
                std::vector<std::uint32_t> expected;
                for (const Agent& agent : world.agentsById()) {
                    glm::vec3 offset = agent.position - centre;
                    for (int axis = 0; axis < 2 && bounds.edges == Edges::Wrap; ++axis) {
                        offset[axis] = std::remainder(offset[axis], bounds.size()[axis]);
                    }
                    if (glm::length(offset) <= radius) {
                        expected.push_back(agent.id);
                    }
                }
                QCOMPARE(Host::listOf<std::uint32_t>([&](auto... array) {
                             return throng_find_within(host, engine.at(centre.x, centre.y, centre.z),
                                                       radius * engine.unitsPerMetre, array...);
                         }),
                         expected);
                total += radius < 10 ? expected.size() : 0;
            }
        }
        QVERIFY(total > 100);
    }

    // Each ray is walked in steps of a centimetre, so only what lies deeper than that in its way must count.
    void aRayMeetsWhatAWalkAlongItMeets() {
        const World world = worldAfter(menagerie(), 10);
        const std::vector<Agent> agents = world.agentsById();
        const auto gapToAgent = [&](const Agent& agent, glm::vec3 point) {
            return gapTo(agent, world.scenario().species[agent.species].behaviour, point);
        };
        const auto isInABody = [&](glm::vec3 point, float depth) {
            return std::ranges::any_of(agents, [&](const Agent& a) { return gapToAgent(a, point) < -depth; });
        };
        const auto gapToWall = [](glm::vec3 p) {
            return std::max({10 - p.x, p.x - 12, 4 - p.y, p.y - 12, p.z - 3});
        };
        const Engine& engine = engines[THRONG_AXES_UNREAL];
        const Host host(world.save(), optionsWith(engine.axes));
        Dice dice(1);
        int hits = 0;
        int blocked = 0;
        for (int ray = 0; ray < 150; ++ray) {
            const glm::vec3 from{dice.between(0, 24), dice.between(0, 16), dice.between(0.5F, 5)};
            const glm::vec3 aim = agents[dice.below(agents.size())].position +
                                  glm::vec3{dice.between(-0.2F, 0.2F), 0, dice.between(0, 0.2F)};
            const glm::vec3 way = glm::normalize(aim - from);
            const float reach = dice.between(3, 20);
            if (isInABody(from, -0.01F) || gapToWall(from) < 0.01F) {
                continue;
            }
            throng_hit hit;
            expect(throng_cast_ray(host, engine.at(from.x, from.y, from.z), engine.at(way.x, way.y, way.z),
                                   reach * 100, &hit));
            const bool missed = hit.id == THRONG_NO_AGENT;
            const float end = missed ? reach : hit.distance / 100;
            for (int step = 0; step < end * 100; ++step) {
                const glm::vec3 point = from + way * (step / 100.0F);
                if (missed && gapToWall(point) < 0.01F) {
                    ++blocked;
                    break;
                }
                QVERIFY(gapToWall(point) > -0.01F && !isInABody(point, 0.01F));
            }
            if (!missed) {
                ++hits;
                QVERIFY(end <= reach);
                THRONG_VERIFY_NEAR(gapToAgent(agents[hit.id], from + way * end), 0, 1e-3);
                THRONG_VERIFY_BELOW(glm::distance(vectorOf(hit.point), engine.place(from + way * end)), 0.1F);
            }
        }
        QVERIFY(hits > 30 && blocked > 10);
    }

    void eachEventIsReportedOnce() {
        Scenario scenario = menagerie();
        addCrowd(scenario, 15);
        scenario.spawns.back().time = 1;
        World world(scenario);
        const Host host(scenario);
        Diary diary;
        diary.look(world);
        QVERIFY(host.events().empty());
        std::set<std::uint32_t> kinds;
        for (std::uint32_t frame = 0; frame < 150; ++frame) {
            if (frame % 20 == 10) {
                const std::uint32_t id = frame / 10;
                expect(throng_remove_agents(host, &id, 1));
                expect(throng_spawn_within(host, 1, 1, nullptr, 0, nullptr, nullptr));
                world.apply({RemoveAgents{{id}}});
                world.apply({SpawnAgents{{.species = 1, .count = 1}}});
                diary.look(world);
            }
            expect(throng_advance(host, frame % 7 / 100.0));
            while (world.tick() < host.status().tick) {
                world.step();
                diary.look(world);
            }
            const std::vector<throng_event> events = host.events();
            QVERIFY(std::ranges::is_sorted(events, {}, &throng_event::tick));
            std::multiset<Event> heard;
            for (const auto& [tick, kind, id, species, position] : events) {
                heard.emplace(tick, kind, id, species, position.x, position.y);
                kinds.insert(kind);
            }
            QVERIFY2(heard == std::exchange(diary.events, {}), qPrintable(QString::number(frame)));
        }
        QCOMPARE(kinds.size(), 4U);

        // What its agents did before is no news in a restored world.
        const Host restored(host.save());
        expect(throng_step(restored, 0));
        QCOMPARE(restored.events().size(), world.agentCount());
    }

    void eachCallChangesTheWorldAsItsCommandDoes() {
        Behaviour tuned;
        tuned.cohesion = 2;
        tuned.scentSteering = ScentSteering::Align;
        const std::string preset = toJson(Preset{"", tuned});
        const std::string commands = toJson(std::vector<Command>{SetPopulation{2, 30}, Shoot{{1, 1, 0}}});
        for (const Engine& engine : engines) {
            const Host host(menagerie(), optionsWith(engine.axes));
            World world(menagerie());
            const auto same = [&](throng_result result, const std::vector<Command>& batch,
                                  int line = __builtin_LINE()) {
                expect(result, THRONG_OK, line);
                world.apply(batch);
                QVERIFY2(host.save() == world.save(), toJson(batch).c_str());
                expect(throng_step(host, 2));
                run(world, 2);
            };
            const throng_vec3 corners[] = {engine.at(2, 6).point, engine.at(6, 6, 9).point,
                                           engine.at(6, 9).point};
            const Ring ring{{2, 6}, {6, 6}, {6, 9}};
            const std::uint32_t ids[] = {7, 45, 2};
            std::uint32_t first = 0;
            std::uint32_t count = 0;

            same(throng_spawn_at(host, 2, 1, engine.at(5, 5, 2), engine.at(0, 1, 1), &first, &count),
                 {SpawnAgents{
                     {.species = 2, .count = 1, .positions = {{5, 5, 2}}, .velocities = {{0, 1, 1}}}}});
            QVERIFY(first == 60 && count == 1);
            same(throng_spawn_within(host, 0, 4, corners, 3, &first, &count),
                 {SpawnAgents{{.count = 4, .polygon = ring}}});
            QVERIFY(first == 61 && count == 4);
            same(throng_set_agent_position(host, 3, engine.at(15, 8, 1)),
                 {MoveAgent{3, glm::vec3(15, 8, 1)}});
            same(throng_set_agent_positions(host, ids, corners, 2),
                 {MoveAgent{7, glm::vec3(2, 6, 0)}, MoveAgent{45, glm::vec3(6, 6, 9)}});
            same(throng_set_agent_velocity(host, 3, engine.at(0.5F, -1)),
                 {MoveAgent{.id = 3, .velocity = glm::vec3(0.5F, -1, 0)}});
            same(throng_freeze_agent(host, 3, 2), {FreezeAgent{3}});
            same(throng_freeze_agent(host, 3, 0), {FreezeAgent{3, false}});
            same(throng_remove_agents(host, ids, 3), {RemoveAgents{{7, 45, 2}}});
            same(throng_set_player(host, engine.at(7, 2)), {MovePlayer{{7, 2, 0}}});
            const glm::vec3 way = engine.direction({0.25F, 0.5F, 3});
            same(throng_drive_player(host, at(way.x, way.y, way.z)), {DrivePlayer{glm::vec2(0.25F, 0.5F)}});
            same(throng_drive_player(host, nullptr), {DrivePlayer{}});
            same(throng_set_target(host, engine.at(20, 0, 5)), {SetTarget{glm::vec3(20, 0, 5)}});
            same(throng_set_target(host, nullptr), {SetTarget{}});
            same(throng_set_parameter(host, "fish.speed", 3), {SetParameter{2, "speed", 3}});
            same(throng_set_budget(host, 25), {SetSetting{"update_budget", 25}});
            Player player = *world.scenario().player;
            player.speed = 7;
            same(throng_set_parameter(host, "player.speed", 7), {SetPlayer{player}});
            QVERIFY(host.parameter("fish.speed") == 3 && host.parameter("update_budget") == 25 &&
                    host.parameter("player.speed") == 7);
            same(throng_apply_preset(host, 0, preset.data(), preset.size()),
                 {SetParameter{0, "cohesion", 2}, SetParameter{0, "scent_steering", 1}});
            same(throng_add_obstacle(host, corners, 3, 1.5F * engine.unitsPerMetre, &first),
                 {PutObstacle{{.id = 1, .polygon = ring, .height = 1.5F}}});
            QCOMPARE(first, 1U);
            same(throng_remove_obstacle(host, 0), {RemoveObstacle{0}});
            same(throng_apply_commands(host, commands.data(), commands.size()), commandsFromJson(commands));
            same(throng_set_player(host, nullptr), {SetPlayer{}});
            QCOMPARE(host.status().has_player, 0U);
            expect(throng_set_player(host, engine.at(20, 3)));
            QVERIFY(vectorOf(host.player().drawn_position) == engine.place({20, 3, 0}));
        }
    }

    void aSpeciesCanBeAddedFoundAndDescribed() {
        throng_options options = optionsWith();
        options.units_per_metre = 4;
        const Host host(field(20, 20), options);
        Behaviour ray(Model::Fish);
        ray.radius = 0.5F;
        const std::string preset = toJson(Preset{"", ray});
        const std::string name = "Raie bouclée 2.0";
        std::uint32_t added = 0;
        std::uint32_t found = 0;
        expect(throng_add_species(host, name.c_str(), preset.data(), preset.size(), &added));
        expect(throng_find_species(host, name.c_str(), &found));
        QVERIFY(added == 1 && found == 1);
        QCOMPARE(host.parameter((name + ".radius").c_str()), 0.5);
        QCOMPARE(
            Host::listOf<char>([&](auto... array) { return throng_get_species_name(host, 1, array...); }),
            std::vector<char>(name.c_str(), name.c_str() + name.size() + 1));
        throng_species details;
        expect(throng_get_species(host, 0, &details));
        QVERIFY(details.radius == 1 && details.height == 7 && details.swims == 0);
        expect(throng_get_species(host, 1, &details));
        QVERIFY(details.radius == 2 && details.height == 4 && details.swims == 1);
        expect(throng_spawn_at(host, 1, 1, at(40, 40, 20), at(1, 0), nullptr, nullptr));
        expect(throng_step(host, 30));
        THRONG_VERIFY_NEAR(host.agent(0).position.x, 40 + 4 * ray.speed / 2, 0.1);
    }
};

THRONG_TEST_SUITE(CapiAgentsTest)
#include "capi_agents_test.moc"
