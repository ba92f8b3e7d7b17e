#include "capi/host.h"
#include "capi/trace.h"
#include "support/allocations.h"
#include "support/suite.h"

#include <atomic>
#include <cfenv>
#include <thread>

using namespace throng;
using namespace throng::test;

namespace {

Reply verdictOn(const std::string& scenario, const Trace& trace) {
    const std::string text = toJson(trace);
    char message[THRONG_MESSAGE_SIZE];
    return {throng_check_trace(scenario.data(), scenario.size(), text.data(), text.size(), nullptr, message,
                               sizeof message),
            message};
}

// Three threads, which take the tasks from the last to the first, and round upwards. It counts the calls.
void lendThreads(void* calls, std::uint32_t count, throng_task task, void* job) {
    ++*static_cast<int*>(calls);
    std::atomic<int> left = static_cast<int>(count);
    const auto work = [&](std::uint32_t worker) {
        std::fesetround(FE_UPWARD);
        for (int index = --left; index >= 0; index = --left) {
            task(job, index, worker);
        }
    };
    const std::jthread threads[] = {std::jthread(work, 0), std::jthread(work, 1), std::jthread(work, 2)};
}

// All that a game does in a frame. The hero walks up and down.
void playFrame(throng_world* world, int frame) {
    const float x = 2 + std::abs(frame % 240 - 120) / 6.0F;
    std::uint32_t words[3 * 64];
    throng_event events[256];
    std::uint32_t count = 0;
    throng_status status;
    throng_player player;
    throng_agent agent;
    throng_hit hit;
    expect(throng_set_player(world, at(x, 2)));
    expect(throng_set_target(world, at(x, 14, 5)));
    expect(throng_set_agent_velocity(world, 1, at(1, 0)));
    expect(throng_advance(world, 0.02));
    for (std::uint32_t field = THRONG_FIELD_ID; field <= THRONG_FIELD_DRAWN_HEADING; ++field) {
        expect(throng_read(world, field, words, 0, 64, nullptr));
    }
    expect(throng_read_events(world, events, 256, &count));
    expect(throng_find_within(world, at(x, 2), 6, words, 64, &count));
    expect(throng_cast_ray(world, at(x, 2, 1), at(0, 1), 50, &hit));
    expect(throng_get_status(world, &status));
    expect(throng_get_player(world, &player));
    expect(throng_get_agent(world, 7, &agent));
}

} // namespace

class CapiWorldsTest : public QObject {
    Q_OBJECT

private slots:
    void theLibrarySaysWhatItIs() {
        QCOMPARE(throng_api_version(), std::uint32_t{THRONG_API_VERSION});
        QCOMPARE(throng_model_revision(), modelRevision);
        QSet<QString> texts;
        for (throng_result code = THRONG_OK; code <= THRONG_ERROR_BUILD + 1; ++code) {
            texts << throng_result_text(code);
        }
        QCOMPARE(texts.size(), THRONG_ERROR_BUILD + 2);
        QCOMPARE(QString(throng_result_text(-1)), "an unknown error");
    }

    void steppingGivesTheStudiosHashWithAnyOptions() {
        const World world = worldAfter(menagerie(), 50);
        for (std::uint32_t simd = THRONG_SIMD_BEST; simd <= THRONG_SIMD_512; ++simd) {
            throng_options options = optionsWith(simd % 4);
            options.widest_simd = simd;
            const Host host(menagerie(), options);
            expect(throng_step(host, 49));
            expect(throng_step(host, 0));
            expect(throng_step(host, 1));
            QCOMPARE(host.hash(), world.hash());
            const std::uint32_t widest = THRONG_SIMD_NONE + static_cast<int>(widestInstructionSet());
            QCOMPARE(host.status().simd, simd == THRONG_SIMD_BEST ? widest : std::min(simd, widest));
        }
    }

    void theStatusDescribesTheWorldInTheHostsSpace() {
        const Host host(menagerie(), optionsWith(THRONG_AXES_UNREAL));
        expect(throng_step(host, 30));
        const throng_status status = host.status();
        QVERIFY(status.tick == 30 && status.time == 0.5 && status.tick_rate == 60 && status.blend == 1);
        QVERIFY(status.agent_count == 60 && status.species_count == 3 && status.has_player == 1);
        QVERIFY(vectorOf(status.min) == glm::vec3(0, -1600, 0));
        QVERIFY(vectorOf(status.max) == glm::vec3(2400, 0, 1000));
    }

