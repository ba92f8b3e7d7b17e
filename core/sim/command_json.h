#pragma once

#include "sim/command.h"

#include <string>
#include <string_view>
#include <vector>

// Commands as recordings and conformance traces store them. The format is in docs/commands.md.
namespace throng {

// A JSON list on one line, from which commandsFromJson() gives commands with the very same effect.
std::string toJson(const std::vector<Command>& commands);
// Throws InputError, which names the place and the cause.
std::vector<Command> commandsFromJson(std::string_view text);

} // namespace throng
