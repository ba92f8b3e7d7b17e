#include "lab/recording/rounded_frame.h"

#include "lab/recording/compression.h"
#include "lab/recording/database.h"
#include "model/limits.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace throng {
namespace {

using Row = RoundedFrame::Row;

constexpr std::size_t columns = std::tuple_size_v<Row>;
constexpr double headingSteps = 50;      // in a unit, which gives about a degree
constexpr std::size_t longestNumber = 5; // bytes, for 32 bits

// In the order of their bits. The bit after them says that the agent was steered in the last tick.
constexpr std::array flags{&Agent::everSteered, &Agent::stuck, &Agent::lunging, &Agent::reachedPlayer,
                           &Agent::frozen};

void putVector(std::int32_t* into, glm::vec3 vector, double steps) {
    constexpr double farthest = 2e9;
    for (int axis = 0; axis < 3; ++axis) {
        const double scaled = std::min(farthest, std::max(-farthest, vector[axis] * steps));
        into[axis] = static_cast<std::int32_t>(scaled + std::copysign(0.5, scaled));
    }
}

glm::vec3 vectorAt(const std::int32_t* from, double step) {
    return glm::dvec3(from[0], from[1], from[2]) * step;
}

glm::vec3 headingOf(glm::vec3 steps) {
    return steps == glm::vec3(0) ? glm::vec3(1, 0, 0) : glm::normalize(steps);
}

std::uint32_t idOf(const Row& row) {
    return static_cast<std::uint32_t>(row[0]);
}

// Ids are usually dense, and a table of them is ten times as fast as a sort.
std::vector<std::uint32_t> orderById(const std::vector<Agent>& agents) {
    constexpr std::uint32_t nobody = ~0U;
    std::size_t ids = 0;
    for (const Agent& agent : agents) {
        ids = std::max(ids, std::size_t{agent.id} + 1);
    }
    const bool dense = ids <= 8 * agents.size();
    std::vector<std::uint32_t> order(dense ? ids : agents.size(), nobody);
    for (std::uint32_t index = 0; index < agents.size(); ++index) {
        order[dense ? agents[index].id : index] = index;
    }
    if (dense) {
        std::erase(order, nobody);
    } else {
        std::sort(order.begin(), order.end(),
                  [&](std::uint32_t a, std::uint32_t b) { return agents[a].id < agents[b].id; });
    }
    return order;
}

// For each row, the same agent's in the previous frame, or zeros.
std::vector<const Row*> earlierRows(const std::vector<Row>& rows, const RoundedFrame* previous) {
    static constexpr Row zeros{};
    std::vector<const Row*> earlier(rows.size(), &zeros);
    for (std::size_t row = 0, old = 0; previous != nullptr && row < rows.size(); ++row) {
        while (old < previous->rows.size() && idOf(previous->rows[old]) < idOf(rows[row])) {
            ++old;
        }
        if (old < previous->rows.size() && idOf(previous->rows[old]) == idOf(rows[row])) {
            earlier[row] = &previous->rows[old];
        }
    }
    return earlier;
}

char* putNumber(char* into, std::uint64_t number) {
    for (; number >= 0x80; number >>= 7U) {
        *into++ = static_cast<char>(number | 0x80U);
    }
    *into++ = static_cast<char>(number);
    return into;
}

// Changes wrap round in 32 bits, and are numbered 0, -1, 1, -2…
char* putChange(char* into, std::int32_t from, std::int32_t to) {
    const std::uint32_t change = static_cast<std::uint32_t>(to) - static_cast<std::uint32_t>(from);
    return putNumber(into, (change << 1U) ^ (0U - (change >> 31U)));
}

class NumberReader {
public:
    NumberReader(std::string_view bytes, const std::string& what) : rest_(bytes), what_(what) {}

    std::size_t left() const { return rest_.size(); }

    void require(bool sound) const {
        if (!sound) {
            refuseRecordingAsDamaged(what_ + " is ill-formed");
        }
    }

    std::uint64_t number() {
        std::uint64_t value = 0;
        for (unsigned shift = 0;; shift += 7) {
            require(!rest_.empty() && shift < 64);
            const auto byte = static_cast<unsigned char>(rest_.front());
            rest_.remove_prefix(1);
            value |= std::uint64_t{byte & 0x7FU} << shift;
            if (byte < 0x80) {
                return value;
            }
        }
    }

    std::int32_t changed(std::int32_t from) {
        const auto code = static_cast<std::uint32_t>(number());
        return static_cast<std::int32_t>(static_cast<std::uint32_t>(from) +
                                         ((code >> 1U) ^ (0U - (code & 1U))));
    }

private:
    std::string_view rest_;
    const std::string& what_;
};

} // namespace

StoredFrame copyOfFrame(const World& world) {
    StoredFrame frame{.tick = world.tick(), .player = world.player(), .waves = world.waves()};
    const std::size_t count = world.agentCount();
    frame.agents.reserve(count);
    for (std::size_t index = 0; index < count; ++index) {
        frame.agents.push_back(world.agent(index));
    }
    return frame;
}

