#include "lab/recording/packed_frame.h"

#include "lab/recording/compression.h"
#include "lab/recording/database.h"
#include "model/limits.h"

#include <algorithm>
#include <cstring>

namespace throng {
namespace {

using Values = RoundedFrame::Values;

constexpr std::size_t numbersPerAgent = 1 + std::tuple_size_v<decltype(RoundedFrame::columns)>;
constexpr std::size_t longestNumber = 5; // bytes, for 32 bits

bool comesBefore(std::int32_t id, std::int32_t other) {
    return static_cast<std::uint32_t>(id) < static_cast<std::uint32_t>(other);
}

// What the changes of a frame with these ids count from: the same agent's values in the previous frame, or 0.
class Bases {
public:
    Bases(const Values& ids, const RoundedFrame* previous)
        : previous_(previous), hasSameIds_(previous != nullptr && previous->ids == ids),
          values_(hasSameIds_ ? 0 : ids.size()) {
        for (std::size_t row = 0, old = 0; previous != nullptr && row < values_.size(); ++row) {
            while (old < previous->ids.size() && comesBefore(previous->ids[old], ids[row])) {
                ++old;
            }
            if (old < previous->ids.size() && previous->ids[old] == ids[row]) {
                rowsAndOld_.emplace_back(row, old);
            }
        }
    }

    // Valid until the next call.
    const std::int32_t* of(std::size_t column) {
        for (const auto& [row, old] : rowsAndOld_) {
            values_[row] = previous_->columns[column][old];
        }
        return hasSameIds_ ? previous_->columns[column].data() : values_.data();
    }

private:
    const RoundedFrame* previous_;
    bool hasSameIds_;
    Values values_;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> rowsAndOld_;
};

char* putNumber(char* into, std::uint64_t number) {
    for (; number >= 0x80; number >>= 7U) {
        *into++ = static_cast<char>(number | 0x80U);
    }
    *into++ = static_cast<char>(number);
    return into;
}

// Changes wrap round in 32 bits, and are numbered 0, -1, 1, -2…
std::uint32_t codeOfChange(std::int32_t from, std::int32_t to) {
    const std::uint32_t change = static_cast<std::uint32_t>(to) - static_cast<std::uint32_t>(from);
    return (change << 1U) ^ (0U - (change >> 31U));
}

// Nearly all changes take one byte, and compilers do a block of such in a few vector instructions.
char* putChanges(char* into, const std::int32_t* from, const std::int32_t* to, std::size_t count) {
    constexpr std::size_t block = 16;
    for (std::size_t first = 0; first < count; first += block) {
        if (first + block <= count) {
            std::array<char, block> bytes{};
            std::uint32_t allBits = 0;
            for (std::size_t lane = 0; lane < block; ++lane) {
                const std::uint32_t code = codeOfChange(from[first + lane], to[first + lane]);
                bytes[lane] = static_cast<char>(code);
                allBits |= code;
            }
            if (allBits < 0x80) {
                std::memcpy(into, bytes.data(), block);
                into += block;
                continue;
            }
        }
        for (std::size_t row = first; row < std::min(first + block, count); ++row) {
            into = putNumber(into, codeOfChange(from[row], to[row]));
        }
    }
    return into;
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

std::string packFrame(const RoundedFrame& frame, const RoundedFrame* previous) {
    const Values& ids = frame.ids;
    constexpr std::size_t headRoom = 128;
    const auto bytes =
        std::make_unique_for_overwrite<char[]>(headRoom + ids.size() * numbersPerAgent * longestNumber);
    std::vector<std::string_view> parts;
    char* start = bytes.get();
    char* end = putNumber(start, frame.tick);
    end = putNumber(end, previous != nullptr ? frame.tick - previous->tick : 0);
    end = putNumber(end, ids.size());
    for (const std::int32_t extra : frame.extras) {
        end = putNumber(end, codeOfChange(0, extra));
    }
    if (!ids.empty()) {
        end = putNumber(end, codeOfChange(0, ids[0]));
        end = putChanges(end, ids.data(), ids.data() + 1, ids.size() - 1);
    }
    Bases bases(ids, previous);
    for (std::size_t column = 0; column < frame.columns.size(); ++column) {
        // Code tables of its own do not pay for a short column.
        if (end - start > 200) {
            parts.emplace_back(start, end);
            start = end;
        }
        end = putChanges(end, bases.of(column), frame.columns[column].data(), ids.size());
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
    reader.require(count <= limits::agents && count * numbersPerAgent <= reader.left());

    RoundedFrame frame{.tick = tick, .ids = Values(count)};
    for (std::int32_t& extra : frame.extras) {
        extra = reader.changed(0);
    }
    Values& ids = frame.ids;
    for (std::size_t row = 0; row < count; ++row) {
        ids[row] = reader.changed(row == 0 ? 0 : ids[row - 1]);
        reader.require(row == 0 || comesBefore(ids[row - 1], ids[row]));
    }
    Bases bases(ids, previous);
    for (std::size_t column = 0; column < frame.columns.size(); ++column) {
        const std::int32_t* const from = bases.of(column);
        Values& values = frame.columns[column];
        values.resize(count);
        for (std::size_t row = 0; row < count; ++row) {
            values[row] = reader.changed(from[row]);
        }
    }
    reader.require(reader.left() == 0);
    return frame;
}

} // namespace throng
