// The operations of regions.h that make new regions.
#include "geometry/overlay.h"
#include "geometry/region_cleaning.h"
#include "model/input_error.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <functional>
#include <limits>
#include <span>
#include <utility>

namespace throng {
namespace {

// A region with the box around it, widened by the reach of snapping.
struct Boxed {
    explicit Boxed(Region shape) : region(std::move(shape)) {
        const auto margin = static_cast<float>(toleranceFor(region));
        for (const glm::vec2 point : region.polygon) {
            min = glm::min(min, point - margin);
            max = glm::max(max, point + margin);
        }
    }

    bool mayTouch(const Boxed& other) const {
        return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y && other.min.y <= max.y;
    }

    glm::vec2 centre() const { return (min + max) / 2.0F; }

    Region region;
    glm::vec2 min{std::numeric_limits<float>::max()};
    glm::vec2 max{std::numeric_limits<float>::lowest()};
};

std::vector<Region> unboxed(std::vector<Boxed> all) {
    std::vector<Region> regions;
    regions.reserve(all.size());
    for (Boxed& one : all) {
        regions.push_back(std::move(one.region));
    }
    return regions;
}

double totalArea(const std::vector<Region>& regions) {
    double area = 0;
    for (const Region& region : regions) {
        area += areaOf(region);
    }
    return area;
}

// Whether what is left is valid.
bool tidyAll(std::vector<Region>& regions, double tolerance) {
    std::vector<Region> kept;
    for (const Region& region : regions) {
        if (std::optional<Region> tidy = tidied(region, tolerance)) {
            if (flawOf(*tidy)) {
                return false;
            }
            kept.push_back(std::move(*tidy));
        }
    }
    regions = std::move(kept);
    return true;
}

// In tolerances.
struct Attempt {
    double snap = 0;
    glm::dvec2 nudge{}; // of the second region, out of whatever coincidence Boost stumbled on
};

constexpr std::array<Attempt, 7> attempts{
    {{1}, {4}, {0}, {16}, {0, {2.3, 1.4}}, {0, {-3.1, 5.3}}, {1, {-17.9, -11.3}}}};

// Boost makes the union and the difference separately, so each vouches for the other by their areas.
std::vector<Region> combined(const Region& a, const Region& b, std::vector<Region> Overlay::*wanted) {
    const double tolerance = std::max(toleranceFor(a), toleranceFor(b));
    const double slack = tolerance * (perimeterOf(a) + perimeterOf(b));
    for (const Attempt& attempt : attempts) {
        Region first = a;
        Region second = b;
        forEachRing(second, [&](Ring& ring) {
            for (glm::vec2& point : ring) {
                point += glm::vec2(attempt.nudge * tolerance);
            }
        });
        if (attempt.snap > 0) {
            snapTogether(first, second, attempt.snap * tolerance);
        }
        if ((first != a && flawOf(first)) || (second != b && flawOf(second))) {
            continue;
        }
        std::optional<Overlay> overlay = overlayOf(first, second);
        if (!overlay) {
            continue;
        }
        const double united = totalArea(overlay->united);
        const double remainder = totalArea(overlay->remainder);
        const bool addsUp = std::abs(united - remainder - areaOf(second)) <= slack &&
                            united >= areaOf(first) - slack && remainder <= areaOf(first) + slack;
        if (addsUp && tidyAll((*overlay).*wanted, tolerance)) {
            return std::move((*overlay).*wanted);
        }
    }
    throw InputError("the shapes meet too finely to be combined; move one of them a little");
}

// The band along one segment, with the wedge that fills the outside of the turn to `next`.
Ring bandAlong(glm::dvec2 from, glm::dvec2 to, std::optional<glm::dvec2> next, double halfWidth) {
    constexpr double longestMitre = 4; // in half widths; a sharper corner is cut off
    const auto leftOf = [](glm::dvec2 run) { return glm::normalize(glm::dvec2(-run.y, run.x)); };
    const glm::dvec2 left = leftOf(to - from);
    const double outward = next && glm::dot(left, *next - to) < 0 ? halfWidth : -halfWidth;
    Ring band{from - left * outward, from + left * outward, to + left * outward};
    if (next) {
        const glm::dvec2 nextLeft = leftOf(*next - to);
        const double cosine = glm::dot(left, nextLeft);
        if (1 + cosine >= 2 / (longestMitre * longestMitre)) {
            band.back() = to + (left + nextLeft) * (outward / (1 + cosine));
        }
        band.emplace_back(to + nextLeft * outward);
        band.emplace_back(to);
    }
    band.emplace_back(to - left * outward);
    return band;
}

// Up to so many regions, it is quickest to take them one after another.
constexpr std::size_t few = 16;

// Takes all that join the region out of `apart`, and makes them part of it. False if there were none.
bool absorb(Boxed& growing, std::vector<Boxed>& apart) {
    const std::size_t before = apart.size();
    for (auto other = apart.begin(); other != apart.end();) {
        std::vector<Region> both;
        if (other->mayTouch(growing)) {
            both = combined(other->region, growing.region, &Overlay::united);
        }
        if (both.size() == 1) {
            growing = Boxed(std::move(both.front()));
            other = apart.erase(other);
        } else {
            ++other;
        }
    }
    return apart.size() < before;
}

void sortAlongLongerSide(std::span<Boxed> regions) {
    glm::vec2 min = regions.front().centre();
    glm::vec2 max = min;
    for (const Boxed& one : regions) {
        min = glm::min(min, one.centre());
        max = glm::max(max, one.centre());
    }
    const int axis = max.x - min.x >= max.y - min.y ? 0 : 1;
    std::stable_sort(regions.begin(), regions.end(),
                     [&](const Boxed& a, const Boxed& b) { return a.centre()[axis] < b.centre()[axis]; });
}

// Adding many to one growing outline would take the square of their number, so each half is united first.
std::vector<Boxed> uniteAll(std::span<Boxed> regions) {
    std::vector<Boxed> apart;
    if (regions.size() <= few) {
        for (Boxed& one : regions) {
            absorb(one, apart);
            apart.push_back(std::move(one));
        }
        return apart;
    }
    sortAlongLongerSide(regions);
    apart = uniteAll(regions.first(regions.size() / 2));
    std::vector<Boxed> untouched;
    for (Boxed& one : uniteAll(regions.subspan(regions.size() / 2))) {
        std::vector<Boxed>& place = absorb(one, apart) ? apart : untouched;
        place.push_back(std::move(one));
    }
    std::move(untouched.begin(), untouched.end(), std::back_inserter(apart));
    return apart;
}

// A region on its way through a difference. Holes that are set aside take no part in a cut, and so cost it
// next to nothing.
struct Piece {
    Boxed body;
    std::vector<Boxed> holesAside;