    void aPresetGivesEndlessGroundWithItsSpecies() {
        Preset preset{"Shambler", coasting()};
        const Host host(toJson(preset));
        QCOMPARE(host.status().agent_count, 0U);
        QCOMPARE(host.parameter("Shambler.max_speed"), 1000.0);
        expect(throng_spawn_at(host, 0, 1, at(-500, 900), at(-60, 0), nullptr, nullptr));
        expect(throng_step(host, 10));
        THRONG_VERIFY_NEAR(host.agent(0).position.x, -510, 0.01);
        preset.name.clear();
        QCOMPARE(Host(toJson(preset)).parameter("horde.drag"), 0.0);
    }

    void noticesComeOldestFirstAndTheLatestHundredAreKept() {
        const Host host(R"({"format": "throng-preset", "version": 1, "parameters": {"cohesian": 1}})");
        THRONG_VERIFY_CONTAINS(throng_next_notice(host), R"(did you mean "cohesion")");
        QVERIFY(throng_next_notice(host) == nullptr);

        const Host tiny(field(0.2F, 0.2F));
        for (std::uint32_t count = 1; count <= 103; ++count) {
            expect(throng_spawn_within(tiny, 0, count, nullptr, 0, nullptr, nullptr));
        }
        for (int count = 4; count <= 103; ++count) {
            THRONG_VERIFY_CONTAINS(throng_next_notice(tiny), QString("placed 0 of %1 agents").arg(count));
        }
        QVERIFY(throng_next_notice(tiny) == nullptr);
    }

    void anyFrameRateGivesTheSameTicks() {
        const std::uint64_t expected = worldAfter(menagerie(), 60).hash();
        for (const int rate : {10, 24, 60, 144}) {
            const Host host(menagerie());
            for (int frame = 0; frame < rate; ++frame) {
                expect(throng_advance(host, 1.0 / rate));
            }
            QCOMPARE(host.hash(), expected);
        }
        const Host host(menagerie());
        for (std::uint64_t frame = 1; frame <= 60; ++frame) {
            expect(throng_advance(host, 1.0F / 60));
            QCOMPARE(host.status().tick, frame);
        }
    }

    void aLongFrameDelaysTheWorldAndKeepsItsCourse() {
        throng_options options = optionsWith();
        for (const auto& [most, ticks] : {std::pair{0, 8}, {3, 3}}) {
            options.max_catch_up = most;
            const Host host(menagerie(), options);
            for (const double seconds : {2.0, 0.0, 1e300, 1 / 60.0}) {
                expect(throng_advance(host, seconds));
            }
            QCOMPARE(host.hash(), worldAfter(menagerie(), 2 * ticks + 1).hash());
        }
    }

    void aSavedStateGivesTheSameFutureInAnyWorld() {
        const Host host(menagerie());
        expect(throng_step(host, 20));
        const std::string saved = host.save();
        QVERIFY(saved == worldAfter(menagerie(), 20).save());
        const Host made(saved);
        const Host restored(field(5, 5), optionsWith(THRONG_AXES_UNREAL));
        expect(throng_step(host, 7));
        for (const Host* one : {&host, &restored}) {
            expect(throng_restore(*one, saved.data(), saved.size()));
        }
        for (const Host* one : {&host, &made, &restored}) {
            expect(throng_step(*one, 20));
            QCOMPARE(one->hash(), worldAfter(menagerie(), 40).hash());
        }
        QCOMPARE(restored.status().max.x, 2400.0F);
    }

    void theHostsThreadsAndRoundingChangeNothing() {
        Scenario scenario = menagerie();
        scenario.arena.bounds.max = {90, 90, 10};
        addCrowd(scenario, 4500);
        const World expected = worldAfter(scenario, 6);
        const std::string text = toJson(scenario);
        int calls = 0;
        throng_options options = optionsWith();
        options.parallel_for = lendThreads;
        options.user = &calls;
        options.worker_count = 3;

        std::fesetround(FE_DOWNWARD);
        const Host host(text, options);
        expect(throng_step(host, 6));
        const int rounding = std::fegetround();
        std::fesetround(FE_TONEAREST);
        QCOMPARE(rounding, FE_DOWNWARD);
        QCOMPARE(host.hash(), expected.hash());
        QVERIFY(calls >= 6);
    }

