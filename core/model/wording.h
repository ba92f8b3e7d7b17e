#pragma once

#include "model/input_error.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The pieces that messages are made of. None depends on the locale.
namespace throng {

std::string numberText(double value);     // "0.15", "4000000"
std::string countText(std::size_t count); // "4,000,000"

// In double quotes, shortened if long, and with control characters made visible.
std::string inQuotes(std::string_view text);

// `unknown key "cohesian"; did you mean "cohesion"?`, where `kind` is "key".
std::string unknownName(std::string_view kind, std::string_view name,
                        const std::vector<std::string_view>& known);

// Empty unless the whole text is one finite number.
std::optional<double> parseNumber(std::string_view text);

// Runs the action. If it throws InputError, the message gains the prefix.
template <class Action>
decltype(auto) withErrorPrefix(const std::string& prefix, const Action& action) {
    try {
        return action();
    } catch (const InputError& error) {
        throw InputError(prefix + error.what());
    }
}

} // namespace throng
