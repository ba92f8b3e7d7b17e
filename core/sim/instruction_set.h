#pragma once

#include <array>
#include <string_view>

namespace throng {

// From narrowest to widest. All give the same bits. Sse4 also stands for the 128-bit vectors of other
// processors.
enum class InstructionSet { Scalar, Sse4, Avx2, Avx512 };

inline constexpr std::array allInstructionSets{InstructionSet::Scalar, InstructionSet::Sse4,
                                               InstructionSet::Avx2, InstructionSet::Avx512};

std::string_view nameOf(InstructionSet set);

// The widest that this build has and this processor runs.
InstructionSet widestInstructionSet();

} // namespace throng
