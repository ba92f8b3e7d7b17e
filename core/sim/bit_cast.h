#pragma once

#include <cstring>

namespace throng {

// std::bit_cast, which Emscripten 3.1.6 lacks.
template <class To, class From>
To bitCast(const From& from) {
    static_assert(sizeof(To) == sizeof(From));
    To to;
    std::memcpy(&to, &from, sizeof to);
    return to;
}

} // namespace throng
