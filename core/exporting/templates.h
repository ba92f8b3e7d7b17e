#pragma once

#include <map>
#include <string>
#include <string_view>

// Puts values into a target's text files, so that a user's words stay words wherever they land.
namespace throng {

using TemplateValues = std::map<std::string, std::string, std::less<>>;

// Replaces each @KEY@ that has a value. What it puts in is not searched again.
std::string filledIn(std::string_view text, const TemplateValues& values);

std::string asMarkdown(std::string_view text);   // on one line
std::string asHtml(std::string_view text);       // for an element or an attribute
std::string asJsonString(std::string_view text); // with its quotes; safe in a script too

// Lower-case letters, digits and hyphens that every system takes as a file's name. It may be empty.
std::string asFileName(std::string_view text);

} // namespace throng
