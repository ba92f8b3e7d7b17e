#include "support/allocations.h"

#include <cstdint>
#include <cstdlib>
#include <new>

namespace {
thread_local std::size_t total = 0;
thread_local std::size_t largestAllowed = SIZE_MAX;
} // namespace

throng::test::AllocationLimit::AllocationLimit(std::size_t bytes) {
    largestAllowed = bytes;
}

throng::test::AllocationLimit::~AllocationLimit() {
    largestAllowed = SIZE_MAX;
}

std::size_t throng::test::bytesAllocated() {
    return total;
}

void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
    total += size;
    return size > largestAllowed ? nullptr : std::malloc(size == 0 ? 1 : size);
}

void* operator new(std::size_t size) {
    void* const memory = operator new(size, std::nothrow);
    if (memory == nullptr) {
        throw std::bad_alloc();
    }
    return memory;
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t) noexcept {
    std::free(memory);
}
