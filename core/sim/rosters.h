#pragma once

#include "model/scenario.h"
#include "sim/agent_table.h"

#include <span>
#include <vector>

namespace throng {

// Lists the agents that others look out for from afar: leaders, predators and prey. One shark is then found
// without visiting every fish in range.
class Rosters {
public:
    // Up to this many, trying them all is cheaper than asking the grid.
    static constexpr std::size_t few = 3 * maxLanes;

    // Where the members were when they were listed, if they are few.
    struct Places {
        std::array<float, few> x{};
        std::array<float, few> y{};
    };

    void refresh(const Scenario& scenario);
    // Must follow each sort of the agents, and may come at any time after it.
    void fill(const AgentTable& agents);

    // These give species.
    std::span<const std::uint32_t> leaders() const { return leaders_; }
    std::span<const std::uint32_t> fearedBy(std::uint32_t species) const {
        return bySpecies_[species].feared;
    }
    std::span<const std::uint32_t> preyOf(std::uint32_t species) const { return bySpecies_[species].prey; }

    // Ascending indices, for a species in any of those lists.
    std::span<const std::uint32_t> membersOf(std::uint32_t species) const {
        return bySpecies_[species].members;
    }
    const Places& placesOf(std::uint32_t species) const { return bySpecies_[species].places; }

private:
    struct Entry {
        std::vector<std::uint32_t> feared;
        std::vector<std::uint32_t> prey;
        std::vector<std::uint32_t> members;
        Places places;
        bool watched = false;
    };

    std::vector<Entry> bySpecies_;
    std::vector<std::uint32_t> leaders_;
    bool anyWatched_ = false;
};

} // namespace throng
