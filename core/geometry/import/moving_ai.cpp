#include "geometry/import/moving_ai.h"

#include "geometry/import/words.h"

#include <algorithm>
#include <cmath>

namespace throng {
namespace {

constexpr std::string_view freeCells = ".GSgs";
constexpr std::string_view solidCells = "@OTWotw";

// The lines that are not blank, whether they end in LF, CRLF or CR.
class Lines {
public:
    explicit Lines(std::string_view text) : rest_(text) {}

    std::optional<std::string_view> next() {
        while (!rest_.empty()) {
            const std::size_t end = std::min(rest_.find_first_of("\r\n"), rest_.size());
            const std::string_view line = trimmed(rest_.substr(0, end));
            rest_.remove_prefix(std::min(rest_.size(), end + (rest_.substr(end, 2) == "\r\n" ? 2 : 1)));
            ++number_;
            if (!line.empty()) {
                return line;
            }
        }
        return std::nullopt;
    }

    std::string place() const { return "line " + std::to_string(std::max<std::size_t>(number_, 1)); }
    [[noreturn]] void refuse(const std::string& cause) const { throw InputError(place() + ": " + cause); }

private:
    std::string_view rest_;
    std::size_t number_ = 0;
};

glm::ivec2 readHeader(Lines& lines) {
    constexpr double mostCells = 1'000'000; // along one side
    glm::ivec2 size(0, 0);
    while (const auto line = lines.next()) {
        const std::string word = inLowerCase(line->substr(0, line->find_first_of(whiteSpace)));
        const std::string_view value = trimmed(line->substr(word.size()));
        if (word == "width" || word == "height") {
            const std::optional<double> cells = parseNumber(value);
            if (!cells || *cells < 1 || *cells > mostCells || *cells != std::floor(*cells)) {
                lines.refuse(word + " must be a whole number from 1 to " + numberText(mostCells) + ", not " +
                             inQuotes(value));
            }
            (word == "width" ? size.x : size.y) = static_cast<int>(*cells);
        } else if (word == "map") {
            if (size.x == 0 || size.y == 0) {
                lines.refuse(std::string("the header gives no ") + (size.x == 0 ? "width" : "height"));
            }
            return size;
        } else if (word != "type") {
            lines.refuse(R"(a Moving AI map starts with "type", "height", "width" and "map", not )" +
                         inQuotes(*line));
        }
    }
    lines.refuse(R"(the file ends before the line "map"; it may have been cut off)");
}

} // namespace

CellMap readMovingAi(std::string_view text, Warnings& warnings) {
    Lines lines(text);
    const glm::ivec2 size = readHeader(lines);
    // The rows come first, so that memory follows the file and not what its header claims.
    std::vector<std::string_view> rows;
    const std::string known = std::string(freeCells) + std::string(solidCells);
    bool warned = false;
    while (const auto row = lines.next()) {
        if (std::ssize(rows) == size.y) {
            lines.refuse("there are more rows than the height, " + std::to_string(size.y));
        }
        if (std::ssize(*row) != size.x) {
            lines.refuse("the row has " + countText(row->size()) + " cells, but the width is " +
                         countText(size.x));
        }
        if (const std::size_t odd = row->find_first_not_of(known); odd != std::string_view::npos && !warned) {
            warnings.push_back(lines.place() + ", column " + std::to_string(odd + 1) + ": " +
                               inQuotes(row->substr(odd, 1)) +
                               R"( is no known cell; all but ".", "G" and "S" count as walls)");
            warned = true;
        }
        rows.push_back(*row);
    }
    if (std::ssize(rows) < size.y) {
        lines.refuse("the file ends after " + countText(rows.size()) + " of " + countText(size.y) +
                     " rows; it may have been cut off");
    }
    CellMap map{size.x, size.y};
    std::reverse(rows.begin(), rows.end());
    for (const std::string_view row : rows) {
        for (const char cell : row) {
            map.solid.push_back(freeCells.find(cell) == std::string_view::npos);
        }
    }
    return map;
}

void layOut(const CellMap& map, const ImportOptions& /*options*/, Import& result) {
    const glm::dvec2 size = glm::dvec2(map.width, map.height) * result.cellSize;
    checkLevelSize(size, result.cellSize, "cell");
    Arena& arena = result.scenario.arena;
    arena.bounds.max = {size, arena.bounds.max.z};
    arena.obstacles = outlinesOf(map, result.cellSize, result.height);
}

} // namespace throng
