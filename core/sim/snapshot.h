#pragma once

#include "sim/sorting.h"

#include <string>
#include <string_view>

namespace throng {

// The layout is in docs/architecture.md.
std::string writeSnapshot(const WorldState& state, const SortMark& mark);
// Whether they start as one does.
bool isSnapshot(std::string_view bytes);
// Throws InputError.
WorldState readSnapshot(std::string_view bytes, SortMark& mark);

// It ignores the agents' order, so that it compares what a user could see.
std::uint64_t hashOf(const WorldState& state);

// It changes when an agent comes, goes or is moved.
std::uint64_t hashOfPlaces(const AgentTable& agents);

} // namespace throng
