#pragma once

#include "sim/command.h"

#include <string>
#include <string_view>
#include <vector>

// Commands as recordings and conformance traces store them. The format is in docs/commands.md.
namespace throng {

class JsonNode;

// A JSON list on one line, from which commandsFromJson() gives commands with the very same effect.
std::string toJson(const std::vector<Command>& commands);
// Throws InputError, which names the place and the cause.
std::vector<Command> commandsFromJson(std::string_view text);
// The same, for a list within a larger document.
std::vector<Command> commandsFromJson(const JsonNode& list);

} // namespace throng
