#include "sim/fingerprint.h"

#include "sim/bit_cast.h"
#include "sim/random.h"
#include "sim/task_runner.h"
#include "sim/world_state.h"

#include <bit>
#include <cstring>
#include <tuple>

namespace throng {
namespace {

class Mixer {
public:
    template <class... Values>
    void add(const Values&... values) {
        (addOne(values), ...);
    }

    std::uint64_t sum() const { return sum_; }

private:
    template <class Value>
    void addOne(const Value& value) {
        if constexpr (std::is_same_v<Value, float>) {
            addOne(bitCast<std::uint32_t>(value));
        } else if constexpr (std::is_scalar_v<Value>) {
            sum_ = scramble(sum_ ^ static_cast<std::uint64_t>(value));
        } else {
            for (int axis = 0; axis < Value::length(); ++axis) {
                addOne(value[axis]);
            }
        }
    }

    std::uint64_t sum_ = 0;
};

using Chains = std::array<std::uint64_t, 4>;
constexpr std::size_t rowsPerRound = 8;

// Each link is a bijection, so one changed value always changes its chain.
inline Chains afterRound(const Chains& chains, const std::byte* rows) {
    const auto link = [&](std::size_t chain) {
        static_assert(std::endian::native == std::endian::little);
        std::uint64_t twoWords = 0;
        std::memcpy(&twoWords, rows + chain * sizeof twoWords, sizeof twoWords);
        return std::rotl((chains[chain] ^ twoWords) * 0x9E3779B97F4A7C15U, 29);
    };
    return {link(0), link(1), link(2), link(3)};
}

// Two columns of four chains, side by side, hide the latency of multiplying. The rows after the last whole
// round are left out.
std::pair<Chains, Chains> chainsOf(const std::byte* one, const std::byte* other, std::size_t rows) {
    Chains ofOne{1, 2, 3, 4};
    Chains ofOther = ofOne;
    for (std::size_t row = 0; row + rowsPerRound <= rows; row += rowsPerRound) {
        ofOne = afterRound(ofOne, one + row * sizeof(std::uint32_t));
        ofOther = afterRound(ofOther, other + row * sizeof(std::uint32_t));
    }
    return {ofOne, ofOther};
}

void addAgents(Mixer& mixer, const AgentTable& agents, TaskRunner* tasks) {
    constexpr std::size_t mostColumns = AgentTable::commonColumns + AgentTable::swimmersColumns;
    constexpr std::size_t wordsPerTask = 32'768;
    const std::size_t rows = agents.size();
    std::array<std::size_t, mostColumns> columns{};
    std::size_t count = 0;
    agents.forEachStateColumn([&](std::size_t column) { columns[count++] = column; });

    std::array<Chains, mostColumns> chains{};
    forEachChunk(tasks, (count + 1) / 2, 1 + wordsPerTask / (2 * rows + 1),
                 [&](std::size_t begin, std::size_t end, std::size_t /*worker*/) {
                     for (std::size_t pair = begin; pair < end; ++pair) {
                         const std::size_t one = columns[2 * pair];
                         const std::size_t other = columns[std::min(2 * pair + 1, count - 1)];
                         std::tie(chains[one], chains[other]) =
                             chainsOf(agents.bytes(one), agents.bytes(other), rows);
                     }
                 });
    agents.forEachStateColumn([&](std::size_t column) {
        for (const std::uint64_t chain : chains[column]) {
            mixer.add(chain);
        }
        for (std::size_t row = rows - rows % rowsPerRound; row < rows; ++row) {
            mixer.add(agents.bits(column, row));
        }
    });
}

void addPlayer(Mixer& mixer, const Avatar& player, const Trail& trail) {
    mixer.add(player.position, player.velocity, player.heading, player.remainder, player.drive,
              player.sinceScent, player.driven, player.nextPoint, player.reached, player.shot);
    for (const Scent& scent : trail.scents()) {
        mixer.add(scent.position, scent.direction, scent.tick);
    }
}

void addPlans(Mixer& mixer, const Plans& plans) {
    for (const Plan& plan : plans.shared) {
        mixer.add(plan.roadmap.places.size(), plan.roadmap.links.size(), plan.search.number, plan.search.pass,
                  plan.search.frontier.size(), plan.overdraft, plan.surveyWork, plan.otherWork);
    }
    for (const Courses& courses : plans.courses) {
        for (const Course& course : courses) {
            mixer.add(course.leader, course.kind, course.count, course.next, course.servedIn);
        }
    }
}

} // namespace

std::uint64_t fingerprintOf(const WorldState& state, TaskRunner* tasks) {
    Mixer mixer;
    mixer.add(state.tick, state.nextId, state.agents.size());
    addAgents(mixer, state.agents, tasks);
    for (const auto& [id, wave] : state.firedWaves) {
        mixer.add(id, wave.placed, wave.firstId, wave.tick);
    }
    for (const auto& [id, tick] : state.clearedAt) {
        mixer.add(id, tick);
    }
    if (state.player) {
        addPlayer(mixer, *state.player, state.trail);
    }
    addPlans(mixer, state.plans);
    return mixer.sum();
}

} // namespace throng
