#include "capi/arithmetic.h"

#include <cfloat>
#include <cmath>
#include <limits>

// A game may compile these sources with flags of its own. Those that a macro reveals stop the build. The rest
// show in the answers to a few sums, and stop a world from being made.
#if defined(__FAST_MATH__) || __FINITE_MATH_ONLY__ || defined(__ASSOCIATIVE_MATH__) ||                       \
    defined(__RECIPROCAL_MATH__) || defined(__NO_SIGNED_ZEROS__)
#error                                                                                                       \
    "Throng's runtime gives other results with fast-math. Compile it with -fno-fast-math -ffp-contract=off."
#endif
#if FLT_EVAL_METHOD != 0
#error "Throng's runtime gives other results with x87 arithmetic. Compile it with -msse2 -mfpmath=sse."
#endif

namespace throng {
namespace {

float unknownToCompiler(float value) {
    const volatile float hidden = value;
    return hidden;
}

#if defined(__x86_64__) || defined(__i386__)
// As the widest kernels do, this may use the instruction whatever the rest of the build may.
#define THRONG_MAY_FUSE __attribute__((target("fma"), noinline))
bool processorCanFuse() {
    return __builtin_cpu_supports("fma");
}
#else
#define THRONG_MAY_FUSE
bool processorCanFuse() {
    return true;
}
#endif

THRONG_MAY_FUSE float multiplyAndAdd(float a, float b, float c) {
    return a * b + c;
}

bool fuses() {
    // The product's last term, 2^-24, is lost if it is rounded.
    return processorCanFuse() &&
           multiplyAndAdd(unknownToCompiler(1 + 0x1p-12F), unknownToCompiler(1 + 0x1p-12F),
                          unknownToCompiler(-1 - 0x1p-11F)) != 0;
}

bool takesLiberties() {
    const float large = unknownToCompiler(1e8F);
    const bool regroups = unknownToCompiler((unknownToCompiler(1) + large) - large) != 0;
    const bool usesReciprocals = unknownToCompiler(unknownToCompiler(5) / 3) != 0x1.aaaaaap0F;
    const bool ignoresSigns = std::signbit(unknownToCompiler(unknownToCompiler(-0.0F) + 0.0F));
    const bool ignoresNan = !std::isnan(unknownToCompiler(std::numeric_limits<float>::quiet_NaN()));
    return regroups || usesReciprocals || ignoresSigns || ignoresNan;
}

} // namespace

const char* faultInArithmetic() {
    if (takesLiberties()) {
        return "this runtime was built with a part of fast-math, which changes results; compile it with "
               "-fno-fast-math -ffp-contract=off";
    }
    return fuses() ? "this runtime was built to fuse multiplying and adding, which changes results; compile "
                     "it with -ffp-contract=off"
                   : nullptr;
}

} // namespace throng
