#pragma once

#include "sim/world_state.h"

namespace throng {

// Knows when each wave is due. All that it holds can be derived from the state.
class WaveClock {
public:
    // Must follow any change to the spawns or to who is alive. It notes the clearings in the state.
    void refresh(WorldState& state);

    bool isAnyDue(std::uint64_t tick) const { return next_ <= tick; }
    std::vector<Spawn> due(const WorldState& state) const;
    WaveProgress progress() const { return progress_; }

private:
    static constexpr std::uint64_t notYetKnown = ~std::uint64_t{0};

    std::vector<std::uint64_t> ticks_; // by spawn; notYetKnown too for all that are not waiting
    std::uint64_t next_ = notYetKnown;
    WaveProgress progress_;
};

} // namespace throng
