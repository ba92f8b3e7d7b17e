#include "capi/trace.h"

#include "model/json_reader.h"
#include "model/json_writer.h"
#include "model/letter_case.h"
#include "model/scenario_json.h"
#include "model/wording.h"
#include "sim/bytes.h"
#include "sim/command_json.h"

#include <charconv>

namespace throng {
namespace {

constexpr std::string_view format = "throng-trace";
constexpr std::uint64_t version = 1;
constexpr std::uint64_t longestTrace = 10'000'000; // ticks
constexpr std::size_t hashDigits = 16;

std::uint64_t hashOfValue(const nlohmann::json& value) {
    constexpr std::uint64_t lastExactWhole = std::uint64_t{1} << 53U;
    const auto tagged = [](char kind, std::uint64_t bits) {
        return scramble(scramble(bits) ^ static_cast<std::uint64_t>(kind));
    };
    if (value.is_number_unsigned() && value.get<std::uint64_t>() > lastExactWhole) { // such as a seed
        return tagged('w', value.get<std::uint64_t>());
    }
    if (value.is_number()) {
        return tagged('n', bitCast<std::uint64_t>(value.get<double>()));
    }
    if (!value.is_structured()) {
        return tagged('t', checksumOf(value.dump()));
    }
    std::uint64_t sum = 0;
    for (auto item = value.begin(); item != value.end(); ++item) { // an object's keys come sorted
        sum = scramble(sum ^ (value.is_object() ? checksumOf(item.key()) : 0));
        sum = scramble(sum ^ hashOfValue(*item));
    }
    return tagged(value.is_object() ? 'o' : 'l', sum);
}

std::string hexOf(std::uint64_t hash) {
    std::string digits(hashDigits, '0');
    for (auto digit = digits.rbegin(); hash != 0; ++digit, hash /= 16) {
        *digit = "0123456789abcdef"[hash % 16];
    }
    return digits;
}

std::uint64_t readHash(const JsonNode& node) {
    const std::string& digits = node.text();
    const char* const end = digits.data() + digits.size();
    std::uint64_t hash = 0;
    if (digits.size() != hashDigits || std::from_chars(digits.data(), end, hash, 16).ptr != end) {
        node.refuse("must be 16 hex digits, not " + inQuotes(digits));
    }
    return hash;
}

template <class Value, class Read>
std::map<std::uint64_t, Value> readByTick(const JsonNode& list, std::string_view key, const Read& read) {
    std::map<std::uint64_t, Value> values;
    for (std::size_t i = 0; i < list.listSize(); ++i) {
        const JsonNode entry = list[i];
        const JsonNode node = entry.at("tick");
        const std::uint64_t tick = node.wholeNumber(longestTrace);
        if (!values.empty() && tick <= values.rbegin()->first) {
            node.refuse("must be later than the tick before it");
        }
        values.emplace(tick, read(entry.at(key)));
    }
    return values;
}

template <class Value, class Write>
std::string byTickJson(const std::map<std::uint64_t, Value>& values, std::string_view key,
                       const Write& write) {
    std::vector<std::string> entries;
    entries.reserve(values.size());
    for (const auto& [tick, value] : values) {
        entries.push_back(json::inlineObject({{"tick", std::to_string(tick)}, {key, write(value)}}));
    }
    return json::list(entries);
}

World worldOf(std::string_view scenarioText, const Execution& execution) {
    Warnings ignored;
    return World(scenarioFromJson(scenarioText, ignored), execution);
}

Conformance replay(World world, const Trace& trace) {
    std::string agreed = "no earlier one was compared";
    for (const auto& [tick, expected] : trace.hashes) {
        for (; world.tick() < tick; world.step()) {
            const auto batch = trace.commands.find(world.tick());
            try {
                if (batch != trace.commands.end()) {
                    world.apply(batch->second);
                }
            } catch (const InputError& error) {
                return {false, "the trace's commands at tick " + std::to_string(world.tick()) +
                                   " were refused: " + error.what()};
            }
        }
        if (const std::uint64_t hash = world.hash(); hash != expected) {
            return {false, "the hash at tick " + std::to_string(tick) + " is " + hexOf(hash) +
                               ", and the trace has " + hexOf(expected) + "; " + agreed};
        }
        agreed = "they agreed at tick " + std::to_string(tick);
    }
    return {true, "every hash agrees with the trace, up to " + hexOf(world.hash()) + " at tick " +
                      std::to_string(world.tick())};
}

} // namespace

std::uint64_t hashOfJson(std::string_view text) {
    return hashOfValue(parseJson(text));
}

Trace recordTrace(std::string_view scenarioText, std::uint64_t ticks, std::uint64_t every,
                  const std::function<std::vector<Command>(const World&)>& commandsFor,
                  const Execution& execution) {
    if (ticks > longestTrace || every == 0) {
        throw InputError("a trace covers at most " + countText(longestTrace) +
                         " ticks, with hashes at least 1 apart");
    }
    World world = worldOf(scenarioText, execution);
    Trace trace{.scenarioHash = hashOfJson(scenarioText)};
    for (; world.tick() < ticks; world.step()) {
        if (world.tick() % every == 0) {
            trace.hashes[world.tick()] = world.hash();
        }
        std::vector<Command> commands = commandsFor ? commandsFor(world) : std::vector<Command>();
        if (!commands.empty()) {
            world.apply(commands);
            trace.commands[world.tick()] = std::move(commands);
        }
    }
    trace.hashes[ticks] = world.hash();
    return trace;
}

std::string toJson(const Trace& trace) {
    const auto hashJson = [](std::uint64_t hash) { return json::text(hexOf(hash)); };
    const auto commandsJson = [](const std::vector<Command>& commands) { return toJson(commands); };
    return json::object({{"format", json::text(format)},
                         {"version", std::to_string(version)},
                         {"model_revision", std::to_string(trace.revision)},
                         {"scenario_hash", hashJson(trace.scenarioHash)},
                         {"commands", byTickJson(trace.commands, "commands", commandsJson)},
                         {"hashes", byTickJson(trace.hashes, "hash", hashJson)}}) +
           "\n";
}

Trace traceFromJson(std::string_view text) {
    const nlohmann::json json = parseJson(text);
    const JsonNode root(json);
    if (const JsonNode node = root.at("format"); !sameButForCase(node.text(), format)) {
        node.refuse("must be " + inQuotes(format) + ", not " + inQuotes(node.text()));
    }
    if (const JsonNode node = root.at("version"); node.wholeNumber(~0U) != version) {
        node.refuse("is " + numberText(node.number()) + ", and this runtime reads version " +
                    std::to_string(version));
    }
    Trace trace{.revision = static_cast<std::uint32_t>(root.at("model_revision").wholeNumber(~0U)),
                .scenarioHash = readHash(root.at("scenario_hash"))};
    const JsonNode hashes = root.at("hashes");
    trace.hashes = readByTick<std::uint64_t>(hashes, "hash", readHash);
    if (trace.hashes.empty()) {
        hashes.refuse("is empty, so there is nothing to check");
    }
    const JsonNode commands = root.at("commands");
    trace.commands = readByTick<std::vector<Command>>(
        commands, "commands", [](const JsonNode& node) { return commandsFromJson(node); });
    if (!trace.commands.empty() && trace.commands.rbegin()->first >= trace.hashes.rbegin()->first) {
        commands.refuse("must end before the last hash, or nothing would check them");
    }
    return trace;
}

Conformance checkTrace(std::string_view scenarioText, const Trace& trace, const Execution& execution) {
    World world = worldOf(scenarioText, execution);
    if (trace.revision != modelRevision) {
        return {false, "the trace comes from model revision " + std::to_string(trace.revision) +
                           ", and this runtime is revision " + std::to_string(modelRevision)};
    }
    if (hashOfJson(scenarioText) != trace.scenarioHash) {
        return {false, "the scenario has been changed since the trace was made; export it again"};
    }
    return replay(std::move(world), trace);
}

} // namespace throng
