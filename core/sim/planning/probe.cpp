#include "sim/planning/probe.h"

namespace throng {
namespace {

constexpr std::int64_t lookUpWork = 12;
constexpr std::int64_t sampleWork = 6;
constexpr double anyHeight = 1e30;

bool crosses(const Wall& way, const Wall& line) {
    const auto parts = [](const Wall& one, const Wall& other) {
        return (cross(one.b - one.a, other.a - one.a) > 0) != (cross(one.b - one.a, other.b - one.a) > 0);
    };
    return parts(way, line) && parts(line, way);
}

double squaredDistance(Point point, const Wall& line) {
    return squaredLength(point - line.closestTo(point));
}

bool hinders(const Wall& line, const Wall& way, double halfWidth) {
    const Point along = way.b - way.a;
    const double first = cross(along, line.a - way.a);
    const double second = cross(along, line.b - way.a);
    if (first * second > 0 &&
        std::min(first * first, second * second) >= halfWidth * halfWidth * squaredLength(along)) {
        return false;
    }
    const double nearest =
        std::min({squaredDistance(way.b, line), squaredDistance(line.a, way), squaredDistance(line.b, way)});
    return crosses(way, line) ||
           (nearest < halfWidth * halfWidth && nearest < squaredDistance(way.a, line) * (1 - 1e-9));
}

Wall pieceOf(const Wall& way, int piece, int pieces) {
    const auto pointAt = [&](int border) {
        return way.a + (way.b - way.a) * (static_cast<double>(border) / pieces);
    };
    return {pointAt(piece), pointAt(piece + 1)};
}

} // namespace

Probe::Probe(const Surroundings& surroundings, const Behaviour& behaviour, ProbeMemory& scratch)
    : around(surroundings), memory(scratch), gait(behaviour),
      radius(behaviour.radius + 1.5 * surroundings.walls.skin()) {}

template <class Visit>
void Probe::forEachLedge(const Box& box, const Visit& visit) {
    if (around.ground.isFlat()) {
        return;
    }
    around.cliffs.find(box, memory.near, memory.nearCliffs.cliffs);
    work += lookUpWork + 4 * std::ssize(memory.nearCliffs.cliffs);
    for (const Cliff& cliff : memory.nearCliffs.cliffs) {
        if (const std::optional<Wall> ledge = cliff.partAbove(-anyHeight, gait.step)) {
            visit(*ledge);
        }
    }
}

bool Probe::mayBeSteep(const Box& box) {
    if (around.ground.isFlat()) {
        return false;
    }
    work += sampleWork;
    return around.ground.reliefIn(box).steepest > gait.steepest;
}

void Probe::findLines(Point centre, double reach, bool withArenaEdges) {
    const Box box = Box::around(centre, reach);
    const auto add = [&](const Wall& line) {
        if (line.isWithin(centre, reach)) {
            memory.lines.push_back(line);
        }
    };
    memory.lines.clear();
    if (withArenaEdges) {
        around.walls.find(box, memory.near);
    } else {
        around.walls.findObstacleEdges(box, memory.near);
    }
    work += lookUpWork + 4 * std::ssize(memory.near.walls);
    std::for_each(memory.near.walls.begin(), memory.near.walls.end(), add);
    forEachLedge(box, add);
}

// In widening circles, so that a square round a whole town does not look up all its walls in one tick.
bool Probe::hasLinesWithin(Point centre, double reach) {
    constexpr double smallestCircle = 8;
    if (reach > 2 * smallestCircle && hasLinesWithin(centre, reach / 2)) {
        return true;
    }
    findLines(centre, reach, false);
    return !memory.lines.empty();
}

bool Probe::meetsWall(const Wall& way, double halfWidth) {
    around.walls.find(way.box().grown(halfWidth), memory.near);
    work += lookUpWork + 4 * std::ssize(memory.near.walls);
    return std::any_of(memory.near.walls.begin(), memory.near.walls.end(),
                       [&](const Wall& wall) { return hinders(wall, way, halfWidth); });
}

Passage Probe::passage(Point from, Point to, double halfWidth) {
    // In pieces, so that a long diagonal does not look up all walls in its box.
    constexpr double shortestPiece = 6;
    constexpr double mostPieces = 32;
    const Wall way{from, seenFrom(from, to)};
    const int pieces = 1 + static_cast<int>(std::min(lengthOf(way.b - way.a) / shortestPiece, mostPieces));
    Passage worst = Passage::Open;
    bool grazesLedge = false;
    bool crossesLedge = false;
    for (int index = 0; index < pieces && worst != Passage::Blocked; ++index) {
        const Wall piece = pieceOf(way, index, pieces);
        if (meetsWall(piece, halfWidth)) {
            return Passage::Blocked;
        }
        bool nearLedge = false;
        forEachLedge(piece.box().grown(halfWidth), [&](const Wall& ledge) {
            nearLedge = nearLedge || hinders(ledge, piece, halfWidth);
            crossesLedge = crossesLedge || crosses(piece, ledge);
        });
        grazesLedge = grazesLedge || nearLedge;
        if (nearLedge || mayBeSteep(piece.box())) {
            worst = std::min(worst, feel(piece, halfWidth));
        }
    }
    return crossesLedge ? std::min(worst, Passage::Drops) : grazesLedge ? Passage::Blocked : worst;
}

// Halves the way until it is plain, or short enough to stride along.
Passage Probe::feel(const Wall& way, double halfWidth) {
    constexpr double longestStrode = 4;
    if (lengthOf(way.b - way.a) <= longestStrode) {
        return stride(way, halfWidth);
    }
    bool plain = !mayBeSteep(way.box());
    forEachLedge(way.box().grown(halfWidth), [&](const Wall&) { plain = false; });
    if (plain) {
        return Passage::Open;
    }
    const Passage first = feel(pieceOf(way, 0, 2), halfWidth);
    return first == Passage::Blocked ? first : std::min(first, feel(pieceOf(way, 1, 2), halfWidth));
}

// Nobody walks a line exactly, and who strays onto steep ground slides off the path.
bool Probe::isBesideSteepGround(const Wall& way) {
    constexpr double margin = 0.15;
    const Point aside = leftOf(way.b - way.a) * (margin / std::max(lengthOf(way.b - way.a), 1e-9));
    const auto isSteep = [&](Point point) {
        return !gait.canWalk(around.ground, point, around.ground.at(point));
    };
    work += 2 * sampleWork;
    return isSteep(way.b + aside) || isSteep(way.b - aside);
}

// It feels the ground as often as a walker does.
Passage Probe::stride(const Wall& way, double halfWidth) {
    constexpr double longestStride = 0.1;
    const Point along = way.b - way.a;
    const double length = lengthOf(along);
    const int strides = 1 + static_cast<int>(length / longestStride);
    const Footing footing{around, gait, memory.near, memory.nearCliffs};
    footing.lookAround(way.a + along / 2.0, length / 2 + 2 * radius);
    GroundSample here = footing.supportAt(way.a, anyHeight);
    Passage result = gait.canWalk(around.ground, way.a, here) ? Passage::Open : Passage::Drops;
    work += lookUpWork;
    for (int index = 0; index < strides; ++index) {
        work += sampleWork + 4 * std::ssize(footing.near.cliffs);
        const Wall piece = pieceOf(way, index, strides);
        bool justDropped = false; // it then overlaps the ledge, which tips it off
        bool hindered = false;
        for (const Wall& barrier : footing.barriersFor(piece.a, here.height + gait.step)) {
            justDropped = justDropped || barrier.isWithin(piece.a, halfWidth);
            hindered = hindered || hinders(barrier, piece, halfWidth);
        }
        const GroundSample there = footing.supportAt(piece.b, here.height + gait.step);
        const double steeper = std::max(squaredLength(here.gradient), squaredLength(there.gradient));
        const double step = gait.step + std::min(std::sqrt(steeper), gait.steepest) * length / strides;
        const double rise = there.height - here.height;
        const bool slips = !gait.canWalk(around.ground, piece.b, there);
        // A body that slips goes down the fall line, so the way must lie within 60° of that.
        const bool downhill =
            rise <= 0 && dot(along, there.gradient) < -0.5 * length * lengthOf(there.gradient);
        if ((hindered && !justDropped) || rise > step || (slips && !downhill)) {
            return Passage::Blocked;
        }
        if (!slips && halfWidth > thin && index % 2 == 0 && isBesideSteepGround(piece)) {
            return Passage::Blocked;
        }
        result = slips || rise < -step ? Passage::Drops : result;
        here = there;
    }
    return result;
}

Passage Probe::approach(Point from, Point to, double reach) {
    to = seenFrom(from, to);
    const double length = lengthOf(to - from);
    const Point stop = length > reach ? to + (from - to) * (reach / length) : from;
    const Passage upToStop = passage(from, stop);
    if (upToStop != Passage::Blocked && passage(stop, to, thin) == Passage::Open) {
        return upToStop;
    }
    // The stop may lie on the rim of a drop.
    return around.ground.isFlat() || passage(from, to) == Passage::Blocked ? Passage::Blocked
                                                                           : Passage::Drops;
}

Point Probe::farthestTowards(Point from, Point to, double range) {
    constexpr int halvings = 6;
    Point step = seenFrom(from, to) - from;
    step *= range / std::max(range, lengthOf(step));
    for (int halving = 0; halving < halvings; ++halving) {
        step /= 2.0;
        from += passage(from, from + step) == Passage::Open ? step : Point(0);
    }
    return from;
}

} // namespace throng
