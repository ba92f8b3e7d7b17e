#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

// JSON laid out for people and for diffs: short values share a line, and floats take the fewest digits
// that give them back.
namespace throng::json {

using Members = std::vector<std::pair<std::string_view, std::string>>; // keys, and values as JSON

std::string number(float value); // must be finite
std::string text(std::string_view value);

std::string inlineList(const std::vector<std::string>& items);
std::string inlineObject(const Members& members);
// These put each item on a line of its own.
std::string list(const std::vector<std::string>& items);
std::string object(const Members& members);

} // namespace throng::json
