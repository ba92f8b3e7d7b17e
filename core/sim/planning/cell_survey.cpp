#include "sim/planning/cell_survey.h"

namespace throng {
namespace {

// These bound the work and the memory for a cell beside finely divided curves.
constexpr std::size_t mostPlaces = 24;
constexpr std::size_t mostSides = 64;

constexpr double halfDiagonal = 0.71;

} // namespace

Point keptWithin(const Bounds& bounds, Point point, double margin) {
    if (bounds.edges != Edges::Solid) {
        return point;
    }
    const auto [min, max] = boxOf(bounds);
    for (int axis = 0; axis < 2; ++axis) {
        const double inset = std::min(margin, (max[axis] - min[axis]) / 2);
        point[axis] = std::min(std::max(point[axis], min[axis] + inset), max[axis] - inset);
    }
    return point;
}

CellSurvey::CellSurvey(Probe& probe, const Box& cell)
    : probe_(probe), lines_(probe.memory.lines), cell_(cell), centre_((cell.min + cell.max) / 2.0),
      side_(std::max(cell.max.x - cell.min.x, cell.max.y - cell.min.y)),
      widestGap_(2 * probe.radius + 1.25 * side_), reach_(halfDiagonal * side_ + widestGap_) {
    probe.memory.points.clear();
    probe.findLines(centre_, reach_, true);
    addCentre();

    // Only these can bound a gap whose middle is in the cell.
    std::vector<Wall>& sides = probe.memory.near.walls;
    sides.clear();
    std::copy_if(lines_.begin(), lines_.end(), std::back_inserter(sides),
                 [&](const Wall& line) { return line.isWithin(centre_, reach_ - widestGap_ / 2); });
    for (std::size_t i = 0; i < sides.size(); i += 1 + sides.size() / mostSides) {
        probe.work += 3 * std::ssize(sides);
        const Point nearest = sides[i].closestTo(centre_);
        for (const Wall& opposite : sides) {
            // A gap is narrowest at a corner. A corridor has none, and needs a place in each of its cells.
            addGap(sides[i].a, opposite, true);
            addGap(sides[i].b, opposite, true);
            if (nearest != sides[i].a && nearest != sides[i].b) {
                addGap(nearest, opposite, false);
            }
        }
    }
}

double CellSurvey::roomAt(Point point) {
    const double known = std::max(0.0, reach_ - lengthOf(point - centre_));
    double squared = known * known;
    for (const Wall& line : lines_) {
        squared = std::min(squared, squaredLength(point - line.closestTo(point)));
    }
    probe_.work += std::ssize(lines_);
    return std::sqrt(squared) - probe_.radius;
}

bool CellSurvey::hasRoom(Point point, double room) {
    return std::none_of(lines_.begin(), lines_.end(), [&](const Wall& line) {
        ++probe_.work;
        return line.isWithin(point, probe_.radius + room);
    });
}

void CellSurvey::addCentre() {
    constexpr int rounds = 2;
    const double comfortable = 1.4 * probe_.radius;
    const Point start = keptWithin(probe_.around.walls.bounds(), centre_, comfortable);
    Point point = start;
    for (int round = 0; round < rounds; ++round) {
        for (const Wall& line : lines_) {
            if (line.isWithin(point, comfortable)) {
                const Point nearest = line.closestTo(point);
                const Point away = line.isWithin(point, 1e-9) ? leftOf(line.b - line.a) : point - nearest;
                point = nearest + away * (comfortable / lengthOf(away));
            }
        }
        probe_.work += std::ssize(lines_);
    }
    for (const Point choice : {point, start}) {
        if (probe_.memory.points.empty() && roomAt(choice) > 0) {
            add(choice, 0);
        }
    }
}

void CellSurvey::addGap(Point side, const Wall& opposite, bool withMouths) {
    const Point across = opposite.closestTo(side) - side;
    const Point middle = side + across / 2.0;
    const double squared = squaredLength(across);
    if (squared <= 4 * probe_.radius * probe_.radius || squared > widestGap_ * widestGap_ ||
        !cell_.meets({middle, middle})) {
        return;
    }
    // Less than all the room, since the sides of a corridor need not be parallel.
    const double room = 0.7 * (std::sqrt(squared) / 2 - probe_.radius);
    if (!hasRoom(middle, room)) {
        return;
    }
    add(middle, room / 2);
    if (withMouths) {
        // The line that halves the gap at right angles clears both its sides, however they lie.
        addMouth(middle, leftOf(across) / 2.0, room);
        addMouth(middle, leftOf(across) / -2.0, room);
    }
}

// Where the passage bends, the mouth stops at the bend.
void CellSurvey::addMouth(Point middle, Point way, double room) {
    constexpr int halvings = 8;
    Point mouth = middle;
    if (hasRoom(middle + way, room)) {
        mouth += way;
    } else {
        for (int halving = 0; halving < halvings; ++halving) {
            way /= 2.0;
            mouth += hasRoom(mouth + way, room) ? way : Point(0);
        }
    }
    add(mouth, room / 2);
}

void CellSurvey::add(Point point, double apart) {
    std::vector<Point>& points = probe_.memory.points;
    const auto isNear = [&](Point other) { return squaredLength(other - point) <= apart * apart; };
    if (points.size() < mostPlaces && std::none_of(points.begin(), points.end(), isNear) &&
        keptWithin(probe_.around.walls.bounds(), point, 0) == point) {
        points.push_back(point);
    }
}

} // namespace throng
