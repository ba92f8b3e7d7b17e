#include "options.h"

#include "model/wording.h"

#include <fmt/core.h>

#include <charconv>

namespace throng::cli {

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
