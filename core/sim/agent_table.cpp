#include "sim/agent_table.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace throng {
namespace {

using T = AgentTable;
constexpr std::array wholeMembers{&T::id, &T::species, &T::steeredAt, &T::anchoredAt, &T::flags};
static_assert(wholeMembers[AgentTable::flagsColumn] == &T::flags);
constexpr std::array floatMembers{&T::x,        &T::y,      &T::z,        &T::remainderX,  &T::remainderY,
                                  &T::vx,       &T::vy,     &T::vz,       &T::headingX,    &T::headingY,
                                  &T::headingZ, &T::wishX,  &T::wishY,    &T::wanderTurns, &T::anchorX,
                                  &T::anchorY,  &T::effort, &T::clearance};
static_assert(wholeMembers.size() == AgentTable::wholeColumns);
static_assert(wholeMembers.size() + floatMembers.size() == AgentTable::commonColumns);
static_assert(floatMembers[AgentTable::clearanceColumn - AgentTable::wholeColumns] == &T::clearance);

constexpr std::size_t width = 4;
constexpr std::size_t cacheLine = 64;
static_assert(maxLanes * width == cacheLine);

} // namespace

std::array<Column<float>*, AgentTable::swimmersColumns> AgentTable::columnsOfSwimmers() {
    std::array<Column<float>*, swimmersColumns> columns{&remainderZ, &anchorZ};
    std::size_t next = 2;
    for (VectorColumns* vector : {&toGuide, &guideHeading, &toClosest, &toThreat, &toPrey}) {
        for (Column<float>* column : {&vector->x, &vector->y, &vector->z}) {
            columns.at(next++) = column;
        }
    }
    return columns;
}

void AgentTable::reserve(std::size_t capacity, bool forSwimmers) {
    // An odd number of cache lines, so that the columns do not all compete for the same cache sets.
    const std::size_t stride = ((capacity / maxLanes + 2) | 1U) * maxLanes;
    AgentTable larger;
    larger.size_ = size_;
    larger.capacity_ = capacity;
    larger.forSwimmers_ = forSwimmers;
    larger.storage_.resize((larger.columnCount() + spareColumns) * stride * width + cacheLine);
    std::byte* next = larger.storage_.data();
    next += cacheLine - reinterpret_cast<std::uintptr_t>(next) % cacheLine;
    for (std::size_t column = 0; column < larger.columnCount(); ++column, next += stride * width) {
        larger.place(column, next);
        if (column < columnCount()) {
            std::copy_n(columns_[column], size_ * width, next);
        }
    }
    for (std::byte*& memory : larger.spares_) {
        memory = std::exchange(next, next + stride * width);
    }
    *this = std::move(larger);
}

void AgentTable::place(std::size_t column, std::byte* memory) {
    columns_[column] = memory;
    if (column < wholeColumns) {
        (this->*wholeMembers[column]).data_ = reinterpret_cast<std::uint32_t*>(memory);
    } else if (column < commonColumns) {
        (this->*floatMembers[column - wholeColumns]).data_ = reinterpret_cast<float*>(memory);
    } else {
        columnsOfSwimmers()[column - commonColumns]->data_ = reinterpret_cast<float*>(memory);
    }
}

void AgentTable::swapWithSpare(std::size_t column, std::size_t index) {
    place(column, std::exchange(spares_[index], columns_[column]));
}

void AgentTable::setForSwimmers(bool forSwimmers) {
    if (forSwimmers != forSwimmers_) {
        reserve(capacity_, forSwimmers);
    }
}

void AgentTable::resize(std::size_t size) {
    if (size > capacity_) {
        reserve(std::max(size, capacity_ + capacity_ / 4), forSwimmers_);
    }
    for (std::size_t column = 0; column < columnCount() && size > size_; ++column) {
        std::memset(bytes(column) + size_ * width, 0, (size - size_) * width);
    }
    size_ = size;
}

void AgentTable::remove(const std::vector<bool>& leaving) {
    std::size_t kept = 0;
    for (std::size_t column = 0; column < columnCount(); ++column) {
        kept = 0;
        for (std::size_t row = 0; row < size_; ++row) {
            if (!leaving[row]) {
                setBits(column, kept++, bits(column, row));
            }
        }
    }
    size_ = kept;
}

std::byte* AgentTable::bytes(std::size_t column) {
    return columns_[column];
}

const std::byte* AgentTable::bytes(std::size_t column) const {
    return columns_[column];
}

std::uint32_t AgentTable::bits(std::size_t column, std::size_t row) const {
    std::uint32_t value = 0;
    std::memcpy(&value, bytes(column) + row * width, width);
    return value;
}

void AgentTable::setBits(std::size_t column, std::size_t row, std::uint32_t value) {
    std::memcpy(bytes(column) + row * width, &value, width);
}

} // namespace throng
