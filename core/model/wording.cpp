#include "model/wording.h"

#include "model/letter_case.h"

#include <algorithm>
#include <cmath>
#include <locale>
#include <numeric>
#include <sstream>

namespace throng {
namespace {

constexpr std::size_t longestQuote = 60;
constexpr std::size_t longestList = 8;

std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 0; j < b.size(); ++j) {
            const std::size_t replaced = diagonal + (lowerCase(letter) == lowerCase(b[j]) ? 0 : 1);
            diagonal = row[j + 1];
            row[j + 1] = std::min({replaced, row[j] + 1, row[j + 1] + 1});
        }
    }
    return row.back();
}

} // namespace

std::string numberText(double value) {
    std::ostringstream text;
    text.imbue(std::locale::classic());
    text.precision(value == std::floor(value) && std::abs(value) < 1e15 ? 15 : 7);
    text << value;
    return text.str();
}

std::string countText(std::size_t count) {
    std::string text = std::to_string(count);
    for (std::size_t end = text.size(); end > 3; end -= 3) {
        text.insert(end - 3, ",");
    }
    return text;
}

std::string inQuotes(std::string_view text) {
    std::size_t length = std::min(text.size(), longestQuote);
    const auto continuesCharacter = [](char byte) {
        return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
    };
    while (length > 0 && length < text.size() && continuesCharacter(text[length])) {
        --length;
    }
    std::string quoted = "\"";
    for (const char byte : text.substr(0, length)) {
        const auto code = static_cast<unsigned char>(byte);
        if (code < 0x20 || code == 0x7F) {
            quoted += {'\\', 'x', "0123456789abcdef"[code / 16], "0123456789abcdef"[code % 16]};
        } else {
            quoted += byte;
        }
    }
    return quoted + (length < text.size() ? "...\"" : "\"");
}

std::string unknownName(std::string_view kind, std::string_view name,
                        const std::vector<std::string_view>& known) {
    std::string message = "unknown " + std::string(kind) + " " + inQuotes(name);
    if (known.empty()) {
        return message;
    }
    const auto distanceTo = [&](std::string_view other) {
        return editDistance(name.substr(0, longestQuote), other.substr(0, longestQuote));
    };
    const std::string_view nearest = *std::min_element(
        known.begin(), known.end(), [&](auto a, auto b) { return distanceTo(a) < distanceTo(b); });
    if (distanceTo(nearest) * 2 <= std::max(name.size(), nearest.size())) {
        return message + "; did you mean " + inQuotes(nearest) + "?";
    }
    for (std::size_t i = 0; i < known.size() && known.size() <= longestList; ++i) {
        message += (i == 0 ? "; expected " : i + 1 == known.size() ? " or " : ", ") + inQuotes(known[i]);
    }
    return message;
}

std::optional<double> parseNumber(std::string_view text) {
    std::istringstream stream{std::string(text)};
    stream.imbue(std::locale::classic());
    double value = 0;
    char rest = 0;
    if (!(stream >> value) || stream >> rest || !std::isfinite(value)) {
        return std::nullopt;
    }
    return value;
}

} // namespace throng
