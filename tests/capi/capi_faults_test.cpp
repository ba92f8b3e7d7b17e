#include "capi/host.h"
#include "capi/trace.h"
#include "sim/command_json.h"
#include "support/allocations.h"
#include "support/suite.h"

#include <cstring>

using namespace throng;
using namespace throng::test;

namespace {

// A world that must be just as it was after each refusal.
struct Witness : Host {
    Witness() : Host(menagerie()) {
        const std::uint32_t id = stale;
        expect(throng_step(*this, 3));
        expect(throng_remove_agents(*this, &id, 1));
        before = save();
    }

    void refuses(throng_result code, const char* cause, throng_result result,
                 int line = __builtin_LINE()) const {
        expect(result, code, line, __FILE__);
        QTest::qVerify(message().contains(cause), cause, qPrintable(message()), __FILE__, line);
        QTest::qVerify(save() == before, "the world is as it was", "", __FILE__, line);
    }

    static constexpr std::uint32_t stale = 5;
    std::string before;
};

template <class... Arguments>
throng_result withNothing(throng_result (*call)(throng_world*, Arguments...)) {
    return call(nullptr, Arguments()...);
}

Reply create(std::string_view document, const throng_options* options = nullptr) {
    char message[THRONG_MESSAGE_SIZE];
    auto* world = reinterpret_cast<throng_world*>(message); // which a failure must overwrite
    const throng_result result =
        throng_create(document.data(), document.size(), options, &world, message, sizeof message);
    if (result == THRONG_OK) {
        expect(throng_step(world, 1));
    }
    throng_destroy(world);
    return {result, message};
}

// Cut short, or with one byte changed. Each lies in a block of its own size, so that ASan sees a read past
// it.
template <class Use>
void forEachDamagedCopy(const std::string& text, const Use& use) {
    constexpr std::string_view intruders{"\0\xff\"-9e{}[],: ", 13};
    Dice dice(text.size());
    for (int copy = 0; copy < 200; ++copy) {
        const bool cut = copy % 4 == 0;
        const std::size_t size = cut ? 1 + dice.below(text.size() - 3) : text.size();
        std::vector<char> bytes(text.data(), text.data() + size);
        if (!cut) {
            const std::size_t place = dice.below(size);
            bytes[place] = intruders[dice.below(intruders.size())];
        }
        const throng_result result = use(bytes.data(), static_cast<std::uint32_t>(size));
        if (cut || (result != THRONG_OK && result != THRONG_ERROR_MISMATCH)) {
            expect(result, THRONG_ERROR_DOCUMENT);
        }
    }
}

const throng_vec3 triangle[] = {{1, 1, 0}, {3, 1, 0}, {3, 3, 0}};

} // namespace

class CapiFaultsTest : public QObject {
    Q_OBJECT

private slots:
    void everyCallRefusesANullWorld() {
        const auto refuse = [](auto... calls) { (expect(withNothing(calls), THRONG_ERROR_NULL), ...); };
        refuse(throng_get_status, throng_step, throng_advance, throng_read, throng_get_agent,
               throng_find_within, throng_cast_ray, throng_read_events, throng_spawn_at, throng_spawn_within,
               throng_remove_agents, throng_set_agent_position, throng_set_agent_positions,
               throng_set_agent_velocity, throng_freeze_agent, throng_set_player, throng_drive_player,
               throng_get_player, throng_set_target, throng_find_species, throng_get_species,
               throng_get_species_name, throng_add_species, throng_apply_preset, throng_set_parameter,
               throng_get_parameter, throng_set_budget, throng_add_obstacle, throng_remove_obstacle,
               throng_apply_commands, throng_get_hash, throng_save, throng_restore);
        throng_destroy(nullptr);
        QCOMPARE(QString(throng_message(nullptr)), "world is NULL");
        QVERIFY(throng_next_notice(nullptr) == nullptr);
    }

