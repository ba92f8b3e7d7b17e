#pragma once

#include "model/letter_case.h"
#include "model/wording.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>

// What the readers of text share. None of it depends on the locale.
namespace throng {

constexpr std::string_view whiteSpace = " \t\r\n";

inline std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(whiteSpace), text.size()));
    return text.substr(0, text.find_last_not_of(whiteSpace) + 1);
}

inline bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::find(words.begin(), words.end(), word) != words.end();
}

// "1 point", "1,200 points"
inline std::string counted(std::size_t count, const std::string& thing) {
    return countText(count) + " " + thing + (count == 1 ? "" : "s");
}

// "12.5", "48,147"
inline std::string areaText(double area) {
    return area < 1'000 ? numberText(std::round(area * 10) / 10) : countText(std::llround(area));
}

// "a, b, c and 4 more"
inline std::string listed(const std::vector<std::string>& items, std::size_t most = 8) {
    std::string list;
    for (std::size_t i = 0; i < std::min(items.size(), most); ++i) {
        list += (i == 0 ? "" : i + 1 == items.size() ? " and " : ", ") + items[i];
    }
    return items.size() > most ? list + " and " + countText(items.size() - most) + " more" : list;
}

// Finds the lines of ever later places in a text, whether they end in LF, CRLF or CR.
class LineCounter {
public:
    explicit LineCounter(std::string_view text) : text_(text) {}

    std::string placeOf(std::size_t offset) {
        for (; read_ < std::min(offset, text_.size()); ++read_) {
            line_ +=
                text_[read_] == '\n' || (text_[read_] == '\r' && text_.substr(read_, 2) != "\r\n") ? 1 : 0;
        }
        return "line " + std::to_string(line_);
    }

private:
    std::string_view text_;
    std::size_t read_ = 0;
    std::size_t line_ = 1;
};

} // namespace throng
