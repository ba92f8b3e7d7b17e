#include "sim/ground/cliffs.h"

namespace throng {
namespace {

constexpr double finestSpacing = 0.5;
// Very long edges, and those under very many hills and slopes, are sampled more coarsely.
constexpr double mostSamples = 200'000;
constexpr double mostFeaturesSampled = 10'000'000;
constexpr double tolerance = 0.002; // of a height; a lower jump is none
constexpr double shortestPiece = 0.001;
constexpr std::ptrdiff_t longestRun = 32; // samples merged into one cliff
constexpr double crackDepth = 0.1;        // anything shallower is just a bend in the ground

// The ground on both sides of an edge, at some distance along it.
struct Knot {
    double along;
    double left;
    double right;
    double foot; // on the lower side

    double jump() const { return left - right; }
};

Knot between(const Knot& from, const Knot& to, double share) {
    const auto mixed = [&](double a, double b) { return a + (b - a) * share; };
    return {mixed(from.along, to.along), mixed(from.left, to.left), mixed(from.right, to.right),
            mixed(from.foot, to.foot)};
}

bool liesBetween(const Knot& knot, const Knot& from, const Knot& to) {
    const Knot straight = between(from, to, (knot.along - from.along) / (to.along - from.along));
    return std::abs(knot.left - straight.left) <= tolerance &&
           std::abs(knot.right - straight.right) <= tolerance &&
           std::abs(knot.foot - straight.foot) <= tolerance;
}

class EdgeSurvey {
public:
    EdgeSurvey(const Ground& ground, const Wall& edge, double spacing)
        : ground_(ground), edge_(edge), length_(lengthOf(edge.b - edge.a)),
          direction_((edge.b - edge.a) / length_), knots_{knotAt(0)} {
        const int pieces = 1 + static_cast<int>(length_ / spacing);
        for (int piece = 1; piece <= pieces; ++piece) {
            advanceTo(knotAt(piece == pieces ? length_ : length_ * piece / pieces));
        }
    }

    void addCliffsTo(std::vector<Cliff>& cliffs) const {
        for (auto first = knots_.begin(); first + 1 != knots_.end();) {
            auto last = first + 1;
            const auto isStraightToNext = [&](const Knot& knot) {
                return liesBetween(knot, *first, last[1]);
            };
            while (last + 1 != knots_.end() && last - first < longestRun &&
                   std::all_of(first + 1, last + 1, isStraightToNext)) {
                ++last;
            }
            if (first->jump() * last->jump() < 0) {
                const Knot level = between(*first, *last, first->jump() / (first->jump() - last->jump()));
                addCliff(*first, level, cliffs);
                addCliff(level, *last, cliffs);
            } else {
                addCliff(*first, *last, cliffs);
            }
            first = last;
        }
    }

private:
    double footBeside(Point point, Point side, double height) const {
        const GroundSample across = ground_.at(point + side * crackWidth);
        const double carriedOn = across.height - dot(across.gradient, side) * crackWidth;
        return std::min(carriedOn, across.height) > height + crackDepth ? carriedOn : height;
    }

    Knot knotAt(double along) const {
        const double inset = std::min(1e-4, length_ / 4); // a corner itself is on neither side
        const Point point = edge_.a + direction_ * std::clamp(along, inset, length_ - inset);
        const Point side = leftOf(direction_);
        const double left = ground_.heightAt(point + side * 1e-7);
        const double right = ground_.heightAt(point - side * 1e-7);
        return {along, left, right,
                left < right ? footBeside(point, side, left) : footBeside(point, -side, right)};
    }

    // Adds knots until the ground is straight between any two.
    void advanceTo(const Knot& end) {
        std::vector<Knot> ahead{end};
        while (!ahead.empty()) {
            const Knot middle = knotAt((knots_.back().along + ahead.back().along) / 2);
            if (ahead.back().along - knots_.back().along < shortestPiece ||
                liesBetween(middle, knots_.back(), ahead.back())) {
                knots_.push_back(ahead.back());
                ahead.pop_back();
            } else {
                ahead.push_back(middle);
            }
        }
    }

