#include "exporting/templates.h"

#include "model/json_writer.h"
#include "model/letter_case.h"

#include <fmt/core.h>

#include <algorithm>

namespace throng {
namespace {

bool isAmong(char character, std::string_view set) {
    return set.find(character) != std::string_view::npos;
}

// Control characters become spaces, and each of `special` is written by the pattern, from its code.
std::string escaped(std::string_view text, std::string_view special, std::string_view pattern) {
    std::string result;
    for (const char character : text) {
        const auto code = static_cast<unsigned char>(character);
        if (isAmong(character, special)) {
            result += fmt::format(fmt::runtime(pattern), unsigned{code});
        } else {
            result += code < ' ' ? ' ' : character;
        }
    }
    return result;
}

bool isWindowsDevice(std::string_view name) {
    const bool isPort = name.size() == 4 && (name.starts_with("com") || name.starts_with("lpt")) &&
                        isAmong(name.back(), "0123456789");
    return isPort || name == "con" || name == "prn" || name == "aux" || name == "nul";
}

} // namespace

std::string filledIn(std::string_view text, const TemplateValues& values) {
    std::string result;
    for (std::size_t open = text.find('@'); open != std::string_view::npos; open = text.find('@')) {
        const std::size_t close = text.find('@', open + 1);
        const auto value = close == std::string_view::npos
                               ? values.end()
                               : values.find(text.substr(open + 1, close - open - 1));
        const bool found = value != values.end();
        result += text.substr(0, open);
        result += found ? value->second : "@";
        text.remove_prefix((found ? close : open) + 1);
    }
    return result + std::string(text);
}

std::string asMarkdown(std::string_view text) {
    return escaped(text, "&<>\\`*_[]#|~$", "&#{};");
}

std::string asHtml(std::string_view text) {
    return escaped(text, "&<>\"'", "&#{};");
}

std::string asJsonString(std::string_view text) {
    return escaped(json::text(text), "&<>", "\\u{:04x}");
}

std::string asFileName(std::string_view text) {
    constexpr std::size_t longest = 48;
    std::string name;
    bool afterBreak = false;
    for (const char character : inLowerCase(text)) {
        const bool isPlain = (character >= 'a' && character <= 'z') || (character >= '0' && character <= '9');
        if (isPlain && name.size() < longest) {
            name += afterBreak && !name.empty() ? std::string{'-', character} : std::string{character};
        }
        afterBreak = !isPlain;
    }
    return isWindowsDevice(name) ? "the-" + name : name;
}

} // namespace throng
