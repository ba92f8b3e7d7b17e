#pragma once

#include "lab/insight/thinning.h"
#include "lab/insight/watch.h"
#include "sim/world.h"

#include <map>

namespace throng {

// Where some of the agents have been lately.
class Trails {
public:
    static constexpr float secondsApart = 0.25F;
    static constexpr std::size_t mostPoints = 16;
    static constexpr std::size_t mostTrails = 400;

    // Notes the agents' places, if this is a tick for it.
    void follow(const World& world, const Box& inView);

    // Oldest first.
    const std::map<std::uint32_t, std::vector<glm::vec3>>& byId() const { return byId_; }
    std::uint64_t oneIn() const { return oneIn_; }

private:
    std::map<std::uint32_t, std::vector<glm::vec3>> byId_;
    Thinning thinning_;
    std::uint64_t oneIn_ = 1;
};

} // namespace throng
