#include "sim/instruction_set.h"

#include "sim/kernels/kernels.h"

namespace throng {

std::string_view nameOf(InstructionSet set) {
#ifdef __aarch64__
    constexpr std::string_view narrow = "neon";
#else
    constexpr std::string_view narrow = "sse4";
#endif
    constexpr std::array<std::string_view, allInstructionSets.size()> names{"scalar", narrow, "avx2",
                                                                            "avx512"};
    return names[static_cast<std::size_t>(set)];
}

#ifdef THRONG_X86_KERNELS

InstructionSet widestInstructionSet() {
    // Highway's AVX2 target assumes BMI2 and FMA too, though no kernel fuses.
    if (!(__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
          __builtin_cpu_supports("fma"))) {
        return __builtin_cpu_supports("sse4.2") ? InstructionSet::Sse4 : InstructionSet::Scalar;
    }
    const bool avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
    return avx512 ? InstructionSet::Avx512 : InstructionSet::Avx2;
}

const Kernels& kernelsFor(InstructionSet set) {
    constexpr std::array kernels{&scalarKernels, &sse4Kernels, &avx2Kernels, &avx512Kernels};
    return *kernels[static_cast<std::size_t>(set)];
}

#elif defined(THRONG_128_BIT_KERNELS)

// Every processor that runs this build has them.
InstructionSet widestInstructionSet() {
    return InstructionSet::Sse4;
}

const Kernels& kernelsFor(InstructionSet set) {
    return set == InstructionSet::Scalar ? scalarKernels : sse4Kernels;
}

#else

InstructionSet widestInstructionSet() {
    return InstructionSet::Scalar;
}

const Kernels& kernelsFor(InstructionSet) {
    return scalarKernels;
}

#endif

} // namespace throng
