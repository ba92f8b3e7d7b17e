#include "sim/fingerprint.h"

#include "sim/bit_cast.h"
#include "sim/random.h"
#include "sim/world_state.h"

#include <bit>
#include <cstring>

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

// Four chains side by side hide the latency of multiplying. Each link is a bijection, so one changed value
// always changes its chain.
void addColumn(Mixer& mixer, const std::byte* column, std::size_t rows) {
    const auto wordAt = [column](std::size_t row) {
        std::uint32_t word = 0;
        std::memcpy(&word, column + row * sizeof word, sizeof word);
        return std::uint64_t{word};
    };
    const auto link = [&](std::uint64_t chain, std::size_t row) {
        return std::rotl((chain ^ (wordAt(row) | wordAt(row + 1) << 32U)) * 0x9E3779B97F4A7C15U, 29);
    };
    std::array<std::uint64_t, 4> chains{1, 2, 3, 4};
    std::size_t row = 0;
    for (; row + 8 <= rows; row += 8) {
        chains = {link(chains[0], row), link(chains[1], row + 2), link(chains[2], row + 4),
                  link(chains[3], row + 6)};
    }
    mixer.add(chains[0], chains[1], chains[2], chains[3]);
    for (; row < rows; ++row) {
        mixer.add(wordAt(row));
    }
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

std::uint64_t fingerprintOf(const WorldState& state) {
    Mixer mixer;
    mixer.add(state.tick, state.nextId, state.agents.size());
    state.agents.forEachStateColumn(
        [&](std::size_t column) { addColumn(mixer, state.agents.bytes(column), state.agents.size()); });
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
