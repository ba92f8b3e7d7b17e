#pragma once

#include "lab/density.h"
#include "model/scenario.h"
#include "sim/agent.h"
#include "sim/hunt.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace throng {
struct Insight;
struct StoredFrame;
} // namespace throng

namespace throng::studio {

// How the run has gone lately against the wall clock.
struct Pace {
    double tickSeconds = 0; // the mean cost of World::step()
    double speed = 0;       // simulated seconds for each real one
    bool behind = false;    // ticks were given up, so the run is slower than asked
};

// A finished copy of the world between two ticks. Any thread may read it.
struct Frame {
    std::shared_ptr<const Scenario> scenario;
    std::uint64_t tick = 0;
    double time = 0;
    bool exact = true;         // false: a recording's rounded picture, which has no insight to give
    std::vector<Agent> agents; // in the order of density.atAgent
    std::size_t steered = 0;
    DensityMap density;
    std::optional<std::uint64_t> hash; // only while paused
    Pace pace;
    std::optional<PlayerState> player;
    WaveProgress waves;
    std::vector<std::uint32_t> firedWaves; // the ids of their spawns, ascending
    std::shared_ptr<const Insight> insight;
};

using FramePtr = std::shared_ptr<const Frame>;

// These have an empty insight, and no hash or pace. `scenario` is the one that runs at that tick.
Frame frameOf(const World& world, std::shared_ptr<const Scenario> scenario);
Frame frameOf(StoredFrame stored, std::shared_ptr<const Scenario> scenario);

} // namespace throng::studio
