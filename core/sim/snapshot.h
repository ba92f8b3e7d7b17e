#pragma once

#include "sim/world_state.h"

#include <string>
#include <string_view>

namespace throng {

// The layout is in docs/architecture.md.
std::string writeSnapshot(const WorldState& state);
// Throws InputError.
WorldState readSnapshot(std::string_view bytes);

// It ignores the agents' order, so that it compares what a user could see.
std::uint64_t hashOf(const WorldState& state);

} // namespace throng
