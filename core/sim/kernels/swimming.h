#pragma once

#include "sim/kernels/lanes.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

// These pass any model but fish on to particles.h.
//
// Steering only renews what each fish has seen. It turns as it swims, because the target and the walls count
// in every tick, and because the others must first have seen its old heading.
void steerSwimmers(const Scene& scene, std::span<const std::uint32_t> members, Workspace& workspace);
void swim(const Scene& scene, std::span<const std::uint32_t> members, Workspace& workspace);
Decision explainSwimmer(const Scene& scene, std::uint32_t index, Workspace& workspace);

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
