#include "sim/snapshot.h"

#include "model/limits.h"
#include "model/scenario_json.h"
#include "model/wording.h"
#include "sim/random.h"
#include "sim/world.h"

#include <cmath>
#include <cstring>

namespace throng {
namespace {

constexpr std::string_view magic = "throng-state";
constexpr std::size_t checksumBytes = 8;

[[noreturn]] void refuseAsDamaged() {
    throw InputError("the saved state is cut off or damaged");
}

void append(std::string& bytes, std::uint64_t value, std::size_t width) {
    for (std::size_t i = 0; i < width; ++i) {
        bytes += static_cast<char>(value >> (8 * i));
    }
}

class Reader {
public:
    explicit Reader(std::string_view bytes) : rest_(bytes) {}

    std::size_t left() const { return rest_.size(); }

    std::string_view take(std::uint64_t size) {
        if (size > rest_.size()) {
            refuseAsDamaged();
        }
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(size);
        return taken;
    }

    std::uint64_t number(std::size_t width) {
        const std::string_view bytes = take(width);
        std::uint64_t value = 0;
        for (std::size_t i = 0; i < width; ++i) {
            value |= std::uint64_t{static_cast<unsigned char>(bytes[i])} << (8 * i);
        }
        return value;
    }

    std::uint32_t word() { return static_cast<std::uint32_t>(number(4)); }

private:
    std::string_view rest_;
};

std::uint64_t checksumOf(std::string_view bytes) {
    std::uint64_t sum = bytes.size();
    for (Reader reader(bytes); reader.left() > 0;) {
        sum = scramble(sum ^ reader.number(std::min<std::size_t>(8, reader.left())));
    }
    return sum;
}

// The checksum catches accidents. This keeps even a forged state from indexing out of bounds.
void checkAgents(const WorldState& state) {
    const AgentTable& agents = state.agents;
    for (std::size_t i = 0; i < agents.size(); ++i) {
        bool sound = agents.species[i] < state.scenario.species.size() && agents.id[i] < state.nextId &&
                     ticksSince(agents.steeredAt[i], state.tick) <= limits::agents;
        for (std::size_t column = AgentTable::wholeColumns; column < AgentTable::stateColumns; ++column) {
            float value = 0;
            std::memcpy(&value, agents.bytes(column) + i * sizeof value, sizeof value);
            sound = sound && std::abs(value) < 1e12F;
        }
        if (!sound) {
            refuseAsDamaged();
        }
    }
}

} // namespace

std::string writeSnapshot(const WorldState& state) {
    std::string bytes(magic);
    append(bytes, modelRevision, 4);
    const std::string scenario = toJson(state.scenario);
    append(bytes, scenario.size(), 8);
    bytes += scenario;
    append(bytes, state.tick, 8);
    append(bytes, state.nextId, 4);
    append(bytes, state.firedWaves.size(), 4);
    for (const auto& [id, wave] : state.firedWaves) {
        append(bytes, id, 4);
        append(bytes, wave.species, 4);
        append(bytes, wave.placed, 4);
    }
    append(bytes, state.agents.size(), 4);
    bytes.reserve(bytes.size() + state.agents.size() * AgentTable::stateColumns * 4 + checksumBytes);
    for (std::size_t column = 0; column < AgentTable::stateColumns; ++column) {
        for (std::size_t row = 0; row < state.agents.size(); ++row) {
            append(bytes, state.agents.bits(column, row), 4);
        }
    }
    append(bytes, checksumOf(bytes), checksumBytes);
    return bytes;
}

WorldState readSnapshot(std::string_view bytes) {
    if (!bytes.starts_with(magic)) {
        throw InputError("this is not a saved state");
    }
    Reader reader(bytes.substr(magic.size()));
    if (const std::uint32_t revision = reader.word(); revision != modelRevision) {
        throw InputError("the saved state comes from model revision " + std::to_string(revision) +
                         ", and this is revision " + std::to_string(modelRevision));
    }
    const std::size_t checked = bytes.size() - checksumBytes;
    if (Reader(bytes.substr(checked)).number(checksumBytes) != checksumOf(bytes.substr(0, checked))) {
        refuseAsDamaged();
    }

    WorldState state;
    Warnings ignored;
    state.scenario = withErrorPrefix("the saved state's scenario: ", [&] {
        return scenarioFromJson(reader.take(reader.number(8)), ignored);
    });
    state.tick = reader.number(8);
    state.nextId = reader.word();
    for (std::uint32_t waves = reader.word(); waves > 0; --waves) {
        const std::uint32_t id = reader.word();
        state.firedWaves[id] = {reader.word(), reader.word()};
    }
    const std::size_t count = reader.word();
    if (count > limits::agents || reader.left() != count * AgentTable::stateColumns * 4 + checksumBytes) {
        refuseAsDamaged();
    }
    state.agents.resize(count);
    for (std::size_t column = 0; column < AgentTable::stateColumns; ++column) {
        for (std::size_t row = 0; row < count; ++row) {
            state.agents.setBits(column, row, reader.word());
        }
    }
    checkAgents(state);
    return state;
}

std::uint64_t hashOf(const WorldState& state) {
    std::uint64_t sum = scramble(scramble(state.tick) ^ state.nextId);
    for (std::size_t row = 0; row < state.agents.size(); ++row) {
        std::uint64_t agent = 0;
        for (std::size_t column = 0; column < AgentTable::stateColumns; ++column) {
            agent = scramble(agent ^ state.agents.bits(column, row));
        }
        sum += agent;
    }
    return sum;
}

} // namespace throng
