#pragma once

#include "sim/planning/blocks.h"
#include "sim/planning/probe.h"

namespace throng {

constexpr std::uint32_t noPlace = ~0U;

// Costs are whole numbers, so that their sums do not depend on the order of adding.
constexpr double costPerMetre = 1024;

// The smallest cells, which cover all that a body might have to walk round.
struct Lattice {
    Lattice(const Arena& arena, const Probe& probe);

    Point origin{};
    Point cellSize{};
    glm::ivec2 cells{};
    int span = 1;        // of the square that holds all cells; a power of two
    int longestSpan = 1; // of a square that is not divided
};

// Places where a body can stand, and the straight links between them. The arena is halved into squares until
// each is plain or one of the smallest, and each square has its places. All of that is done only where a
// search asks, so the size follows the detail that was met and not the area.
struct Roadmap {
    static constexpr std::uint32_t unknown = ~0U;
    static constexpr std::uint32_t mostPlaces = 1'000'000;

    struct Square {
        static constexpr std::uint32_t divided = unknown - 1;

        std::uint32_t first = 0;       // of its places, or of its four quarters
        std::uint32_t count = unknown; // of its places, or `divided`
    };

    struct Place {
        Point position{};
        float room = 0;      // the body's centre can go this far in any direction
        glm::ivec2 corner{}; // of its square, in cells
        int span = 0;
        std::uint32_t firstLink = 0;
        std::uint32_t linkCount = unknown;
    };

    struct Link {
        std::uint32_t other = 0;
        std::uint32_t cost : 30 = 0;
        std::uint32_t out : 1 = 0; // it can be walked to the other place
        std::uint32_t in : 1 = 0;  // and from there
    };

    bool isFull() const { return places.size() >= mostPlaces; }
    void clear();

    // Puts the places of the square at the point, and of those that touch it, in the probe's memory.places.
    void findPlacesAround(const Lattice& lattice, Probe& probe, Point point);
    // The nearest place that a body can walk straight to, without a drop if it can be helped; or noPlace.
    std::uint32_t entryFrom(const Lattice& lattice, Probe& probe, Point point);
    // Makes the place's links known.
    const Place& linked(const Lattice& lattice, Probe& probe, std::uint32_t index);

    Blocks<Square> squares; // the first holds all others
    Blocks<Place> places;
    Blocks<Link> links;
};

} // namespace throng