    void everyOtherNullIsNamed() {
        const Witness w;
        const auto named = [&](const char* name, throng_result result, int line = __builtin_LINE()) {
            w.refuses(THRONG_ERROR_NULL, (name + std::string(" is NULL")).c_str(), result, line);
        };
        const std::string preset = toJson(Preset());
        std::uint32_t word = 0;
        throng_hit hit;
        double value = 0;
        named("status", throng_get_status(w, nullptr));
        named("values", throng_read(w, THRONG_FIELD_ID, nullptr, 0, 99, nullptr));
        named("agent", throng_get_agent(w, 0, nullptr));
        named("centre", throng_find_within(w, nullptr, 1, &word, 1, &word));
        named("ids", throng_find_within(w, triangle, 1, nullptr, 1, &word));
        named("count", throng_find_within(w, triangle, 1, &word, 1, nullptr));
        named("origin", throng_cast_ray(w, nullptr, triangle, 1, &hit));
        named("direction", throng_cast_ray(w, triangle, nullptr, 1, &hit));
        named("hit", throng_cast_ray(w, triangle, triangle, 1, nullptr));
        named("events", throng_read_events(w, nullptr, 99, &word));
        named("count", throng_read_events(w, nullptr, 0, nullptr));
        named("positions", throng_spawn_at(w, 0, 1, nullptr, triangle, nullptr, nullptr));
        named("corners", throng_spawn_within(w, 0, 1, nullptr, 3, nullptr, nullptr));
        named("ids", throng_remove_agents(w, nullptr, 1));
        named("position", throng_set_agent_position(w, 0, nullptr));
        named("ids", throng_set_agent_positions(w, nullptr, triangle, 1));
        named("positions", throng_set_agent_positions(w, &word, nullptr, 1));
        named("velocity", throng_set_agent_velocity(w, 0, nullptr));
        named("player", throng_get_player(w, nullptr));
        named("name", throng_find_species(w, nullptr, &word));
        named("species", throng_find_species(w, "fish", nullptr));
        named("details", throng_get_species(w, 0, nullptr));
        named("name", throng_get_species_name(w, 0, nullptr, 99, &word));
        named("size", throng_get_species_name(w, 0, nullptr, 0, nullptr));
        named("name", throng_add_species(w, nullptr, preset.data(), preset.size(), nullptr));
        named("preset", throng_add_species(w, "new", nullptr, 9, nullptr));
        named("preset", throng_apply_preset(w, 0, nullptr, 9));
        named("path", throng_set_parameter(w, nullptr, 1));
        named("path", throng_get_parameter(w, nullptr, &value));
        named("value", throng_get_parameter(w, "update_budget", nullptr));
        named("corners", throng_add_obstacle(w, nullptr, 3, 1, nullptr));
        named("commands", throng_apply_commands(w, nullptr, 9));
        named("hash", throng_get_hash(w, nullptr));
        named("bytes", throng_save(w, nullptr, 99, &word));
        named("size", throng_save(w, nullptr, 0, nullptr));
        named("bytes", throng_restore(w, nullptr, 9));

        throng_world* world = nullptr;
        expect(throng_create(nullptr, 9, nullptr, &world, nullptr, 9), THRONG_ERROR_NULL);
        expect(throng_create(preset.data(), preset.size(), nullptr, nullptr, nullptr, 0), THRONG_ERROR_NULL);
        expect(throng_check_trace(nullptr, 9, "{}", 2, nullptr, nullptr, 9), THRONG_ERROR_NULL);
        expect(throng_check_trace("{}", 2, nullptr, 9, nullptr, nullptr, 0), THRONG_ERROR_NULL);

        // An empty list needs no pointer.
        expect(throng_remove_agents(w, nullptr, 0));
        expect(throng_set_agent_positions(w, nullptr, nullptr, 0));
        expect(throng_spawn_at(w, 0, 0, nullptr, nullptr, nullptr, nullptr));
        QVERIFY(w.save() == w.before);
    }

    void whatIsNotThereIsNotFound() {
        const Witness w;
        constexpr throng_result code = THRONG_ERROR_NOT_FOUND;
        for (const std::uint32_t id : {Witness::stale, 60U, THRONG_NO_AGENT}) {
            const std::uint32_t ids[] = {0, id};
            const std::string cause = "no agent with the id " + std::to_string(id);
            throng_agent agent;
            w.refuses(code, cause.c_str(), throng_get_agent(w, id, &agent));
            w.refuses(code, cause.c_str(), throng_remove_agents(w, ids, 2));
            w.refuses(code, cause.c_str(), throng_set_agent_position(w, id, triangle));
            w.refuses(code, cause.c_str(), throng_set_agent_positions(w, ids, triangle, 2));
            w.refuses(code, cause.c_str(), throng_set_agent_velocity(w, id, triangle));
            w.refuses(code, cause.c_str(), throng_freeze_agent(w, id, 1));
        }
        const std::string preset = toJson(Preset());
        std::uint32_t word = 0;
        throng_species details;
        w.refuses(code, "species number 3", throng_get_species(w, 3, &details));
        w.refuses(code, "species number 4", throng_get_species_name(w, 4, nullptr, 0, &word));
        w.refuses(code, "species number 5", throng_spawn_at(w, 5, 1, triangle, nullptr, nullptr, nullptr));
        w.refuses(code, "species number 6", throng_spawn_within(w, 6, 1, nullptr, 0, nullptr, nullptr));
        w.refuses(code, "species number 7", throng_apply_preset(w, 7, preset.data(), preset.size()));
        w.refuses(code, R"(did you mean "zombie")", throng_find_species(w, "zombi", &word));
        w.refuses(code, R"(did you mean "cohesion")", throng_set_parameter(w, "zombie.cohesian", 1));
        w.refuses(code, "no obstacle with the id 1", throng_remove_obstacle(w, 1));

        const Host alone(field(9, 9));
        throng_player player;
        expect(throng_get_player(alone, &player), code);
        expect(throng_drive_player(alone, triangle), code);
        expect(throng_set_parameter(alone, "player.speed", 1), code);
    }