    void twoWorldsOnTwoThreadsDoNotTouchEachOther() {
        const auto play = [](std::uint64_t seed) {
            Scenario scenario = menagerie();
            scenario.seed = seed;
            const Host host(scenario, optionsWith(seed % 2 == 0 ? THRONG_AXES_STUDIO : THRONG_AXES_UNITY));
            QString story;
            for (int frame = 0; frame < 150; ++frame) {
                playFrame(host, frame);
                throng_freeze_agent(host, 1000 * seed + frame, 1);
                throng_set_parameter(host, "zombie.wander", 0.01 * frame);
                story += host.message() + QString::number(host.hash());
            }
            return story;
        };
        QString stories[2];
        {
            const std::jthread first([&] { stories[0] = play(1); });
            const std::jthread second([&] { stories[1] = play(2); });
        }
        QVERIFY(stories[0] == play(1) && stories[1] == play(2));
        QVERIFY(stories[0].contains("the id 1149") && stories[1].contains("the id 2149"));
    }

    void aSteadyFrameAllocatesNothing() {
        Scenario hilly = menagerie();
        hilly.arena.hills = {{0, {18, 8}, 4, 1}};
        hilly.settings.updateBudget = 20;
        for (const Scenario& scenario : {menagerie(), hilly}) {
            const Host host(scenario);
            expect(throng_freeze_agent(host, 3, 1));
            std::size_t settled = 0;
            for (int frame = 0; frame < 960; ++frame) {
                settled = frame == 720 ? bytesAllocated() : settled;
                playFrame(host, frame);
            }
            QCOMPARE(bytesAllocated(), settled);
        }
    }

    void aTraceFailsOnAnyDifferenceAndSaysWhich() {
        const std::string text = toJson(menagerie());
        const Trace trace = recordTrace(text, 25, 10, [](const World& world) {
            return world.tick() == 12 ? std::vector<Command>{RemoveAgents{{5}}} : std::vector<Command>();
        });
        QCOMPARE(trace.hashes.at(10), worldAfter(menagerie(), 10).hash());
        const std::string respelled =
            QByteArray(text.c_str()).replace("\n", "\r\n").replace(R"("speed": 4)", R"("speed":4.00)").data();
        for (const std::string& same : {text, respelled}) {
            const Reply verdict = verdictOn(same, trace);
            expect(verdict.result);
            THRONG_VERIFY_CONTAINS(verdict.message, QString::number(trace.hashes.at(25), 16) + " at tick 25");
        }

        const auto complaintOf = [&](const std::function<void(Trace&, Scenario&)>& change) {
            Trace other = trace;
            Scenario scenario = menagerie();
            change(other, scenario);
            const Reply verdict = verdictOn(toJson(scenario), other);
            expect(verdict.result, THRONG_ERROR_MISMATCH);
            return verdict.message;
        };
        THRONG_VERIFY_CONTAINS(complaintOf([](Trace& t, Scenario&) { t.hashes[25] ^= 1U; }), "at tick 25 is");
        THRONG_VERIFY_CONTAINS(complaintOf([](Trace& t, Scenario&) { t.commands.clear(); }),
                               "agreed at tick 10");
        THRONG_VERIFY_CONTAINS(complaintOf([](Trace& t, Scenario&) { ++t.revision; }), "model revision");
        THRONG_VERIFY_CONTAINS(complaintOf([](Trace& t, Scenario&) { t.commands[13] = t.commands[12]; }),
                               "commands at tick 13 were refused");
        // Nobody flees, so no hash could show this one.
        THRONG_VERIFY_CONTAINS(complaintOf([](Trace&, Scenario& s) { s.species[0].behaviour.flee += 1; }),
                               "has been changed");
        // The hashes alone catch a weight that acts, as they would a runtime that steers otherwise.
        THRONG_VERIFY_CONTAINS(complaintOf([](Trace& t, Scenario& s) {
                                   s.species[0].behaviour.cohesion += 0.001F;
                                   t.scenarioHash = hashOfJson(toJson(s));
                               }),
                               "the hash at tick 10");
    }

    void aTraceThatWouldCheckNothingIsRefused() {
        const std::string text = toJson(field(5, 5));
        Trace trace = recordTrace(text, 5, 10);
        trace.commands[5] = {SetTarget{}};
        THRONG_VERIFY_CONTAINS(verdictOn(text, trace).message, "must end before the last hash");
        trace.hashes.clear();
        expect(verdictOn(text, trace).result, THRONG_ERROR_DOCUMENT);
    }
};

THRONG_TEST_SUITE(CapiWorldsTest)
#include "capi_worlds_test.moc"
