#pragma once

#include <cstdint>

namespace throng {

// Keeps a piece of work within its allowance by doing it for one id in 2, 4, 8… It holds its choice while the
// load wavers, so the same agents stay on show.
class Thinning {
public:
    // `attempt(oneIn)` does the work anew, and returns the share of the allowance that it took. It may give
    // up as soon as that is above 1. The last attempt is the one that counts.
    template <class Attempt>
    std::uint64_t fit(const Attempt& attempt) {
        constexpr double roomToDouble = 0.35;
        constexpr std::uint64_t sparsest = std::uint64_t{1} << 32U;
        double load = attempt(oneIn_);
        while (load < roomToDouble && oneIn_ > 1) {
            oneIn_ /= 2;
            load = attempt(oneIn_);
        }
        while (load > 1 && oneIn_ < sparsest) {
            oneIn_ *= 2;
            load = attempt(oneIn_);
        }
        return oneIn_;
    }

private:
    std::uint64_t oneIn_ = 1;
};

} // namespace throng
