#include "options.h"

#include "lab/built_in.h"
#include "model/wording.h"

#include <fmt/format.h>

#include <charconv>

namespace throng::cli {

void declareScenario(CLI::App& command, std::string& scenario) {
    command
        .add_option("SCENARIO", scenario,
                    fmt::format("A scenario file, or one that is built in: {}",
                                fmt::join(builtInScenarioKeys(), ", ")))
        ->required()
        ->type_name("");
}

void declareSeed(CLI::App& command, std::optional<std::uint64_t>& seed) {
    command.add_option("--seed", seed, "Replaces the scenario's seed")
        ->transform(wholeNumber(0))
        ->type_name("N");
}

void declareSet(CLI::App& command, std::vector<std::string>& assignments) {
    command
        .add_option("--set", assignments,
                    "Changes a parameter, such as update_budget=200 or zombie.cohesion=0.5; may be repeated")
        ->allow_extra_args(false)
        ->type_name("PATH=VALUE");
}

void declareJson(CLI::App& command, bool& json) {
    command.add_flag("--json", json, "Print the result as one JSON object");
}

CLI::Validator notEmpty() {
    return {[](const std::string& text) { return text.empty() ? "must not be empty" : ""; }, ""};
}

// CLI11 alone would wrap -1 round to a huge count, and read 010 as octal.
CLI::Validator wholeNumber(std::uint64_t min, std::uint64_t max) {
    const auto check = [=](std::string& text) {
        std::uint64_t value = 0;
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
        const std::string_view rest(end, text.data() + text.size());
        const bool isWhole =
            rest.empty() || (rest[0] == '.' && rest.find_first_not_of('0', 1) == std::string::npos);
        if (error != std::errc() || !isWhole || value < min || value > max) {
            return fmt::format("must be a whole number from {} to {}, not {}", min, max, inQuotes(text));
        }
        text = std::to_string(value);
        return std::string();
    };
    return {check, ""};
}

} // namespace throng::cli