RoundedFrame roundFrame(const StoredFrame& frame, double precision) {
    const double steps = 1 / precision;
    RoundedFrame rounded{.tick = frame.tick};
    RoundedFrame::Extras& extras = rounded.extras;
    extras[0] = static_cast<std::int32_t>(frame.waves.begun);
    extras[1] = static_cast<std::int32_t>(frame.waves.total);
    if (const auto& player = frame.player) {
        extras[2] = 1;
        putVector(&extras[3], player->position, steps);
        putVector(&extras[6], player->velocity, steps);
        putVector(&extras[9], glm::vec3(player->heading, 0), headingSteps);
        extras[11] = player->driven ? 1 : 0;
        extras[12] = static_cast<std::int32_t>(player->reached);
        extras[13] = static_cast<std::int32_t>(player->shot);
    }
    rounded.rows.reserve(frame.agents.size());
    for (const std::uint32_t index : orderById(frame.agents)) {
        const Agent& agent = frame.agents[index];
        Row& row = rounded.rows.emplace_back();
        row[0] = static_cast<std::int32_t>(agent.id);
        row[1] = static_cast<std::int32_t>(agent.species);
        row[2] = agent.ticksSinceSteered == 0 ? 1 << flags.size() : 0;
        for (std::size_t bit = 0; bit < flags.size(); ++bit) {
            row[2] |= static_cast<int>(agent.*flags[bit]) << bit;
        }
        putVector(&row[3], agent.position, steps);
        putVector(&row[6], agent.velocity, steps);
        putVector(&row[9], agent.heading, headingSteps);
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
    restored.agents.reserve(frame.rows.size());
    for (const Row& row : frame.rows) {
        Agent agent{.id = idOf(row),
                    .species = static_cast<std::uint32_t>(row[1]),
                    .position = vectorAt(&row[3], precision),
                    .velocity = vectorAt(&row[6], precision),
                    .heading = headingOf(vectorAt(&row[9], 1)),
                    .ticksSinceSteered = (row[2] >> flags.size() & 1) != 0 ? 0U : 1U};
        for (std::size_t bit = 0; bit < flags.size(); ++bit) {
            agent.*flags[bit] = (row[2] >> bit & 1) != 0;
        }
        restored.agents.push_back(agent);
    }
    return restored;
}

std::string packFrame(const RoundedFrame& frame, const RoundedFrame* previous) {
    const std::vector<Row>& rows = frame.rows;
    constexpr std::size_t headRoom = 128;
    const auto bytes =
        std::make_unique_for_overwrite<char[]>(headRoom + rows.size() * columns * longestNumber);
    std::vector<std::string_view> parts;
    char* start = bytes.get();
    char* end = putNumber(start, frame.tick);
    end = putNumber(end, previous != nullptr ? frame.tick - previous->tick : 0);
    end = putNumber(end, rows.size());
    for (const std::int32_t extra : frame.extras) {
        end = putChange(end, 0, extra);
    }
    const std::vector<const Row*> earlier = earlierRows(rows, previous);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        end = putChange(end, row == 0 ? 0 : rows[row - 1][0], rows[row][0]);
    }
    for (std::size_t column = 1; column < columns; ++column) {
        // Code tables of its own do not pay for a short column.
        if (end - start > 200) {
            parts.emplace_back(start, end);
            start = end;
        }
        for (std::size_t row = 0; row < rows.size(); ++row) {
            end = putChange(end, (*earlier[row])[column], rows[row][column]);
        }
    }
    parts.emplace_back(start, end);
    return compress(parts);
}

RoundedFrame unpackFrame(std::string_view packed, std::uint64_t tick, const RoundedFrame* previous) {
    const std::string what = "the frame of tick " + std::to_string(tick);
    const std::string bytes = decompress(packed, what);
    NumberReader reader(bytes, what);
    reader.require(reader.number() == tick);
    reader.require(reader.number() == (previous != nullptr ? tick - previous->tick : 0));
    const std::uint64_t count = reader.number();
    reader.require(count <= limits::agents && count * columns <= reader.left());

    RoundedFrame frame{.tick = tick, .rows = std::vector<Row>(count)};
    for (std::int32_t& extra : frame.extras) {
        extra = reader.changed(0);
    }
    std::vector<Row>& rows = frame.rows;
    for (std::size_t row = 0; row < count; ++row) {
        rows[row][0] = reader.changed(row == 0 ? 0 : rows[row - 1][0]);
        reader.require(row == 0 || idOf(rows[row]) > idOf(rows[row - 1]));
    }
    const std::vector<const Row*> earlier = earlierRows(rows, previous);
    for (std::size_t column = 1; column < columns; ++column) {
        for (std::size_t row = 0; row < count; ++row) {
            rows[row][column] = reader.changed((*earlier[row])[column]);
        }
    }
    reader.require(reader.left() == 0);
    return frame;
}

} // namespace throng
