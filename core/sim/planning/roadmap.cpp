#include "sim/planning/roadmap.h"

#include "sim/planning/cell_survey.h"

namespace throng {
namespace {

struct Patch {
    glm::ivec2 corner;
    int span;
};

// Both ends are included.
struct CellRange {
    glm::ivec2 first;
    glm::ivec2 last;
};

Box extentOf(const Arena& arena, const Walls& walls) {
    Box extent = walls.extent();
    for (const Slope& slope : arena.slopes) {
        extent = extent.joined(boxOf(slope.polygon));
    }
    for (const Hill& hill : arena.hills) {
        extent = extent.joined(Box::around(hill.centre, hill.radius));
    }
    return arena.terrain ? extent.joined({arena.terrain->min, arena.terrain->max}) : extent;
}

// Goes through the squares, and surveys those that it is the first to meet.
class Visit {
public:
    Visit(Roadmap& roadmap, const Lattice& lattice, Probe& probe)
        : roadmap_(roadmap), lattice_(lattice), probe_(probe) {
        if (roadmap.squares.empty()) {
            roadmap.squares.push({});
        }
    }

    Patch squareAt(Point point) {
        const Point exact = (point - lattice_.origin) / lattice_.cellSize;
        const glm::ivec2 cell(std::clamp(exact.x, 0.0, lattice_.cells.x - 1.0),
                              std::clamp(exact.y, 0.0, lattice_.cells.y - 1.0));
        collect(0, whole(), {cell, cell});
        return latest_;
    }

    void findPlacesAround(Patch patch) {
        probe_.memory.places.clear();
        const glm::ivec2 cells = lattice_.cells;
        const CellRange range{patch.corner - 1, endOf(patch)};
        const int laps = probe_.around.walls.bounds().edges == Edges::Wrap ? 1 : 0;
        for (glm::ivec2 lap(-laps); lap.y <= laps; ++lap.y) {
            for (lap.x = -laps; lap.x <= laps; ++lap.x) {
                collect(0, whole(), {range.first + lap * cells, range.last + lap * cells});
            }
        }
    }

private:
    Patch whole() const { return {{0, 0}, lattice_.span}; }

    glm::ivec2 endOf(Patch patch) const {
        return {std::min(patch.corner.x + patch.span, lattice_.cells.x),
                std::min(patch.corner.y + patch.span, lattice_.cells.y)};
    }

    void collect(std::uint32_t index, Patch patch, const CellRange& range) {
        const glm::ivec2 end = endOf(patch);
        if (std::max(patch.corner.x, range.first.x) > std::min(end.x - 1, range.last.x) ||
            std::max(patch.corner.y, range.first.y) > std::min(end.y - 1, range.last.y)) {
            return;
        }
        probe_.work += 3;
        Roadmap::Square& square = roadmap_.squares[index];
        if (square.count == Roadmap::unknown) {
            square = survey(patch);
        }
        if (square.count != Roadmap::Square::divided) {
            latest_ = patch;
            for (std::uint32_t place = 0; place < square.count; ++place) {
                probe_.memory.places.push_back(square.first + place);
            }
            return;
        }
        const int half = patch.span / 2;
        for (int quarter = 0; quarter < 4; ++quarter) {
            collect(square.first + quarter,
                    {patch.corner + glm::ivec2(quarter % 2, quarter / 2) * half, half}, range);
        }
    }

    Roadmap::Square survey(Patch patch) {
        const Box box{lattice_.origin + Point(patch.corner) * lattice_.cellSize,
                      lattice_.origin + Point(endOf(patch)) * lattice_.cellSize};
        const std::uint32_t first = roadmap_.places.size();
        if (patch.span == 1) {
            surveyCell(patch, box);
        } else if (patch.span > lattice_.longestSpan || !surveyAsOne(patch, box)) {
            for (int quarter = 0; quarter < 4; ++quarter) {
                roadmap_.squares.push({});
            }
            return {roadmap_.squares.size() - 4, Roadmap::Square::divided};
        }
        return {first, roadmap_.places.size() - first};
    }

    void surveyCell(Patch patch, const Box& box) {
        CellSurvey cell(probe_, box);
        for (const Point point : probe_.memory.points) {
            const double room = std::max(0.0, cell.roomAt(point));
            addPlace(patch, point, probe_.mayBeSteep(Box::around(point, room)) ? 0 : room);
        }
    }

    // Solid edges divide nothing: the arena is convex, so no line between two places meets them.
    bool surveyAsOne(Patch patch, const Box& box) {
        constexpr double longestSteepSide = 8;
        // More than the square itself must be plain, so that squares shrink gradually towards a wall.
        const double side = patch.span * std::max(lattice_.cellSize.x, lattice_.cellSize.y);
        const Point centre =
            keptWithin(probe_.around.walls.bounds(), (box.min + box.max) / 2.0, probe_.radius);
        const bool steep = probe_.mayBeSteep(Box::around(centre, side));
        if (steep && side > std::min(longestSteepSide, probe_.around.ground.detail() / 4)) {
            return false;
        }
        if (probe_.hasLinesWithin(centre, side + probe_.radius)) {
            return false;
        }
        addPlace(patch, centre, steep ? 0 : side);
        return true;
    }

