#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace throng {

// The widest vector, in agents. Columns can be read this far beyond their end.
constexpr std::size_t maxLanes = 16;

// A stamp holds the low bits of a tick. The top bit of `steeredAt` marks a newcomer, whose stamp is the
// tick at which it spawned.
constexpr std::uint32_t stampBits = 0x7FFFFFFFU;
constexpr std::uint32_t neverSteered = ~stampBits;

constexpr std::uint32_t stampOf(std::uint64_t tick) {
    return static_cast<std::uint32_t>(tick) & stampBits;
}

constexpr std::uint32_t ticksSince(std::uint32_t stamp, std::uint64_t tick) {
    return (static_cast<std::uint32_t>(tick) - stamp) & stampBits;
}

// The bits of `flags`.
constexpr std::uint32_t lungingFlag = 1;
constexpr std::uint32_t reachedPlayerFlag = 2;
constexpr std::uint32_t frozenFlag = 4;

template <class T>
class Column {
public:
    T* data() { return data_; }
    const T* data() const { return data_; }
    T& operator[](std::size_t index) { return data_[index]; }
    const T& operator[](std::size_t index) const { return data_[index]; }

private:
    friend class AgentTable;
    T* data_ = nullptr;
};

struct VectorColumns {
    Column<float> x, y, z;
};

// All agents, as a structure of arrays. Every column is four bytes wide.
class AgentTable {
public:
    Column<std::uint32_t> id;
    Column<std::uint32_t> species;
    Column<std::uint32_t> steeredAt;
    Column<std::uint32_t> anchoredAt; // when the agent last left its anchor, or had no wish to
    Column<std::uint32_t> flags;
    Column<float> x, y, z;
    // What rounding has left over of its steps. Far from the origin, a whole step can be less than that.
    Column<float> remainderX, remainderY;
    Column<float> vx, vy, vz;
    Column<float> headingX, headingY, headingZ;
    Column<float> wishX, wishY;
    Column<float> wanderTurns; // its own heading, in turns anticlockwise from east
    Column<float> anchorX, anchorY;
    Column<float> effort; // the share of its push that it uses; below 1 only while it is coming to rest

    // No wall is nearer than this; to a swimmer, no obstacle or uneven ground. It only spares look-ups, so 0
    // is always right, and it is neither saved nor hashed.
    Column<float> clearance;

    // The rest exist only in a table for swimmers, so that walkers alone do not pay for them.
    Column<float> remainderZ, anchorZ;
    VectorColumns toGuide, guideHeading, toClosest, toThreat, toPrey; // see Memory in fish_sight.h

    static constexpr std::size_t flagsColumn = 4;
    static constexpr std::size_t wholeColumns = 5; // the rest are floats
    static constexpr std::size_t clearanceColumn = 22;
    static constexpr std::size_t commonColumns = clearanceColumn + 1;
    static constexpr std::size_t swimmersColumns = 17;
    static constexpr std::size_t spareColumns = 6;

    AgentTable() = default;
    AgentTable(const AgentTable&) = delete;
    AgentTable(AgentTable&&) = default;
    AgentTable& operator=(const AgentTable&) = delete;
    AgentTable& operator=(AgentTable&&) = default;
    ~AgentTable() = default;

    std::size_t size() const { return size_; }
    std::size_t columnCount() const { return commonColumns + (forSwimmers_ ? swimmersColumns : 0); }
    bool isForSwimmers() const { return forSwimmers_; }
    // New columns are all zero.
    void setForSwimmers(bool forSwimmers);
    // Calls visit(column) for all but the clearance.
    template <class Visit>
    void forEachStateColumn(const Visit& visit) const {
        for (std::size_t column = 0; column < columnCount(); ++column) {
            if (column != clearanceColumn) {
                visit(column);
            }
        }
    }

    // New rows are all zero.
    void resize(std::size_t size);
    // Keeps the order of the rest.
    void remove(const std::vector<bool>& leaving);

    // A column as raw memory, by its place in the list above.
    std::byte* bytes(std::size_t column);
    const std::byte* bytes(std::size_t column) const;
    std::uint32_t bits(std::size_t column, std::size_t row) const;
    void setBits(std::size_t column, std::size_t row, std::uint32_t value);

    // Scratch memory of a column's size. A sort fills a few at a time and swaps them in, which takes far less
    // memory than a second table.
    std::byte* spare(std::size_t index) { return spares_[index]; }
    void swapWithSpare(std::size_t column, std::size_t index);

private:
    void reserve(std::size_t capacity, bool forSwimmers);
    void place(std::size_t column, std::byte* memory);
    std::array<Column<float>*, swimmersColumns> columnsOfSwimmers();

    std::vector<std::byte> storage_;
    std::array<std::byte*, spareColumns> spares_{};
    std::array<std::byte*, commonColumns + swimmersColumns> columns_{};
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
    bool forSwimmers_ = false;
};

} // namespace throng