    void setHolesAside() {
        for (Ring& hole : std::exchange(body.region.holes, {})) {
            holesAside.emplace_back(Region{std::move(hole)});
        }
    }

    template <class Test>
    void takeHolesBack(const Test& isWanted) {
        const auto wanted =
            std::stable_partition(holesAside.begin(), holesAside.end(), std::not_fn(isWanted));
        for (auto hole = wanted; hole != holesAside.end(); ++hole) {
            body.region.holes.push_back(std::move(hole->region.polygon));
        }
        holesAside.erase(wanted, holesAside.end());
    }
};

std::vector<Piece> cut(Piece piece, const Region& cutter) {
    std::vector<Piece> parts;
    for (Region& part : combined(piece.body.region, cutter, &Overlay::remainder)) {
        parts.push_back({Boxed(std::move(part))});
    }
    for (auto hole = piece.holesAside.begin(); hole != piece.holesAside.end() && !parts.empty(); ++hole) {
        const auto holds = [&](const Piece& part) {
            const auto isWithin = [&](glm::vec2 point) { return distanceTo(part.body.region, point) == 0; };
            return part.body.mayTouch(*hole) && std::ranges::all_of(hole->region.polygon, isWithin);
        };
        std::find_if(parts.begin(), parts.end() - 1, holds)->holesAside.push_back(std::move(*hole));
    }
    return parts;
}

std::vector<Region> remainderOf(const std::vector<Region>& apart, const std::vector<Region>& cutters,
                                bool setsHolesAside) {
    std::vector<Piece> pieces;
    pieces.reserve(apart.size());
    for (const Region& region : apart) {
        pieces.push_back({Boxed(region)});
    }
    for (const Region& region : cutters) {
        const Boxed cutter(region);
        std::vector<Piece> left;
        for (Piece& piece : pieces) {
            const bool isNear = piece.body.mayTouch(cutter);
            if (isNear && setsHolesAside) {
                piece.setHolesAside();
                piece.takeHolesBack([&](const Boxed& hole) { return hole.mayTouch(cutter); });
            }
            if (isNear && intersect(piece.body.region, region)) {
                std::ranges::move(cut(std::move(piece), region), std::back_inserter(left));
            } else {
                left.push_back(std::move(piece));
            }
        }
        pieces = std::move(left);
    }
    std::vector<Region> regions;
    regions.reserve(pieces.size());
    for (Piece& piece : pieces) {
        piece.takeHolesBack([](const Boxed&) { return true; });
        regions.push_back(std::move(piece.body.region));
    }
    return regions;
}

} // namespace

std::vector<Region> unionOf(const std::vector<Region>& regions) {
    std::vector<Boxed> boxed(regions.begin(), regions.end());
    return unboxed(uniteAll(boxed));
}

std::vector<Region> differenceOf(const std::vector<Region>& regions, const std::vector<Region>& cutters) {
    const std::vector<Region> apart = unionOf(regions);
    if (cutters.size() > few) {
        // A cut may bend an edge by a hair, and so across a hole that touches that edge and was set aside.
        std::vector<Region> remainder = remainderOf(apart, cutters, true);
        if (std::none_of(remainder.begin(), remainder.end(), flawOf)) {
            return remainder;
        }
    }
    return remainderOf(apart, cutters, false);
}

std::vector<Region> thickened(const std::vector<glm::vec2>& line, bool closed, float thickness) {
    const double tolerance = toleranceFor({line});
    const auto coincide = [&](glm::vec2 a, glm::vec2 b) { return glm::distance(a, b) <= 4 * tolerance; };
    std::vector<glm::vec2> points = line;
    points.erase(std::unique(points.begin(), points.end(), coincide), points.end());
    if (points.size() > 2 && coincide(points.front(), points.back())) {
        points.pop_back();
        closed = true;
    }
    const std::size_t count = points.size();
    if (count < 2 || !(thickness > 0)) {
        return {};
    }
    closed = closed && count > 2;
    std::vector<Region> bands;
    for (std::size_t i = 0; i < (closed ? count : count - 1); ++i) {
        std::optional<glm::dvec2> next;
        if (closed || i + 2 < count) {
            next = points[(i + 2) % count];
        }
        bands.push_back({bandAlong(points[i], points[(i + 1) % count], next, thickness / 2.0)});
    }
    if (!tidyAll(bands, tolerance)) {
        throw InputError("the line is too fine to be given a thickness");
    }
    return unionOf(bands);
}

} // namespace throng
