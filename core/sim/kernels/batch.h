#pragma once

#include "sim/kernels/lanes.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

// Agents of one species in one row of the grid, one in each lane. Spare lanes repeat the last agent.
// No result may depend on who shares a batch, because that differs between instruction sets.
class Batch {
public:
    HWY_INLINE Batch(const std::uint32_t* members, std::size_t size, std::size_t place = 0)
        : members_(members), size_(size), place_(place),
          contiguous_(size == laneCount && last() - first() == size - 1) {
        if (size == laneCount) {
            indices_ = hn::BitCast(intTag, hn::LoadU(bitsTag, members));
        } else {
            alignas(64) std::uint32_t padded[laneCount];
            for (std::size_t lane = 0; lane < laneCount; ++lane) {
                padded[lane] = members[std::min(lane, size - 1)];
            }
            indices_ = hn::BitCast(intTag, hn::Load(bitsTag, padded));
        }
    }

    std::uint32_t first() const { return members_[0]; }
    std::uint32_t last() const { return members_[size_ - 1]; }
    std::uint32_t operator[](std::size_t lane) const { return members_[lane]; }
    std::size_t place() const { return place_; } // of its first lane, among the members that it was cut from
    HWY_INLINE Ints indices() const { return indices_; }
    HWY_INLINE Mask occupied() const { return hn::FirstN(floatTag, size_); }

    HWY_INLINE Floats load(const Column<float>& column) const { return load(floatTag, column.data()); }
    HWY_INLINE Vectors load(const Column<float>& x, const Column<float>& y) const {
        return {load(x), load(y)};
    }
    HWY_INLINE Ints load(const Column<std::uint32_t>& column) const {
        return hn::BitCast(intTag, load(bitsTag, column.data()));
    }

    HWY_INLINE void store(Floats values, float* column) const { store(values, floatTag, column); }
    HWY_INLINE void store(Ints values, std::uint32_t* column) const {
        store(hn::BitCast(bitsTag, values), bitsTag, column);
    }

private:
    template <class Tag, class T>
    HWY_INLINE hn::Vec<Tag> load(Tag tag, const T* column) const {
        return contiguous_ ? hn::LoadU(tag, column + first()) : hn::GatherIndex(tag, column, indices_);
    }

    template <class Tag, class T>
    HWY_INLINE void store(hn::Vec<Tag> values, Tag tag, T* column) const {
        if (contiguous_) {
            hn::StoreU(values, tag, column + first());
            return;
        }
        alignas(64) T lanes[laneCount];
        hn::Store(values, tag, lanes);
        for (std::size_t lane = 0; lane < size_; ++lane) {
            column[members_[lane]] = lanes[lane];
        }
    }

    Ints indices_;
    const std::uint32_t* members_;
    std::size_t size_;
    std::size_t place_;
    bool contiguous_;
};

HWY_INLINE void noteSteered(const Scene& scene, const Batch& batch, Mask lunging) {
    const Ints others = hn::AndNot(allInts(lungingFlag), batch.load(scene.agents.flags));
    batch.store(choose(lunging, hn::Or(others, allInts(lungingFlag)), others), scene.agents.flags.data());
    batch.store(allInts(stampOf(scene.tick + 1)), scene.agents.steeredAt.data());
}

// Cuts `members` into batches, and calls visit(batch) for each.
template <class Visit>
HWY_INLINE void forEachBatch(const NeighbourGrid& grid, std::span<const std::uint32_t> members, float reach,
                             const Visit& visit) {
    // A batch searches all that lies between its members. Past this many strangers, a new batch is cheaper.
    constexpr std::uint32_t longestGap = 24;
    std::uint32_t rowEnd = 0;
    for (std::size_t start = 0; start < members.size();) {
        const std::uint32_t* const next = &members[start];
        if (next[0] >= rowEnd) {
            rowEnd = grid.rowEnd(next[0]);
        }
        const std::size_t most = std::min(laneCount, members.size() - start);
        std::size_t size = next[most - 1] < std::min(rowEnd, next[0] + longestGap) ? most : 1;
        while (
            size < most && next[size] < rowEnd &&
            (next[size] - next[size - 1] < longestGap || !grid.areApart(next[size - 1], next[size], reach))) {
            ++size;
        }
        visit(Batch(next, size, start));
        start += size;
    }
}

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
