// The operations of regions.h that make new regions.
#include "geometry/overlay.h"
#include "geometry/region_cleaning.h"
#include "model/input_error.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <limits>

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

} // namespace

std::vector<Region> unionOf(const std::vector<Region>& regions) {
    std::vector<Boxed> apart;
    for (const Region& region : regions) {
        Boxed growing(region);
        for (auto other = apart.begin(); other != apart.end();) {
            std::vector<Region> united;
            if (other->mayTouch(growing)) {
                united = combined(other->region, growing.region, &Overlay::united);
            }
            if (united.size() == 1) {
                growing = Boxed(std::move(united.front()));
                other = apart.erase(other);
            } else {
                ++other;
            }
        }
        apart.push_back(std::move(growing));
    }
    return unboxed(std::move(apart));
}

std::vector<Region> differenceOf(const std::vector<Region>& regions, const std::vector<Region>& cutters) {
    std::vector<Boxed> pieces;
    for (Region& region : unionOf(regions)) {
        pieces.emplace_back(std::move(region));
    }
    for (const Region& region : cutters) {
        const Boxed cutter(region);
        std::vector<Boxed> left;
        for (Boxed& piece : pieces) {
            if (!piece.mayTouch(cutter) || !intersect(piece.region, region)) {
                left.push_back(std::move(piece));
                continue;
            }
            for (Region& part : combined(piece.region, region, &Overlay::remainder)) {
                left.emplace_back(std::move(part));
            }
        }
        pieces = std::move(left);
    }
    return unboxed(std::move(pieces));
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
