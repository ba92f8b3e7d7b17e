#pragma once

#include <cstddef>
#include <optional>

namespace throng {

struct StudyProgress {
    std::size_t done = 0; // runs that have ended, also before a resumption
    std::size_t total = 0;
    double fraction = 0;               // 0 to 1; runs under way count in part
    std::optional<double> secondsLeft; // empty until there is enough to go by
};

} // namespace throng
