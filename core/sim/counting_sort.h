#pragma once

#include <cstdint>
#include <vector>

namespace throng {

// A stable counting sort of valueAt(i) by keyAt(i), for each i below `count`; keys are below `keys`.
// Afterwards, the values with key k are values[starts[k]] up to values[starts[k + 1]].
template <class KeyAt, class ValueAt>
void sortByKey(std::size_t count, std::size_t keys, std::vector<std::uint32_t>& starts,
               std::vector<std::uint32_t>& values, const KeyAt& keyAt, const ValueAt& valueAt) {
    // Counted two places late, so that handing out the places leaves each start where it belongs.
    starts.assign(keys + 2, 0);
    for (std::size_t i = 0; i < count; ++i) {
        ++starts[keyAt(i) + 2];
    }
    std::uint32_t total = 0;
    for (std::uint32_t& start : starts) {
        total += start;
        start = total;
    }
    values.resize(count);
    for (std::size_t i = 0; i < count; ++i) {
        values[starts[keyAt(i) + 1]++] = valueAt(i);
    }
}

} // namespace throng
