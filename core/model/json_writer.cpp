#include "model/json_writer.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace throng::json {
namespace {

// With float as its number type, the library writes 0.15 rather than 0.15000000596046448.
using FloatJson =
    nlohmann::basic_json<std::map, std::vector, std::string, bool, std::int64_t, std::uint64_t, float>;

std::string onOneLine(char open, const std::vector<std::string>& items, char close) {
    std::string joined(1, open);
    for (const std::string& item : items) {
        joined.append(joined.size() > 1 ? ", " : "").append(item);
    }
    return std::move(joined) + close;
}

std::string onManyLines(char open, const std::vector<std::string>& items, char close) {
    std::string joined(1, open);
    for (const std::string& item : items) {
        joined += joined.size() > 1 ? ",\n  " : "\n  ";
        std::size_t line = 0;
        for (std::size_t end = item.find('\n'); end != std::string::npos; end = item.find('\n', line)) {
            joined.append(item, line, end - line).append("\n  ");
            line = end + 1;
        }
        joined.append(item, line);
    }
    return std::move(joined) + (items.empty() ? "" : "\n") + close;
}

std::vector<std::string> asItems(const Members& members) {
    std::vector<std::string> items;
    for (const auto& [key, value] : members) {
        items.push_back(text(key) + ": " + value);
    }
    return items;
}

} // namespace

std::string number(float value) {
    // Most corners of a level are whole numbers, and this gives the library's digits far sooner.
    if (value != 0 && std::abs(value) < 1e5F && value == std::trunc(value)) {
        return std::to_string(static_cast<int>(value));
    }
    std::string digits = FloatJson(value).dump();
    // "-0" would be read back as the integer 0, and lose its sign.
    if (digits.ends_with(".0") && digits != "-0.0") {
        digits.resize(digits.size() - 2);
    }
    return digits;
}

std::string text(std::string_view value) {
    return FloatJson(std::string(value)).dump(-1, ' ', false, FloatJson::error_handler_t::replace);
}

std::string inlineList(const std::vector<std::string>& items) {
    return onOneLine('[', items, ']');
}

std::string inlineObject(const Members& members) {
    return onOneLine('{', asItems(members), '}');
}

std::string list(const std::vector<std::string>& items) {
    return onManyLines('[', items, ']');
}

std::string object(const Members& members) {
    return onManyLines('{', asItems(members), '}');
}

} // namespace throng::json
