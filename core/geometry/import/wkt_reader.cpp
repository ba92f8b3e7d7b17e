#include "geometry/import/wkt_reader.h"

#include "geometry/import/words.h"
#include "model/limits.h"

namespace throng {
namespace {

constexpr std::size_t mostPolygons = 10'000;

class WktParser {
public:
    explicit WktParser(std::string_view text) : text_(text), lines_(text) { advance(); }

    WalkableArea readAll(Warnings& notes) {
        while (!token_.empty()) {
            skipReferenceSystem();
            readGeometry(0);
            take(";");
        }
        if (area_.polygons.empty()) {
            throw InputError("the file holds no polygon, so nothing in it is walkable");
        }
        if (leftOut_ > 0) {
            notes.push_back("left out: points and lines, which have no area (" + countText(leftOut_) + ")");
        }
        if (hasHeights_) {
            notes.emplace_back("left out: the points' Z or M values; all the ground is level");
        }
        return std::move(area_);
    }

private:
    void advance() {
        start_ = std::min(text_.find_first_not_of(whiteSpace, start_ + token_.size()), text_.size());
        const std::size_t end = text_.find_first_of(" \t\r\n(),;=", start_);
        token_ = text_.substr(start_, std::max<std::size_t>(end - start_, 1));
    }

    bool take(std::string_view word) {
        const bool found = sameButForCase(token_, word);
        if (found) {
            advance();
        }
        return found;
    }

    [[noreturn]] void refuse(const std::string& cause) {
        throw InputError(lines_.placeOf(start_) + ": " + cause);
    }

    [[noreturn]] void refuseToken(const std::string& expected) {
        refuse(token_.empty() ? "the file ends too soon; it may have been cut off"
                              : "expected " + expected + ", not " + inQuotes(token_));
    }

    // "EMPTY", or "(item, item, …)".
    template <class ReadItem>
    void readList(const ReadItem& readItem) {
        if (take("empty")) {
            return;
        }
        if (!take("(")) {
            refuseToken(R"("(" or EMPTY)");
        }
        do {
            readItem();
        } while (take(","));
        if (!take(")")) {
            refuseToken("\",\" or \")\"");
        }
    }

    // PostGIS writes "SRID=25832;" in front.
    void skipReferenceSystem() {
        if (take("srid") && take("=")) {
            if (token_ == "4326") {
                refuse("SRID 4326 is in degrees of longitude and latitude; project it to metres first");
            }
            advance();
            take(";");
        }
    }

    void readGeometry(std::size_t depth) {
        if (depth == limits::nesting) {
            refuse("collections are nested more than " + countText(limits::nesting) +
                   " deep, which is the limit");
        }
        const auto takeType = [&](std::initializer_list<std::string> types) {
            for (const std::string& type : types) {
                if (take(type) || take(type + "z") || take(type + "m") || take(type + "zm")) {
                    if (isOneOf(inLowerCase(token_), {"z", "m", "zm"})) {
                        advance();
                    }
                    return true;
                }
            }
            return false;
        };
        if (takeType({"polygon", "triangle"})) {
            readPolygon();
        } else if (takeType({"multipolygon", "tin", "polyhedralsurface"})) {
            readList([&] { readPolygon(); });
        } else if (takeType({"geometrycollection"})) {
            readList([&] { readGeometry(depth + 1); });
        } else if (takeType({"point", "multipoint", "linestring", "linearring", "multilinestring"})) {
            skipBrackets();
        } else {
            refuseToken("POLYGON, MULTIPOLYGON or GEOMETRYCOLLECTION");
        }
    }

    void skipBrackets() {
        if (take("empty")) {
            return;
        }
        ++leftOut_;
        std::size_t open = 0;
        do {
            if (token_.empty() || (open == 0 && token_ != "(")) {
                refuseToken(R"("(" or EMPTY)");
            }
            open += token_ == "(" ? 1 : 0;
            open -= token_ == ")" ? 1 : 0;
            advance();
        } while (open > 0);
    }

    void readPolygon() {
        WktPolygon polygon{lines_.placeOf(start_)};
        std::size_t numbersEach = 0;
        readList([&] {
            std::vector<glm::dvec2> ring;
            readList([&] { ring.push_back(readPoint(numbersEach)); });
            if (!ring.empty()) {
                polygon.rings.push_back(std::move(ring));
            }
        });
        if (polygon.rings.empty()) {
            return;
        }
        if (area_.polygons.size() == mostPolygons) {
            refuse("there are more than " + countText(mostPolygons) + " polygons, which is the limit");
        }
        area_.polygons.push_back(std::move(polygon));
    }

    // A decimal comma, or a missing comma, shows as a point with another count of numbers than the first.
    glm::dvec2 readPoint(std::size_t& numbersEach) {
        glm::dvec2 point(0, 0);
        std::size_t count = 0;
        for (; count == 0 || (token_ != "," && token_ != ")"); ++count, advance()) {
            const std::optional<double> number = parseNumber(token_);
            if (!number) {
                refuseToken("a number");
            }
            if (count < 2) {
                point[static_cast<int>(count)] = *number;
            } else {
                hasHeights_ = hasHeights_ || *number != 0;
            }
        }
        numbersEach = numbersEach == 0 ? std::clamp<std::size_t>(count, 2, 4) : numbersEach;
        if (count != numbersEach) {
            refuse("a point has " + counted(count, "number") + " instead of " + countText(numbersEach) +
                   R"(; write points as "1.5 2", with commas only between them)");
        }
        if (++points_ > limits::wallEdges) {
            refuse("there are more than " + countText(limits::wallEdges) + " points, which is the limit");
        }
        return point;
    }

    std::string_view text_;
    LineCounter lines_;
    std::size_t start_ = 0;
    std::string_view token_; // empty at the end
    WalkableArea area_;
    std::size_t points_ = 0;
    std::size_t leftOut_ = 0;
    bool hasHeights_ = false;
};

} // namespace

WalkableArea readWkt(std::string_view text, Warnings& notes) {
    return WktParser(text).readAll(notes);
}

} // namespace throng
