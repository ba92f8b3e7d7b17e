#pragma once

#include "sim/world.h"

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

// Conformance traces: commands, and the hashes that they must give. The format is in docs/c-api.md.
namespace throng {

struct Trace {
    std::uint32_t revision = modelRevision;
    std::uint64_t scenarioHash = 0;
    // By tick. They are applied when the world is at that tick, after its hash is taken.
    std::map<std::uint64_t, std::vector<Command>> commands;
    std::map<std::uint64_t, std::uint64_t> hashes; // by tick
};

// Covers every key and value of a JSON text, but not its layout, its keys' order or its numbers' spelling.
// Throws InputError if it is not JSON.
std::uint64_t hashOfJson(std::string_view text);

// Runs the scenario for so many ticks, and takes the hash at tick 0, at each multiple of `every` and at the
// end. Before each step it applies what commandsFor() gives, if there is such a function. `scenarioText` must
// be the text that goes with the trace. Throws InputError.
Trace recordTrace(std::string_view scenarioText, std::uint64_t ticks, std::uint64_t every,
                  const std::function<std::vector<Command>(const World&)>& commandsFor = {},
                  const Execution& execution = {});

std::string toJson(const Trace& trace);
// Throws InputError, which names the place and the cause.
Trace traceFromJson(std::string_view text);

struct Conformance {
    bool conforms = false;
    std::string message; // what was checked, or what differs
};

// Throws InputError if the scenario is invalid.
Conformance checkTrace(std::string_view scenarioText, const Trace& trace, const Execution& execution = {});

} // namespace throng
