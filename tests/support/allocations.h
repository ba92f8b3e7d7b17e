#pragma once

#include <cstddef>

namespace throng::test {

// How many bytes this thread has asked of operator new so far.
std::size_t bytesAllocated();

} // namespace throng::test
