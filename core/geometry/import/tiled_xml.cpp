#include "geometry/import/tiled_tree.h"

#include "geometry/import/words.h"
#include "model/limits.h"

#include <pugixml.hpp>

#include <utility>

#include <iconv.h>

#include <array>
#include <cerrno>

namespace throng {
namespace {

constexpr std::size_t mostTags = 5'000'000;

// Appends as much of the text as is valid in the encoding, as UTF-8, and returns how many bytes that was.
std::size_t convert(std::string_view text, const std::string& encoding, std::string& utf8) {
    iconv_t converter = iconv_open("UTF-8", encoding.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
        throw InputError("line 1: the encoding " + inQuotes(encoding) +
                         " is unknown; save the file as UTF-8");
    }
    char* rest = const_cast<char*>(text.data());
    std::size_t left = text.size();
    for (bool more = true; more;) {
        std::array<char, 4096> piece{};
        char* end = piece.data();
        std::size_t room = piece.size();
        more = iconv(converter, &rest, &left, &end, &room) == static_cast<std::size_t>(-1) && errno == E2BIG;
        utf8.append(piece.data(), end);
    }
    iconv_close(converter);
    return text.size() - left;
}

std::string declaredEncoding(std::string_view text) {
    pugi::xml_document start;
    const std::size_t end = text.find("?>");
    start.load_buffer(text.data(), end == std::string_view::npos ? 0 : end + 2,
                      pugi::parse_declaration | pugi::parse_fragment, pugi::encoding_utf8);
    return start.first_child().attribute("encoding").as_string("UTF-8");
}

// An editor that saves in another encoding leaves the declaration as it was, so that is believed only where
// the text is not UTF-8.
std::string asUtf8(std::string_view text) {
    std::string utf8;
    if (convert(text, "UTF-8", utf8) == text.size()) {
        return utf8;
    }
    utf8.clear();
    const std::string encoding = declaredEncoding(text);
    if (const std::size_t valid = convert(text, encoding, utf8); valid < text.size()) {
        throw InputError(LineCounter(text).placeOf(valid) + ": the text is not valid " + inQuotes(encoding) +
                         "; save the file as UTF-8");
    }
    return utf8;
}

void addChildren(pugi::xml_node element, TiledNode& node, LineCounter& lines, std::size_t depth);

TiledNode nodeOf(pugi::xml_node element, LineCounter& lines, std::size_t depth) {
    TiledNode node{inLowerCase(element.name()), lines.placeOf(element.offset_debug())};
    for (const pugi::xml_attribute attribute : element.attributes()) {
        if (!node.values.emplace(inLowerCase(attribute.name()), attribute.value()).second) {
            node.refuse("the attribute " + inQuotes(attribute.name()) + " is there twice; keep one");
        }
    }
    addChildren(element, node, lines, depth + 1);
    return node;
}

void addChildren(pugi::xml_node element, TiledNode& node, LineCounter& lines, std::size_t depth) {
    if (depth > limits::nesting) {
        node.refuse("it is nested more than " + countText(limits::nesting) +
                    " levels deep, which is the limit");
    }
    for (const pugi::xml_node child : element.children()) {
        const std::string tag = inLowerCase(child.name());
        const bool isCell = tag == "tile" && node.tag != "tileset";
        if (tag == "properties" || tag == "data") {
            addChildren(child, node, lines, depth + 1);
        } else if (child.type() == pugi::node_element && !isCell) {
            node.children.push_back(nodeOf(child, lines, depth));
        }
    }
}

} // namespace

TiledNode treeOfXml(std::string_view text) {
    if (std::cmp_greater(std::count(text.begin(), text.end(), '<'), mostTags)) {
        throw InputError("the file holds more than " + countText(mostTags) + " tags, which is the limit");
    }
    const std::string utf8 = asUtf8(text);
    LineCounter lines(utf8);
    pugi::xml_document document;
    const pugi::xml_parse_result outcome =
        document.load_buffer(utf8.data(), utf8.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!outcome) {
        const bool atTheEnd =
            utf8.find('>', outcome.offset + 1) == std::string::npos && trimmed(utf8).starts_with('<');
        throw InputError(lines.placeOf(outcome.offset) + ": not valid XML: " + outcome.description() +
                         (atTheEnd ? "; the file may have been cut off" : ""));
    }
    TiledNode root = nodeOf(document.document_element(), lines, 0);
    if (const pugi::xml_node second = document.document_element().next_sibling(); !second.empty()) {
        throw InputError(lines.placeOf(second.offset_debug()) + ": there is more after the end of the " +
                         root.tag);
    }
    return root;
}

} // namespace throng
