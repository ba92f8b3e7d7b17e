#include "lab/recording/rounded_frame.h"

#include "sim/stuck.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace throng {
namespace {

using Values = RoundedFrame::Values;

constexpr double headingSteps = 50; // in a unit, which gives about a degree

constexpr std::size_t speciesColumn = 0;
constexpr std::size_t flagsColumn = 1;
constexpr std::size_t positionColumns = 2;
constexpr std::size_t velocityColumns = 5;
constexpr std::size_t headingColumns = 8;

constexpr int everSteeredBit = 1;
constexpr int stuckBit = 2;
constexpr int lungingBit = 4;
constexpr int reachedPlayerBit = 8;
constexpr int frozenBit = 16;
constexpr int justSteeredBit = 32;

template <class Value>
std::vector<Value> copyOf(const Column<Value>& column, const AgentTable& agents) {
    return {column.data(), column.data() + agents.size()};
}

std::int32_t stepsIn(float value, double steps) {
    constexpr double farthest = 2e9;
    const double scaled = value * steps;
    return static_cast<std::int32_t>(std::copysign(std::min(farthest, std::abs(scaled) + 0.5), scaled));
}

void putVector(std::int32_t* into, glm::vec3 vector, double steps) {
    for (int axis = 0; axis < 3; ++axis) {
        into[axis] = stepsIn(vector[axis], steps);
    }
}

glm::vec3 vectorAt(const std::int32_t* from, double step) {
    return glm::dvec3(from[0], from[1], from[2]) * step;
}

glm::vec3 headingOf(glm::vec3 steps) {
    return steps == glm::vec3(0) ? glm::vec3(1, 0, 0) : glm::normalize(steps);
}

// The agents' indices, by rising id. Ids are usually dense, and a table of them is ten times as fast as a
// sort.
std::vector<std::uint32_t> orderOf(const std::vector<std::uint32_t>& ids) {
    constexpr std::uint32_t nobody = ~0U;
    const std::size_t span = ids.empty() ? 0 : std::size_t{*std::max_element(ids.begin(), ids.end())} + 1;
    const bool dense = span <= 8 * ids.size();
    std::vector<std::uint32_t> order(dense ? span : ids.size(), nobody);
    for (std::uint32_t index = 0; index < ids.size(); ++index) {
        order[dense ? ids[index] : index] = index;
    }
    if (dense) {
        std::erase(order, nobody);
    } else {
        std::sort(order.begin(), order.end(),
                  [&](std::uint32_t a, std::uint32_t b) { return ids[a] < ids[b]; });
    }
    return order;
}

// Makes a frame's columns. It first takes the values in the copy's own order, since that comes from another
// core's cache and must be prefetched, and in blocks of a fixed length, which compilers vectorise.
class ColumnMaker {
public:
    explicit ColumnMaker(const std::vector<std::uint32_t>& ids) : order_(orderOf(ids)), taken_(ids.size()) {}

    template <class ValueAt>
    Values operator()(const ValueAt& valueAt) {
        constexpr std::size_t block = 16;
        const std::size_t count = taken_.size();
        std::size_t index = 0;
        for (; index + block <= count; index += block) {
            std::array<std::int32_t, block> values{};
            for (std::size_t lane = 0; lane < block; ++lane) {
                values[lane] = static_cast<std::int32_t>(valueAt(index + lane));
            }
            std::memcpy(&taken_[index], values.data(), sizeof values);
        }
        for (; index < count; ++index) {
            taken_[index] = static_cast<std::int32_t>(valueAt(index));
        }
        Values column = taken_;
        // On flat ground, a third of the columns hold one value throughout.
        if (count > 0 && !std::equal(taken_.begin() + 1, taken_.end(), taken_.begin())) {
            std::transform(order_.begin(), order_.end(), column.begin(),
                           [this](std::uint32_t from) { return taken_[from]; });
        }
        return column;
    }

private:
    std::vector<std::uint32_t> order_;
    Values taken_;
};

int flagsOf(const FrameCopy& frame, std::size_t index) {
    const std::uint32_t steeredAt = frame.steeredAt[index];
    const std::uint32_t flags = frame.flags[index];
    const auto bitIf = [](bool holds, int bit) { return static_cast<int>(holds) * bit; };
    return bitIf((steeredAt & neverSteered) == 0, everSteeredBit) |
           bitIf(isStuck(frame.anchoredAt[index], frame.tick, frame.tickRate), stuckBit) |
           bitIf((flags & lungingFlag) != 0, lungingBit) |
           bitIf((flags & reachedPlayerFlag) != 0, reachedPlayerBit) |
           bitIf((flags & frozenFlag) != 0, frozenBit) |
           bitIf(ticksSince(steeredAt, frame.tick) == 0, justSteeredBit);
}

RoundedFrame::Extras extrasOf(const FrameCopy& frame, double steps) {
    RoundedFrame::Extras extras{static_cast<std::int32_t>(frame.waves.begun),
                                static_cast<std::int32_t>(frame.waves.total)};
    if (const auto& player = frame.player) {
        extras[2] = 1;
        putVector(&extras[3], player->position, steps);
        putVector(&extras[6], player->velocity, steps);
        extras[9] = stepsIn(player->heading.x, headingSteps);
        extras[10] = stepsIn(player->heading.y, headingSteps);
        extras[11] = player->driven ? 1 : 0;
        extras[12] = static_cast<std::int32_t>(player->reached);
        extras[13] = static_cast<std::int32_t>(player->shot);
    }
    return extras;
}

} // namespace

