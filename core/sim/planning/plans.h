#pragma once

#include "sim/planning/course.h"
#include "sim/planning/search.h"

#include <string>
#include <string_view>

namespace throng {

// What the leaders of one species share. The roadmap is state and no mere cache: what is known already costs
// less work, so it decides when a path arrives.
struct Plan {
    Roadmap roadmap;
    Search search;
    bool allServed = false;      // by this search, at some time
    std::int64_t overdraft = 0;  // work beyond the budget, which the next ticks pay for
    std::int64_t surveyWork = 0; // that this search has spent on new ground
    std::int64_t otherWork = 0;
};

// Both lists go by species, and are empty unless there are leaders and a player.
struct Plans {
    std::vector<Plan> shared;
    std::vector<Courses> courses;
};

// Empty while the lists are. The layout is in docs/leaders.md.
std::string writePlans(const Plans& plans);
// Throws InputError if the bytes are damaged, or a point lies beyond `farthest` along x or y.
Plans readPlans(std::string_view bytes, std::size_t speciesCount, float farthest);
// Leaves the hash as it is while the lists are empty.
std::uint64_t withPlans(std::uint64_t hash, const Plans& plans);

} // namespace throng
