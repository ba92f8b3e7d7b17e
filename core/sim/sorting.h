#pragma once

#include "sim/neighbour_grid.h"
#include "sim/reordering.h"
#include "sim/world_state.h"

namespace throng {

// What the last sort left, which cannot be told from where the agents are now.
struct SortMark {
    float radius = 0; // that the grid suits
    float drift = 0;
    std::vector<std::uint32_t> slots;
};

// Keeps the agents in the order of a grid, and decides how often that is renewed and how large its cells are.
//
// Where no bodies touch and nobody is fast, a sort serves a few ticks, and searches reach farther by what the
// agents have drifted. Sums follow the order, so the ticks of the sorts depend on the scenario alone:
// otherwise a crowd behind a wall could change another's rounding.
class Sorting {
public:
    // Must follow any change to the state from outside. An edit that moves nobody and needs no other cells
    // leaves the order, and so the run, as it is.
    void refresh(WorldState& state, bool agentsChanged, TaskRunner* tasks);
    // In place of that, for a state that was read back. Throws InputError if the mark does not fit it.
    void resume(const WorldState& state, const SortMark& mark);
    SortMark mark() const;

    // For the end of a step, in which nobody moved farther than this along an axis. True if it sorted.
    bool follow(WorldState& state, float moved, TaskRunner* tasks);

    const NeighbourGrid& grid() const { return grid_; }
    // Nobody is farther than this, along an axis, from where it was sorted.
    float drift() const { return drift_; }
    // The longest search that covers only the cells next to an agent's own.
    float easyReach() const { return radius_ - 2 * drift_; }
    std::uint32_t swimmerCount() const { return plan_.swimmers; }
    float largestBody() const { return plan_.largestBody; }
    float smallestBody() const { return plan_.smallestBody; }

private:
    struct Plan {
        Bounds bounds;
        float senseRadius = 0;     // of the commonest species
        bool findsClosest = false; // that species needs only its closest neighbour
        std::uint32_t ticksApart = 1;
        float margin = 0;
        std::uint32_t swimmers = 0;
        float largestBody = 0; // among species with body contact, or 0
        float smallestBody = 0;

        bool operator==(const Plan&) const = default;
    };

    static Plan planFor(const WorldState& state);
    void sort(WorldState& state, TaskRunner* tasks);

    Plan plan_;
    float radius_ = 0;
    float drift_ = 0;
    NeighbourGrid grid_;
    Reordering reordering_;
};

} // namespace throng
