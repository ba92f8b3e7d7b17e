#include "capi/game.h"
#include "capi/trace.h"
#include "model/scenario_json.h"
#include "model/wording.h"
#include "sim/snapshot.h"

// Making, running, saving and checking worlds.
using namespace throng;
using namespace throng::capi;

namespace {

Scenario openGroundFor(const Preset& preset) {
    Scenario scenario{.name = preset.name};
    scenario.arena.bounds.edges = Edges::Open;
    scenario.species = {
        {preset.name.empty() ? std::string(nameOf(preset.behaviour.model)) : preset.name, preset.behaviour}};
    return scenario;
}

World worldFrom(std::string_view document, const Execution& execution, Warnings& warnings) {
    if (isSnapshot(document)) {
        return World::restore(document, execution);
    }
    return World(isPresetJson(document) ? openGroundFor(presetFromJson(document, warnings))
                                        : scenarioFromJson(document, warnings),
                 execution);
}

std::span<char> emptied(char* message, std::uint32_t size) {
    const std::span<char> buffer(message, message == nullptr ? 0 : size);
    copyText("", buffer);
    return buffer;
}

} // namespace

uint32_t throng_api_version() {
    return THRONG_API_VERSION;
}

uint32_t throng_model_revision() {
    return modelRevision;
}

throng_result throng_create(const void* document, uint32_t size, const throng_options* options,
                            throng_world** world, char* message, uint32_t message_size) {
    return guarded(emptied(message, message_size), [&] {
        *required(world, "world") = nullptr;
        const std::string_view bytes = documentOf(document, size, "document");
        const Options chosen = readOptions(options);
        Warnings warnings;
        auto game = std::make_unique<Game>(
            failingAs(THRONG_ERROR_DOCUMENT, [&] { return worldFrom(bytes, chosen.execution, warnings); }),
            chosen);
        game->addNotices(std::move(warnings));
        *world = new throng_world{std::move(game)};
    });
}

void throng_destroy(throng_world* world) {
    delete world;
}

const char* throng_message(const throng_world* world) {
    return world == nullptr ? "world is NULL" : world->message.data();
}

const char* throng_next_notice(throng_world* world) {
    return world == nullptr ? nullptr : world->game->takeNotice();
}

throng_result throng_step(throng_world* world, uint32_t ticks) {
    return changing(world, [&](Game& game) { game.step(ticks); });
}

throng_result throng_advance(throng_world* world, double seconds) {
    return changing(world, [&](Game& game) { game.advance(seconds); });
}

throng_result throng_get_hash(throng_world* world, uint64_t* hash) {
    return reading(world, [&](Game& game) { *required(hash, "hash") = game.world().hash(); });
}

throng_result throng_save(throng_world* world, void* bytes, uint32_t capacity, uint32_t* size) {
    return reading(world, [&](Game& game) {
        required(size, "size");
        const std::string saved = game.world().save();
        requireRoom(saved.size(), bytes, "bytes", capacity, size);
        std::copy(saved.begin(), saved.end(), static_cast<char*>(bytes));
    });
}

throng_result throng_restore(throng_world* world, const void* bytes, uint32_t size) {
    if (world == nullptr) {
        return THRONG_ERROR_NULL;
    }
    return guarded(world->message, [&] {
        const Options& options = world->game->options();
        const auto restore = [&] {
            return World::restore(documentOf(bytes, size, "bytes"), options.execution);
        };
        world->game = std::make_unique<Game>(failingAs(THRONG_ERROR_DOCUMENT, restore), options);
        world->damage = THRONG_OK;
    });
}

throng_result throng_check_trace(const char* scenario, uint32_t scenario_size, const char* trace,
                                 uint32_t trace_size, const throng_options* options, char* message,
                                 uint32_t message_size) {
    const std::span<char> verdict = emptied(message, message_size);
    return guarded(verdict, [&] {
        const std::string_view scenarioText = documentOf(scenario, scenario_size, "scenario");
        const std::string_view traceText = documentOf(trace, trace_size, "trace");
        const Execution execution = readOptions(options).execution;
        const Conformance result = failingAs(THRONG_ERROR_DOCUMENT, [&] {
            const Trace expected = withErrorPrefix("the trace: ", [&] { return traceFromJson(traceText); });
            return withErrorPrefix("the scenario: ",
                                   [&] { return checkTrace(scenarioText, expected, execution); });
        });
        if (!result.conforms) {
            throw Failure(THRONG_ERROR_MISMATCH, result.message);
        }
        copyText(result.message, verdict);
    });
}