    void aRemovedObstaclesIdStaysStale() {
        const Host host(menagerie());
        std::uint32_t first = 0;
        std::uint32_t second = 0;
        expect(throng_add_obstacle(host, triangle, 3, 1, &first));
        expect(throng_remove_obstacle(host, first));
        expect(throng_add_obstacle(host, triangle, 3, 1, &second));
        expect(throng_remove_obstacle(host, first), THRONG_ERROR_NOT_FOUND);
        expect(throng_remove_obstacle(host, second));
    }

    void numbersThatAreNotFiniteOrAreFarTooLargeAreRefused() {
        const Witness w;
        const auto bad = [&](const char* cause, throng_result result, int line = __builtin_LINE()) {
            w.refuses(THRONG_ERROR_VALUE, cause, result, line);
        };
        const std::uint32_t ids[] = {0, 1, 2};
        std::uint32_t word = 0;
        throng_hit hit;
        for (const float number : {NAN, INFINITY, -INFINITY, -3e38F}) {
            for (const Pointed point : {at(number, 1, 1), at(1, number, 1)}) {
                const throng_vec3 corners[] = {triangle[0], triangle[1], point.point};
                bad("centre", throng_find_within(w, point, 1, nullptr, 0, &word));
                bad("origin", throng_cast_ray(w, point, triangle, 1, &hit));
                bad("positions", throng_spawn_at(w, 0, 3, corners, nullptr, nullptr, nullptr));
                bad("velocities", throng_spawn_at(w, 0, 3, triangle, corners, nullptr, nullptr));
                bad("must", throng_spawn_within(w, 0, 1, corners, 3, nullptr, nullptr));
                bad("position", throng_set_agent_position(w, 0, point));
                bad("position", throng_set_agent_positions(w, ids, corners, 3));
                bad("velocity", throng_set_agent_velocity(w, 0, point));
                bad("position", throng_set_player(w, point));
                bad("target", throng_set_target(w, point));
                bad("must", throng_add_obstacle(w, corners, 3, 1, nullptr));
            }
            bad("seconds", throng_advance(w, number));
            bad("height", throng_add_obstacle(w, triangle, 3, number, nullptr));
            for (const char* path : {"zombie.cohesion", "zombie.body_contact", "zombie.scent_steering",
                                     "zombie.max_neighbours", "player.speed", "update_budget"}) {
                bad("must be", throng_set_parameter(w, path, number));
            }
        }
        for (const float number : {NAN, -1.0F}) {
            bad("radius", throng_find_within(w, triangle, number, nullptr, 0, &word));
            bad("max_distance", throng_cast_ray(w, triangle, triangle, number, &hit));
        }
        bad("direction", throng_drive_player(w, at(0, 0, NAN)));
        bad("direction", throng_cast_ray(w, triangle, at(INFINITY, 0), 1, &hit));
        bad("direction must not be 0", throng_cast_ray(w, triangle, at(0, 0), 1, &hit));

        // Any finite direction will do.
        for (const float length : {3e38F, 1e-44F}) {
            expect(throng_cast_ray(w, triangle, at(length, length), INFINITY, &hit));
            expect(throng_drive_player(w, at(length, length)));
            expect(throng_step(w, 1));
            QVERIFY(std::isfinite(w.player().position.x));
        }
    }

