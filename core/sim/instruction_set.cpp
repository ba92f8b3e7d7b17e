#include "sim/instruction_set.h"

#include "sim/kernels/kernels.h"

namespace throng {

std::string_view nameOf(InstructionSet set) {
    constexpr std::array<std::string_view, allInstructionSets.size()> names{"scalar", "sse4", "avx2",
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

#else

InstructionSet widestInstructionSet() {
    return InstructionSet::Scalar;
}

const Kernels& kernelsFor(InstructionSet) {
    return scalarKernels;
}

#endif

} // namespace throng
