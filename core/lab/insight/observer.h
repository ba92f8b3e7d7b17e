#pragma once

#include "lab/insight/occupancy.h"
#include "lab/insight/trails.h"
#include "sim/ground/ground.h"

namespace throng {

// Watches one run from its start, and answers for what a Watch asks. It only reads the world.
class Observer {
public:
    enum class Freshness {
        Exact,
        Lately, // the heat map may be a quarter of a simulated second old
    };

    void afterTick(const World& world, const Watch& watch);
    Insight look(const World& world, const Watch& watch, Freshness freshness = Freshness::Exact);

private:
    void addLines(const World& world, const Watch& watch, Insight& insight);
    void addHeat(const World& world, RunHeat kind, Freshness freshness, Insight& insight);
    const Ground& groundOf(const Arena& arena);

    Occupancy occupancy_;
    std::shared_ptr<const Patchwork> heat_;
    RunHeat heatKind_{};
    std::uint64_t heatTick_ = 0;

    Trails trails_;
    std::array<Thinning, overlayKinds> thinnings_;
    Arena surveyed_; // that ground_ was made from, without its obstacles
    std::optional<Ground> ground_;
};

} // namespace throng
