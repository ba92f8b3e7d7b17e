#pragma once

#include "model/scenario.h"
#include "widgets/document/timeline.h"

// How much of a run the studio remembers without being asked to.
namespace throng::studio {

constexpr std::uint64_t rewindMegabytes = 256; // for each run, so twice that while a branch is compared

constexpr std::size_t mostAgentsForEveryFrame = 20'000;
constexpr std::size_t mostAgentsToRewind = 200'000;

// Waves count, so that the coming of one never costs the past.
inline std::size_t crowdOf(const Scenario& scenario) {
    std::size_t crowd = 0;
    for (const Spawn& spawn : scenario.spawns) {
        crowd += spawn.count;
    }
    return crowd;
}

constexpr Keeping keepingFor(std::size_t crowd) {
    if (crowd > mostAgentsToRewind) {
        return Keeping::Nothing;
    }
    return crowd > mostAgentsForEveryFrame ? Keeping::FewerFrames : Keeping::Everything;
}

} // namespace throng::studio
