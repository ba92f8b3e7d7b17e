#pragma once

#include "sim/kernels/lanes.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

// The kernels of swimming.h, for the self-propelled particles of the reference models: Vicsek's and Couzin's.
// Steering leaves a wish, noise included, in the column of a fish's guide's heading. A particle turns to it
// as it moves, in this tick and in those until it is steered again.
void steerParticles(const Scene& scene, std::span<const std::uint32_t> members, Workspace& workspace);
void moveParticles(const Scene& scene, std::span<const std::uint32_t> members, Workspace& workspace);
Decision explainParticle(const Scene& scene, std::uint32_t index, Workspace& workspace);

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
