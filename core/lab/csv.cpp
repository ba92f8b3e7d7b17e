#include "lab/csv.h"

namespace throng {

std::string csvField(std::string_view text) {
    std::string field = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
    for (const char character : text) {
        field.append(character == '"' ? 2 : 1, character);
    }
    return field.find_first_of(",;\"\t\r\n") == std::string::npos ? field : '"' + field + '"';
}

} // namespace throng
