#pragma once

#include "sim/kernels/batch.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

// A vector of three dimensions in each lane.
struct Vectors3 {
    Floats x;
    Floats y;
    Floats z;
};

struct SpilledVectors3 {
    HWY_INLINE explicit SpilledVectors3(Vectors3 vectors) : x(vectors.x), y(vectors.y), z(vectors.z) {}
    HWY_INLINE Vectors3 load() const { return {x.load(), y.load(), z.load()}; }
    glm::vec3 get(std::size_t lane) const { return {x.lanes[lane], y.lanes[lane], z.lanes[lane]}; }
    void set(std::size_t lane, glm::vec3 value) {
        x.lanes[lane] = value.x;
        y.lanes[lane] = value.y;
        z.lanes[lane] = value.z;
    }

    Spilled x;
    Spilled y;
    Spilled z;
};

HWY_INLINE Vectors3 all3(glm::vec3 vector) {
    return {all(vector.x), all(vector.y), all(vector.z)};
}

HWY_INLINE Vectors3 zeroVectors3() {
    return {zeros(), zeros(), zeros()};
}

HWY_INLINE Vectors3 operator+(Vectors3 a, Vectors3 b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

HWY_INLINE Vectors3 operator-(Vectors3 a, Vectors3 b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

HWY_INLINE Vectors3 operator-(Vectors3 vectors) {
    return zeroVectors3() - vectors;
}

HWY_INLINE Vectors3 operator*(Vectors3 vectors, Floats scale) {
    return {vectors.x * scale, vectors.y * scale, vectors.z * scale};
}

HWY_INLINE Floats dot(Vectors3 a, Vectors3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

HWY_INLINE Vectors3 where(Mask mask, Vectors3 vectors) {
    return {where(mask, vectors.x), where(mask, vectors.y), where(mask, vectors.z)};
}

HWY_INLINE Vectors3 choose(Mask mask, Vectors3 yes, Vectors3 no) {
    return {choose(mask, yes.x, no.x), choose(mask, yes.y, no.y), choose(mask, yes.z, no.z)};
}

HWY_INLINE void addWhere(Mask mask, Vectors3 term, Vectors3& sum) {
    addWhere(mask, term.x, sum.x);
    addWhere(mask, term.y, sum.y);
    addWhere(mask, term.z, sum.z);
}

HWY_INLINE Mask hasDirection(Vectors3 vectors) {
    return dot(vectors, vectors) >= all(negligibleSquared);
}

HWY_INLINE Mask isShorter(Vectors3 vectors, float length) {
    return dot(vectors, vectors) < all(length * length);
}

HWY_INLINE Mask isLonger(Vectors3 vectors, float length) {
    return dot(vectors, vectors) > all(length * length);
}

HWY_INLINE Vectors3 unit(Vectors3 vectors) {
    const Floats scale = all(1) / hn::Sqrt(hn::Max(dot(vectors, vectors), all(negligibleSquared)));
    return where(hasDirection(vectors), vectors * scale);
}

// The same offset, across the seam where the arena wraps and that is shorter.
HWY_INLINE Vectors3 shortest(const Bounds& bounds, Vectors3 offset) {
    if (bounds.edges != Edges::Wrap) {
        return offset;
    }
    const Vectors flat = acrossSeam({offset.x, offset.y}, bounds.size());
    return {flat.x, flat.y, offset.z};
}

HWY_INLINE Vectors3 load(const Batch& batch, const Column<float>& x, const Column<float>& y,
                         const Column<float>& z) {
    return {batch.load(x), batch.load(y), batch.load(z)};
}

HWY_INLINE void store(const Batch& batch, Vectors3 values, Column<float>& x, Column<float>& y,
                      Column<float>& z) {
    batch.store(values.x, x.data());
    batch.store(values.y, y.data());
    batch.store(values.z, z.data());
}

HWY_INLINE Vectors3 load(const Batch& batch, const VectorColumns& columns) {
    return load(batch, columns.x, columns.y, columns.z);
}

HWY_INLINE void store(const Batch& batch, Vectors3 values, VectorColumns& columns) {
    store(batch, values, columns.x, columns.y, columns.z);
}

// Lane by lane, which many processors do faster than their instruction for it.
HWY_INLINE Vectors3 gather(Ints indices, const Column<float>& x, const Column<float>& y,
                           const Column<float>& z) {
    alignas(64) std::int32_t rows[laneCount];
    hn::Store(indices, intTag, rows);
    const auto pick = [&](const Column<float>& column) THRONG_LAMBDA {
        Spilled values(zeros());
#pragma GCC unroll 16
        for (std::size_t lane = 0; lane < laneCount; ++lane) {
            values.lanes[lane] = column.data()[rows[lane]];
        }
        return values.load();
    };
    return {pick(x), pick(y), pick(z)};
}

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
