#include "geometry/import/tiled_tree.h"

#include "geometry/import/words.h"

#include <cmath>
#include <limits>

namespace throng {

const TiledNode* TiledNode::child(std::string_view childTag) const {
    const auto found = std::find_if(children.begin(), children.end(),
                                    [&](const TiledNode& one) { return one.tag == childTag; });
    return found == children.end() ? nullptr : &*found;
}

std::string TiledNode::text(std::string_view key) const {
    const auto found = values.find(key);
    return found == values.end() ? std::string() : found->second;
}

std::optional<double> TiledNode::number(std::string_view key) const {
    if (!values.contains(key)) {
        return std::nullopt;
    }
    const std::optional<double> value = parseNumber(text(key));
    if (!value) {
        refuse(std::string(key) + " must be a number such as 12.5, not " + inQuotes(text(key)));
    }
    return value;
}

std::optional<std::uint32_t> TiledNode::wholeNumber(std::string_view key) const {
    constexpr double most = std::numeric_limits<std::uint32_t>::max();
    const std::optional<double> value = number(key);
    if (!value) {
        return std::nullopt;
    }
    if (*value < 0 || *value > most || *value != std::floor(*value)) {
        refuse(std::string(key) + " must be a whole number from 0 to " + numberText(most) + ", not " +
               inQuotes(text(key)));
    }
    return static_cast<std::uint32_t>(*value);
}

std::optional<bool> TiledNode::flag(std::string_view key) const {
    if (!values.contains(key)) {
        return std::nullopt;
    }
    const std::string word = inLowerCase(trimmed(text(key)));
    const bool set = word == "true" || parseNumber(word) == 1;
    if (!set && word != "false" && parseNumber(word) != 0) {
        refuse(std::string(key) + " must be 1, 0, true or false, not " + inQuotes(text(key)));
    }
    return set;
}

void TiledNode::refuse(const std::string& cause) const {
    throw InputError(place + ": " + cause);
}

TiledNode readTiledTree(std::string_view text, const std::string& tag) {
    TiledNode root = text.find('{') < text.find('<') ? treeOfJson(text) : treeOfXml(text);
    // Older JSON does not say what it is.
    if (!root.tag.empty() && root.tag != tag) {
        root.refuse("this is a " + inQuotes(root.tag) + ", not a " + tag + " of Tiled's");
    }
    return root;
}

} // namespace throng
