#pragma once

#include <cfenv>

// What the same bits need of the compiler and of the host.
namespace throng {

// Null if this build rounds as the studio does. Otherwise what it does instead, and the flag that cures it.
const char* faultInArithmetic();

// While it lives, this thread rounds to nearest, keeps denormals and traps nothing, whatever the host has
// set.
class StandardArithmetic {
public:
    StandardArithmetic() {
        std::fegetenv(&hosts_);
        std::fesetenv(FE_DFL_ENV);
    }
    StandardArithmetic(const StandardArithmetic&) = delete;
    StandardArithmetic& operator=(const StandardArithmetic&) = delete;
    ~StandardArithmetic() { std::fesetenv(&hosts_); }

private:
    std::fenv_t hosts_{};
};

} // namespace throng