    void otherValuesThatAreNotAllowedAreRefused() {
        const Witness w;
        constexpr throng_result code = THRONG_ERROR_VALUE;
        const std::string preset = toJson(Preset());
        const auto add = [&](const char* name) {
            return throng_add_species(w, name, preset.data(), preset.size(), nullptr);
        };
        std::uint32_t words[3 * 60];
        w.refuses(code, "field", throng_read(w, 8, words, 0, 60, nullptr));
        w.refuses(code, "at least 12 bytes", throng_read(w, THRONG_FIELD_POSITION, words, 11, 60, nullptr));
        w.refuses(code, "count must be at most", throng_spawn_at(w, 0, ~0U, triangle, nullptr, words, words));
        w.refuses(code, "count must be at most", throng_remove_agents(w, words, ~0U));
        w.refuses(code, "corner_count", throng_add_obstacle(w, triangle, ~0U, 1, nullptr));
        w.refuses(code, "at least 3 points", throng_add_obstacle(w, triangle, 2, 1, nullptr));
        w.refuses(code, "at least 3 points", throng_spawn_within(w, 0, 1, triangle, 1, nullptr, nullptr));
        w.refuses(code, "update_budget", throng_set_budget(w, ~0U));
        w.refuses(code, "cannot change", throng_set_parameter(w, "tick_rate", 30));
        w.refuses(code, R"(has the model "fish")", throng_apply_preset(w, 2, preset.data(), preset.size()));
        w.refuses(code, "repeats", add("fish"));
        w.refuses(code, "is empty", add(""));
        w.refuses(code, "UTF-8", add("caf\xe9"));
    }

    void aShortBufferIsLeftAloneAndToldTheRoomThatItNeeds() {
        const Witness w;
        const auto verify = [&](std::size_t needed, std::size_t itemBytes, const auto& call) {
            const std::vector<std::uint64_t> blank(((needed - 1) * itemBytes + 7) / 8, 0x5555555555555555U);
            std::vector<std::uint64_t> buffer = blank;
            std::uint32_t count = 0;
            w.refuses(THRONG_ERROR_SHORT_BUFFER, "has room for", call(buffer.data(), needed - 1, &count));
            QCOMPARE(count, needed);
            QVERIFY(buffer == blank);
        };
        verify(59, 12,
               [&](void* p, auto... rest) { return throng_read(w, THRONG_FIELD_VELOCITY, p, 0, rest...); });
        verify(59, 4, [&](void* p, auto... rest) {
            return throng_find_within(w, triangle, 99, static_cast<std::uint32_t*>(p), rest...);
        });
        verify(w.events().size(), sizeof(throng_event), [&](void* p, auto... rest) {
            return throng_read_events(w, static_cast<throng_event*>(p), rest...);
        });
        verify(sizeof "zombie", 1, [&](void* p, auto... rest) {
            return throng_get_species_name(w, 0, static_cast<char*>(p), rest...);
        });
        verify(w.before.size(), 1, [&](void* p, auto... rest) { return throng_save(w, p, rest...); });
    }

    void aShortMessageHoldsWholeCharacters() {
        const std::string text = R"({"format": "ééé日本"})";
        const QString full = create(text).message;
        THRONG_VERIFY_CONTAINS(full, "ééé日本");
        for (std::size_t size = 1; size < 200; ++size) {
            std::vector<char> message(size, '#');
            throng_world* world = nullptr;
            throng_create(text.data(), text.size(), nullptr, &world, message.data(), size);
            QVERIFY(full.startsWith(QString::fromUtf8(message.data())));
            QVERIFY(std::strlen(message.data()) + 3 >= std::min<std::size_t>(size, full.toUtf8().size()));
        }
    }