    void addPlace(Patch patch, Point position, double room) {
        roadmap_.places.push({position, static_cast<float>(room), patch.corner, patch.span});
    }

    Roadmap& roadmap_;
    const Lattice& lattice_;
    Probe& probe_;
    Patch latest_{};
};

Roadmap::Link linkBetween(const Roadmap& roadmap, Probe& probe, std::uint32_t from, std::uint32_t to) {
    const Roadmap::Place& here = roadmap.places[from];
    const Roadmap::Place& there = roadmap.places[to];
    Roadmap::Link link{.other = to};
    probe.work += 4;
    if (there.linkCount != Roadmap::unknown) { // asking again might give another answer by rounding
        for (std::uint32_t i = 0; i < there.linkCount; ++i) {
            if (const Roadmap::Link& back = roadmap.links[there.firstLink + i]; back.other == from) {
                return {to, back.cost, back.in, back.out};
            }
        }
        return link;
    }
    const double length = probe.distance(here.position, there.position);
    const Passage out =
        length < here.room + there.room ? Passage::Open : probe.passage(here.position, there.position);
    link.cost = static_cast<std::uint32_t>(std::min(length * costPerMetre + 1, 1e9));
    link.out = out != Passage::Blocked;
    link.in = out == Passage::Open || (!probe.around.ground.isFlat() &&
                                       probe.passage(there.position, here.position) != Passage::Blocked);
    return link;
}

} // namespace

Lattice::Lattice(const Arena& arena, const Probe& probe) : origin(boxOf(arena.bounds).min) {
    double side = 0.25;
    while (side < 2.5 * probe.gait.radius) {
        side *= 2;
    }
    Point size = boxOf(arena.bounds).max - origin;
    if (arena.bounds.edges == Edges::Open) {
        const Box extent = extentOf(arena, probe.around.walls).grown(3 * side);
        const Point before = (origin - extent.min) / side;
        origin -= Point(std::ceil(before.x), std::ceil(before.y)) * side;
        size = extent.max - origin;
    }
    cells = {std::ceil(size.x / side), std::ceil(size.y / side)};
    const bool wraps = arena.bounds.edges == Edges::Wrap;
    cellSize = wraps ? size / Point(cells) : Point(side);
    while (span < std::max(cells.x, cells.y)) {
        span *= 2;
    }
    // A link always takes the shorter way round, so it must be well under half a lap.
    longestSpan = wraps ? std::min(cells.x, cells.y) / 4 : span;
}

void Roadmap::clear() {
    squares.clear();
    places.clear();
    links.clear();
}

void Roadmap::findPlacesAround(const Lattice& lattice, Probe& probe, Point point) {
    Visit visit(*this, lattice, probe);
    probe.memory.places.clear();
    visit.findPlacesAround(visit.squareAt(point));
}

std::uint32_t Roadmap::entryFrom(const Lattice& lattice, Probe& probe, Point point) {
    findPlacesAround(lattice, probe, point);
    std::vector<std::uint32_t>& near = probe.memory.places;
    const auto rankOf = [&](std::uint32_t place) {
        return std::pair(probe.distance(point, places[place].position), place);
    };
    std::sort(near.begin(), near.end(),
              [&](std::uint32_t a, std::uint32_t b) { return rankOf(a) < rankOf(b); });
    probe.work += 8 * std::ssize(near);
    // A body that is wedged in a gap may see no place clearly, and yet slide to one.
    for (const auto& [halfWidth, wanted] : {std::pair(probe.radius, Passage::Open),
                                            {Probe::thin, Passage::Open},
                                            {Probe::thin, Passage::Drops}}) {
        for (const std::uint32_t place : near) {
            if (probe.passage(point, places[place].position, halfWidth) == wanted) {
                return place;
            }
        }
    }
    return noPlace;
}

const Roadmap::Place& Roadmap::linked(const Lattice& lattice, Probe& probe, std::uint32_t index) {
    Place& place = places[index];
    if (place.linkCount == unknown) {
        Visit(*this, lattice, probe).findPlacesAround({place.corner, place.span});
        place.firstLink = links.size();
        for (const std::uint32_t other : probe.memory.places) {
            const Link link = other == index ? Link{} : linkBetween(*this, probe, index, other);
            if (link.in || link.out) {
                links.push(link);
            }
        }
        place.linkCount = links.size() - place.firstLink;
    }
    return place;
}

} // namespace throng
