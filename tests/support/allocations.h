#pragma once

#include <cstddef>

namespace throng::test {

// How many bytes this thread has asked of operator new so far.
std::size_t bytesAllocated();

// While it lives, operator new refuses this thread any block that is larger.
class AllocationLimit {
public:
    explicit AllocationLimit(std::size_t bytes);
    AllocationLimit(const AllocationLimit&) = delete;
    AllocationLimit& operator=(const AllocationLimit&) = delete;
    ~AllocationLimit();
};

} // namespace throng::test