    void aBrokenDocumentIsAnErrorThatNamesItsPlace() {
        const std::string nested(100'000, '[');
        const std::pair<std::string_view, const char*> cases[] = {
            {"", "empty"},
            {"{\n\"format\": }", "line 2, column 11"},
            {nested, "64"},
            {R"({"format": "throng-scenario", "version": 1, "arena": {"max": [1, "x", 1]}})", "arena.max[1]"},
            {"throng-state\x02", "cut off or damaged"}};
        for (const auto& [document, cause] : cases) {
            const Reply attempt = create(document);
            expect(attempt.result, THRONG_ERROR_DOCUMENT);
            THRONG_VERIFY_CONTAINS(attempt.message, cause);
        }
        const Witness w;
        const std::string batch =
            toJson(std::vector<Command>{RemoveAgents{{0}}, SetParameter{0, "drag", -1}});
        w.refuses(THRONG_ERROR_DOCUMENT, "drag must be",
                  throng_apply_commands(w, batch.data(), batch.size()));
        w.refuses(THRONG_ERROR_DOCUMENT, "line 1", throng_apply_preset(w, 0, "{", 1));
        w.refuses(THRONG_ERROR_DOCUMENT, "damaged", throng_restore(w, w.before.data(), w.before.size() - 1));
    }

    void noDamageToADocumentGivesMoreThanAnErrorCode() {
        const Witness w;
        const std::string scenario = toJson(menagerie());
        const std::string preset = toJson(Preset());
        const std::vector<Command> commands{MovePlayer{{1, 2, 3}}, FreezeAgent{1},
                                            PutObstacle{{7, box(1, 1, 2, 2)}}};
        for (const std::string& document : {scenario, preset, w.before}) {
            forEachDamagedCopy(document, [](const char* bytes, std::uint32_t size) {
                return create({bytes, size}).result;
            });
        }
        forEachDamagedCopy(preset, [&](auto... text) { return throng_apply_preset(w, 0, text...); });
        forEachDamagedCopy(toJson(commands), [&](auto... text) { return throng_apply_commands(w, text...); });
        forEachDamagedCopy(w.before, [&](auto... bytes) { return throng_restore(w, bytes...); });
        const Trace trace = recordTrace(scenario, 1, 1, [&](const World&) { return std::vector(commands); });
        forEachDamagedCopy(toJson(trace), [&](auto... text) {
            return throng_check_trace(scenario.data(), scenario.size(), text..., nullptr, nullptr, 0);
        });
    }

    void badOptionsAreNamedAndThoseOfOtherVersionsAreUnderstood() {
        const std::string text = toJson(Preset());
        const std::pair<const char*, throng_options> cases[] = {
            {"options.size", {}},
            {"options.axes", {sizeof(throng_options), 4}},
            {"units_per_metre", {.size = sizeof(throng_options), .units_per_metre = NAN}},
            {"units_per_metre", {.size = sizeof(throng_options), .units_per_metre = -1}},
            {"widest_simd", {.size = sizeof(throng_options), .widest_simd = 5}},
            {"worker_count",
             {.size = sizeof(throng_options), .parallel_for = [](void*, uint32_t, throng_task, void*) {}}}};
        for (const auto& [cause, options] : cases) {
            const Reply attempt = create(text, &options);
            expect(attempt.result, THRONG_ERROR_VALUE);
            THRONG_VERIFY_CONTAINS(attempt.message, cause);
        }
        struct {
            throng_options known;
            std::uint64_t later;
        } longer{{sizeof longer}, 0};
        expect(create(text, &longer.known).result);
        longer.later = 1;
        THRONG_VERIFY_CONTAINS(create(text, &longer.known).message, "only a later runtime has");
    }

    void theMostWorkersGiveTheSameMotionAndOneMoreIsRefused() {
        Scenario scenario = field(60, 60);
        addCrowd(scenario, 2100);
        throng_options options = optionsWith();
        options.worker_count = 1024;
        options.parallel_for = [](void*, std::uint32_t count, throng_task task, void* job) {
            for (std::uint32_t index = 0; index < count; ++index) {
                task(job, index, 1023 - index % 1024);
            }
        };
        const Host host(scenario, options);
        expect(throng_step(host, 3));
        QCOMPARE(host.hash(), worldAfter(scenario, 3).hash());
        options.worker_count = 1025;
        THRONG_VERIFY_CONTAINS(create(toJson(scenario), &options).message, "must be from 1 to 1,024");
    }

    void aWorldThatRanOutOfMemorySaysSoUntilItIsRestored() {
        const Witness w;
        {
            const AllocationLimit limit(1'000'000);
            expect(throng_spawn_within(w, 2, 3'000'000, nullptr, 0, nullptr, nullptr), THRONG_ERROR_MEMORY);
        }
        expect(throng_step(w, 1), THRONG_ERROR_MEMORY);
        THRONG_VERIFY_CONTAINS(w.message(), "not enough memory");
        expect(throng_restore(w, w.before.data(), w.before.size()));
        QVERIFY(w.save() == w.before);
    }

    void aParallelForThatBreaksItsPromiseIsAnError() {
        static const throng_parallel_for faulty[] = {
            [](void*, std::uint32_t, throng_task task, void* job) { task(job, 0, 0); },
            [](void*, std::uint32_t count, throng_task task, void* job) { task(job, count, 0); },
            [](void*, std::uint32_t, throng_task task, void* job) { task(job, 0, 2); }};
        Scenario scenario = field(60, 60);
        addCrowd(scenario, 1100);
        for (const throng_parallel_for parallelFor : faulty) {
            throng_options options = optionsWith();
            options.worker_count = 2;
            options.parallel_for = parallelFor;
            const Host host(scenario, options);
            expect(throng_step(host, 1), THRONG_ERROR_INTERNAL);
            THRONG_VERIFY_CONTAINS(host.message(), "parallel_for must");
        }
    }
};

THRONG_TEST_SUITE(CapiFaultsTest)
#include "capi_faults_test.moc"
