#pragma once

#include "sim/planning/roadmap.h"

namespace throng {

// What a search works on during one tick.
struct Survey {
    Roadmap& roadmap;
    const Lattice& lattice;
    Probe& probe;
};

// One search from the goal, which all leaders of a species share. It is an A* that stops at each place that
// is asked for, and goes on from there for the next. Once it has run dry, whoever still asks has no path. It
// then floods all that they can reach, and goes on from the place that is nearest to the goal.
//
// A new search overwrites the ways of the old ones place by place, and the rest stay usable: a way leads on
// to a place of the same search or of a later one, so never in a circle.
struct Search {
    // Instead of the next place, where a way ends.
    static constexpr std::uint32_t atGoal = noPlace - 1;
    static constexpr std::uint32_t nearestToGoal = noPlace - 2;

    enum class Stage : std::uint32_t { Fresh, Tracing, Flooding };

    struct Label {
        std::uint32_t next = noPlace;
        std::uint32_t settledIn = 0; // a search's number
        std::uint32_t cost = 0;      // the least so far in the pass that reached it
        std::uint32_t reachedIn = 0; // a pass's number
    };

    struct Offer {
        std::uint32_t estimate = 0; // the cost, plus a bound on the rest of the way to the focus
        std::uint32_t cost = 0;
        std::uint32_t place = 0;
        std::uint32_t next = 0;
    };

    // `within` is how near to the goal the body must get.
    void restart(glm::vec3 newGoal, float within);
    bool hasSettled(std::uint32_t place) const {
        return place < labels.size() && labels[place].settledIn == number;
    }

    // Makes it busy until it has settled the place, or has found that it cannot yet.
    void seek(const Survey& survey, std::uint32_t place);
    bool isBusy() const;
    void step(const Survey& survey);
    // To be called once all who have no path have asked in this pass.
    void endFlood(const Survey& survey);

    std::uint32_t number = 0; // 0 before the first
    std::uint32_t pass = 0;   // counts the stages of all searches
    Stage stage = Stage::Fresh;
    glm::vec3 goal{};
    float reach = 0;
    std::uint32_t sought = noPlace;
    Point focus{};
    std::uint32_t stepsOnFocus = 0;
    std::uint32_t nearest = noPlace; // of the flood so far
    double nearestSquared = 0;
    Blocks<Label> labels;   // by place
    Blocks<Offer> frontier; // a binary heap of our own, since the standard's layout differs between libraries
};

} // namespace throng
