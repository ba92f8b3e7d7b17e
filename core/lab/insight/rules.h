#pragma once

#include "model/parameter.h"
#include "sim/agent.h"

namespace throng {

// The weights or turn rates of a model's rules, each once, in the order of its decisions.
const std::vector<const Parameter*>& rulesOf(Model model);

// The size of a rule's share, in the unit of its weight. A rule that acts twice counts twice.
float shareOf(const Decision& decision, std::string_view rule);

} // namespace throng