FrameCopy::FrameCopy(const World& world)
    : tick(world.tick()), tickRate(world.scenario().settings.tickRate), player(world.player()),
      waves(world.waves()) {
    const AgentTable& agents = world.agentTable();
    ids = copyOf(agents.id, agents);
    species = copyOf(agents.species, agents);
    steeredAt = copyOf(agents.steeredAt, agents);
    anchoredAt = copyOf(agents.anchoredAt, agents);
    flags = copyOf(agents.flags, agents);
    const std::array sources{agents.x,  agents.y,        agents.z,        agents.vx,      agents.vy,
                             agents.vz, agents.headingX, agents.headingY, agents.headingZ};
    for (std::size_t column = 0; column < sources.size(); ++column) {
        vectors[column] = copyOf(sources[column], agents);
    }
}

std::size_t FrameCopy::bytes() const {
    return ids.size() * (5 * sizeof(std::uint32_t) + vectors.size() * sizeof(float));
}

RoundedFrame roundFrame(const FrameCopy& frame, double precision) {
    ColumnMaker columnOf(frame.ids);
    RoundedFrame rounded{.tick = frame.tick, .extras = extrasOf(frame, 1 / precision)};
    rounded.ids = columnOf([&](std::size_t index) { return frame.ids[index]; });
    rounded.columns[speciesColumn] = columnOf([&](std::size_t index) { return frame.species[index]; });
    rounded.columns[flagsColumn] = columnOf([&](std::size_t index) { return flagsOf(frame, index); });
    for (std::size_t column = positionColumns; column < rounded.columns.size(); ++column) {
        const float* const values = frame.vectors[column - positionColumns].data();
        const double steps = column < headingColumns ? 1 / precision : headingSteps;
        rounded.columns[column] = columnOf([=](std::size_t index) { return stepsIn(values[index], steps); });
    }
    return rounded;
}

StoredFrame restoreFrame(const RoundedFrame& frame, double precision) {
    const RoundedFrame::Extras& extras = frame.extras;
    const auto countAt = [&](std::size_t place) { return static_cast<std::uint32_t>(extras[place]); };
    StoredFrame restored{.tick = frame.tick, .waves = {countAt(0), countAt(1)}};
    if (extras[2] != 0) {
        restored.player = PlayerState{.position = vectorAt(&extras[3], precision),
                                      .velocity = vectorAt(&extras[6], precision),
                                      .heading = headingOf({extras[9], extras[10], 0}),
                                      .driven = extras[11] != 0,
                                      .reached = countAt(12),
                                      .shot = countAt(13)};
    }
    const auto& columns = frame.columns;
    restored.agents.reserve(frame.ids.size());
    for (std::size_t row = 0; row < frame.ids.size(); ++row) {
        const auto stepsFrom = [&](std::size_t first) {
            return glm::dvec3(columns[first][row], columns[first + 1][row], columns[first + 2][row]);
        };
        const auto has = [&](int bit) { return (columns[flagsColumn][row] & bit) != 0; };
        restored.agents.push_back({.id = static_cast<std::uint32_t>(frame.ids[row]),
                                   .species = static_cast<std::uint32_t>(columns[speciesColumn][row]),
                                   .position = stepsFrom(positionColumns) * precision,
                                   .velocity = stepsFrom(velocityColumns) * precision,
                                   .heading = headingOf(stepsFrom(headingColumns)),
                                   .ticksSinceSteered = has(justSteeredBit) ? 0U : 1U,
                                   .everSteered = has(everSteeredBit),
                                   .stuck = has(stuckBit),
                                   .lunging = has(lungingBit),
                                   .reachedPlayer = has(reachedPlayerBit),
                                   .frozen = has(frozenBit)});
    }
    return restored;
}

} // namespace throng
