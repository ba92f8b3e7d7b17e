#pragma once

#include <array>
#include <cstdint>
#include <string_view>

// The names that the reader and the writer of scenario and preset files share.
namespace throng::file_format {

constexpr std::string_view scenario = "throng-scenario";
constexpr std::string_view preset = "throng-preset";
constexpr std::uint64_t version = 1;

constexpr std::array<std::string_view, 3> edgeNames{"solid", "wrap", "open"}; // in the order of Edges
constexpr std::array<std::string_view, 2> attitudeNames{"flees", "hunts"};
constexpr std::array<std::string_view, 3> startNames{"time", "cleared", "with_previous"};

} // namespace throng::file_format