    Point placeOf(const Knot& knot) const {
        return knot.along == length_ ? edge_.b : edge_.a + direction_ * knot.along;
    }

    void addCliff(const Knot& from, const Knot& to, std::vector<Cliff>& cliffs) const {
        if (std::max(std::abs(from.jump()), std::abs(to.jump())) <= tolerance ||
            placeOf(from) == placeOf(to)) {
            return;
        }
        if (from.jump() + to.jump() > 0) {
            cliffs.push_back({{placeOf(from), placeOf(to)}, {from.foot, to.foot}, {from.left, to.left}});
        } else {
            cliffs.push_back({{placeOf(to), placeOf(from)}, {to.foot, from.foot}, {to.right, from.right}});
        }
    }

    const Ground& ground_;
    Wall edge_;
    double length_;
    Point direction_;
    std::vector<Knot> knots_;
};

std::vector<Cliff> survey(const Arena& arena, const Ground& ground) {
    std::vector<Wall> edges;
    for (const Slope& slope : arena.slopes) {
        forEachEdge(slope.polygon, [&](Point from, Point to) { edges.push_back({from, to}); });
    }
    if (arena.bounds.edges == Edges::Wrap && arena.terrain) { // its opposite sides need not match
        const auto [min, max] = boxOf(arena.bounds);
        edges.push_back({min, {max.x, min.y}});
        edges.push_back({min, {min.x, max.y}});
    }
    double totalLength = 0;
    for (const Wall& edge : edges) {
        totalLength += lengthOf(edge.b - edge.a);
    }
    const double samples = std::min(mostSamples, mostFeaturesSampled / ground.mostOverlapping());
    std::vector<Cliff> cliffs;
    for (const Wall& edge : edges) {
        EdgeSurvey(ground, edge, std::max(finestSpacing, totalLength / samples)).addCliffsTo(cliffs);
    }
    return cliffs;
}

std::vector<Wall> linesOf(const std::vector<Cliff>& cliffs) {
    std::vector<Wall> lines(cliffs.size());
    std::transform(cliffs.begin(), cliffs.end(), lines.begin(),
                   [](const Cliff& cliff) { return cliff.line; });
    return lines;
}

} // namespace

double Cliff::topNear(Point point) const {
    const Point along = line.b - line.a;
    return topAt(std::clamp(dot(point - line.a, along) / squaredLength(along), 0.0, 1.0));
}

std::optional<Wall> Cliff::partAbove(double level, double step) const {
    double first = 0;
    double last = 1;
    for (const Point excess : {top - level, top - foot - step}) {
        if (excess[0] <= 0 && excess[1] <= 0) {
            return std::nullopt;
        }
        if (excess[0] < 0) {
            first = std::max(first, excess[0] / (excess[0] - excess[1]));
        } else if (excess[1] < 0) {
            last = std::min(last, excess[0] / (excess[0] - excess[1]));
        }
    }
    const Point along = line.b - line.a;
    const Wall part{line.a + along * first, last == 1 ? line.b : line.a + along * last};
    return first < last && squaredLength(part.b - part.a) > 1e-12 ? std::optional(part) : std::nullopt;
}

Cliffs::Cliffs(const Arena& arena, const Ground& ground)
    : cliffs_(survey(arena, ground)), grid_(linesOf(cliffs_), arena.bounds) {}

void Cliffs::find(const Box& box, NearWalls& scratch, std::vector<Cliff>& found) const {
    found.clear();
    grid_.forEachIn(box, scratch, [&](const Wall& line, std::uint32_t index) {
        found.push_back({line, cliffs_[index].foot, cliffs_[index].top});
    });
}

} // namespace throng
