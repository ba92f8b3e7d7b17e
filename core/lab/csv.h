#pragma once

#include <string>
#include <string_view>

namespace throng {

// A user's text as one field that a spreadsheet shows as text: quoted where needed, and behind an
// apostrophe if it starts like a formula.
std::string csvField(std::string_view text);

} // namespace throng
