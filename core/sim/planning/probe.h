#pragma once

#include "sim/ground/footing.h"

namespace throng {

// Planning is paid for in work, which is counted and never timed. This much makes one step of
// `planning_budget`; one unit is about as dear as measuring the distance to one wall.
constexpr std::int64_t workPerStep = 16;

// How a straight line can be walked, from worst to best.
enum class Passage {
    Blocked,
    Drops, // over a ledge or down steep ground, so perhaps not back again
    Open,
};

// Kept between ticks so that planning need not allocate.
struct ProbeMemory {
    NearWalls near;
    NearCliffs nearCliffs;
    std::vector<Wall> lines;
    std::vector<Point> points;
    std::vector<std::uint32_t> places;
};

// Asks the arena what one kind of body can do in it, and counts the work.
class Probe {
public:
    // The radius for asking whether just the body's centre gets through.
    static constexpr double thin = 0.005;

    Probe(const Surroundings& surroundings, const Behaviour& behaviour, ProbeMemory& scratch);

    // The same place as `to`, across the seam if that is nearer to `from`.
    Point seenFrom(Point from, Point to) const { return from + around.walls.bounds().shortest(to - from); }
    double distance(Point from, Point to) const {
        return lengthOf(around.walls.bounds().shortest(to - from));
    }

    // The body keeps off the rim of a ledge as it keeps off a wall, unless the line leads over one.
    // It may start too near to either, if it then comes no nearer.
    Passage passage(Point from, Point to) { return passage(from, to, radius); }
    Passage passage(Point from, Point to, double halfWidth);
    // As passage(), but for the last `reach` metres the body itself need not fit.
    Passage approach(Point from, Point to, double reach);
    // How far the body gets towards `to` without a drop, looking at most `range` ahead.
    Point farthestTowards(Point from, Point to, double range);

    // Puts the obstacles' edges and the ledges higher than a step that lie within `reach` in memory.lines.
    void findLines(Point centre, double reach, bool withArenaEdges);
    // Whether that finds any, leaving out the arena's edges.
    bool hasLinesWithin(Point centre, double reach);
    bool mayBeSteep(const Box& box);

    const Surroundings& around;
    ProbeMemory& memory;
    const Gait gait;
    const double radius; // of the body, and the skin that it keeps
    std::int64_t work = 0;

private:
    template <class Visit>
    void forEachLedge(const Box& box, const Visit& visit);
    bool meetsWall(const Wall& way, double halfWidth);
    bool isBesideSteepGround(const Wall& way);
    Passage feel(const Wall& way, double halfWidth);
    Passage stride(const Wall& way, double halfWidth);
};

} // namespace throng
