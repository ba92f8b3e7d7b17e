#include "sim/snapshot.h"

#include "model/limits.h"
#include "model/scenario_json.h"
#include "model/validation.h"
#include "model/wording.h"
#include "sim/bytes.h"
#include "sim/world.h"

#include <cstring>

namespace throng {
namespace {

constexpr std::string_view magic = "throng-state";
constexpr std::size_t checksumBytes = 8;

// A step includes the remainder and follows a heading, and its cost grows with its length. So a forged state
// must not hold more than these, which no run comes near.
constexpr float longestRemainder = 1'000;
constexpr float longestUnit = 1.01F;

// Nor may it put anything many laps outside a wrapping arena.
float farthestIn(const Scenario& scenario) {
    return scenario.arena.bounds.edges == Edges::Wrap ? 2 * limits::coordinate
                                                      : std::numeric_limits<float>::max();
}

bool takesSaneSteps(const AgentTable& agents, std::size_t i) {
    const bool swimmers = agents.isForSwimmers();
    const VectorColumns& guide = agents.guideHeading;
    return isWithin(
               glm::vec3(agents.remainderX[i], agents.remainderY[i], swimmers ? agents.remainderZ[i] : 0),
               longestRemainder) &&
           isWithin(glm::vec3(agents.headingX[i], agents.headingY[i], agents.headingZ[i]), longestUnit) &&
           std::abs(agents.effort[i]) <= longestUnit &&
           (!swimmers || isWithin(glm::vec3(guide.x[i], guide.y[i], guide.z[i]), longestUnit));
}

std::size_t bytesPerAgent(const AgentTable& agents) {
    return agents.columnCount() * 4; // all but the clearance, and its cell
}

std::string playerBytes(const Avatar& player, const Trail& trail) {
    std::string bytes;
    for (const glm::vec3 vector : {player.position, player.velocity}) {
        appendVector(bytes, vector);
    }
    for (const glm::vec2 vector : {player.heading, player.remainder, player.drive}) {
        appendVector(bytes, vector);
    }
    appendFloat(bytes, player.sinceScent);
    for (const std::uint32_t word :
         {player.driven ? 1U : 0U, player.nextPoint, player.reached, player.shot}) {
        append(bytes, word, 4);
    }
    append(bytes, trail.scents().size(), 4);
    for (const Scent& scent : trail.scents()) {
        appendVector(bytes, scent.position);
        appendVector(bytes, scent.direction);
        append(bytes, scent.tick, 8);
    }
    return bytes;
}

void readPlayer(ByteReader& reader, WorldState& state) {
    Avatar& player = state.player.emplace();
    for (glm::vec3* vector : {&player.position, &player.velocity}) {
        *vector = reader.vector<glm::vec3>();
    }
    for (glm::vec2* vector : {&player.heading, &player.remainder, &player.drive}) {
        *vector = reader.vector<glm::vec2>();
    }
    if (!isWithin(glm::vec2(player.position), farthestIn(state.scenario)) ||
        !isWithin(player.remainder, longestRemainder) || !isWithin(player.heading, longestUnit) ||
        !isWithin(player.drive, longestUnit)) {
        refuseAsDamaged();
    }
    player.sinceScent = reader.real();
    player.driven = reader.word() != 0;
    for (std::uint32_t* word : {&player.nextPoint, &player.reached, &player.shot}) {
        *word = reader.word();
    }
    for (std::uint32_t scents = reader.word(); scents > 0; --scents) {
        state.trail.drop({reader.vector<glm::vec3>(), reader.vector<glm::vec2>(), reader.number(8)});
    }
    state.trail.survey(state.scenario.arena.bounds);
}

void appendWaves(std::string& bytes, const WorldState& state) {
    append(bytes, state.firedWaves.size(), 4);
    for (const auto& [id, wave] : state.firedWaves) {
        for (const std::uint32_t word : {id, wave.species, wave.placed, wave.firstId, wave.count}) {
            append(bytes, word, 4);
        }
        append(bytes, wave.tick, 8);
    }
    append(bytes, state.clearedAt.size(), 4);
    for (const auto& [id, tick] : state.clearedAt) {
        append(bytes, id, 4);
        append(bytes, tick, 8);
    }
}

void readWaves(ByteReader& reader, WorldState& state) {
    for (std::uint32_t waves = reader.word(); waves > 0; --waves) {
        const std::uint32_t id = reader.word();
        state.firedWaves[id] = {reader.word(), reader.word(), reader.word(), reader.word(), reader.number(8)};
        if (std::uint64_t{state.firedWaves[id].firstId} + state.firedWaves[id].placed > state.nextId) {
            refuseAsDamaged();
        }
    }
    for (std::uint32_t waiting = reader.word(); waiting > 0; --waiting) {
        const std::uint32_t id = reader.word();
        state.clearedAt[id] = reader.number(8);
    }
}

// The checksum catches accidents. This keeps even a forged state from indexing out of bounds.
void checkAgents(const WorldState& state) {
    const AgentTable& agents = state.agents;
    for (std::size_t i = 0; i < agents.size(); ++i) {
        bool sound = agents.species[i] < state.scenario.species.size() && agents.id[i] < state.nextId &&
                     ticksSince(agents.steeredAt[i], state.tick) <= limits::agents;
        for (std::size_t column = AgentTable::wholeColumns; column < agents.columnCount(); ++column) {
            float value = 0;
            std::memcpy(&value, agents.bytes(column) + i * sizeof value, sizeof value);
            sound = sound && isSound(value);
        }
        if (!sound || !takesSaneSteps(agents, i) ||
            !isWithin(glm::vec2(agents.x[i], agents.y[i]), farthestIn(state.scenario))) {
            refuseAsDamaged();
        }
    }
}

} // namespace

std::string writeSnapshot(const WorldState& state, const SortMark& mark) {
    std::string bytes(magic);
    append(bytes, modelRevision, 4);
    const std::string scenario = toJson(state.scenario);
    append(bytes, scenario.size(), 8);
    bytes += scenario;
    append(bytes, state.tick, 8);
    append(bytes, state.nextId, 4);
    appendWaves(bytes, state);
    for (const std::int32_t count : state.takenBySpecies) {
        append(bytes, static_cast<std::uint32_t>(count), 4);
    }
    if (state.player) {
        bytes += playerBytes(*state.player, state.trail);
    }
    const std::string plans = writePlans(state.plans);
    append(bytes, plans.size(), 8);
    bytes += plans;
    appendVector(bytes, glm::vec2(mark.radius, mark.drift));
    append(bytes, state.agents.size(), 4);
    bytes.reserve(bytes.size() + state.agents.size() * bytesPerAgent(state.agents) + checksumBytes);
    state.agents.forEachStateColumn([&](std::size_t column) {
        bytes.append(reinterpret_cast<const char*>(state.agents.bytes(column)), state.agents.size() * 4);
    });
    for (const std::uint32_t slot : mark.slots) {
        append(bytes, slot, 4);
    }
    append(bytes, checksumOf(bytes), checksumBytes);
    return bytes;
}

bool isSnapshot(std::string_view bytes) {
    return bytes.starts_with(magic);
}

WorldState readSnapshot(std::string_view bytes, SortMark& mark) {
    if (!isSnapshot(bytes)) {
        throw InputError("this is not a saved state");
    }
    ByteReader reader(bytes.substr(magic.size()));
    if (const std::uint32_t revision = reader.word(); revision != modelRevision) {
        throw InputError("the saved state comes from model revision " + std::to_string(revision) +
                         ", and this is revision " + std::to_string(modelRevision));
    }
    const std::size_t checked = bytes.size() - checksumBytes;
    if (ByteReader(bytes.substr(checked)).number(checksumBytes) != checksumOf(bytes.substr(0, checked))) {
        refuseAsDamaged();
    }

    WorldState state;
    Warnings ignored;
    state.scenario = withErrorPrefix("the saved state's scenario: ", [&] {
        return scenarioFromJson(reader.take(reader.number(8)), ignored);
    });
    state.tick = reader.number(8);
    state.nextId = reader.word();
    readWaves(reader, state);
    for (std::size_t species = 0; species < state.scenario.species.size(); ++species) {
        state.takenBySpecies.push_back(static_cast<std::int32_t>(reader.word()));
    }
    if (state.scenario.player) {
        readPlayer(reader, state);
    }
    state.agents.setForSwimmers(hasSwimmers(state.scenario.species));
    state.plans =
        readPlans(reader.take(reader.number(8)), state.scenario.species.size(), farthestIn(state.scenario));
    mark.radius = reader.real();
    mark.drift = reader.real();
    const std::size_t count = reader.word();
    if (count > limits::agents || reader.left() != count * bytesPerAgent(state.agents) + checksumBytes) {
        refuseAsDamaged();
    }
    state.agents.resize(count);
    state.agents.forEachStateColumn([&](std::size_t column) {
        for (std::size_t row = 0; row < count; ++row) {
            state.agents.setBits(column, row, reader.word());
        }
    });
    mark.slots.resize(count);
    std::generate(mark.slots.begin(), mark.slots.end(), [&] { return reader.word(); });
    checkAgents(state);
    return state;
}

std::uint64_t hashOf(const WorldState& state) {
    std::uint64_t sum = scramble(scramble(state.tick) ^ state.nextId);
    for (std::size_t row = 0; row < state.agents.size(); ++row) {
        std::uint64_t agent = 0;
        state.agents.forEachStateColumn([&](std::size_t column) {
            const std::uint32_t bits = state.agents.bits(column, row);
            // What a scene has no use for leaves no mark, so that new features need not move its hash.
            if (column != AgentTable::flagsColumn || bits != 0) {
                agent = scramble(agent ^ bits);
            }
        });
        sum += agent;
    }
    // Shots are counted with the player.
    if (!state.firedWaves.empty() || !state.clearedAt.empty()) {
        std::string waves;
        appendWaves(waves, state);
        sum += checksumOf(waves);
    }
    if (state.player) {
        sum += checksumOf(playerBytes(*state.player, state.trail));
    }
    return withPlans(sum, state.plans);
}

std::uint64_t hashOfPlaces(const AgentTable& agents) {
    const auto joined = [](float high, float low) {
        return std::uint64_t{bitCast<std::uint32_t>(high)} << 32U | bitCast<std::uint32_t>(low);
    };
    std::uint64_t sum = 0;
    for (std::size_t i = 0; i < agents.size(); ++i) {
        sum += scramble(scramble(joined(agents.x[i], agents.y[i])) ^ joined(agents.z[i], 0) ^ agents.id[i]);
    }
    return sum;
}

} // namespace throng
