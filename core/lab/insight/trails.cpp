#include "lab/insight/trails.h"

namespace throng {

void Trails::follow(const World& world, const Box& inView) {
    const long ticksApart = std::max(1L, std::lround(world.scenario().settings.tickRate * secondsApart));
    if (world.tick() % ticksApart != 0) {
        return;
    }
    std::vector<Agent> chosen;
    oneIn_ = thinning_.fit([&](std::uint64_t oneIn) {
        chosen.clear();
        for (std::size_t index = 0; index < world.agentCount() && chosen.size() <= mostTrails; ++index) {
            const Agent agent = world.agent(index);
            if (agent.id % oneIn == 0 && inView.holds(Box::around(Point(agent.position), 0))) {
                chosen.push_back(agent);
            }
        }
        return static_cast<double>(chosen.size()) / mostTrails;
    });

    std::map<std::uint32_t, std::vector<glm::vec3>> kept;
    for (const Agent& agent : chosen) {
        std::vector<glm::vec3>& points = kept[agent.id] = std::move(byId_[agent.id]);
        if (points.size() == mostPoints) {
            points.erase(points.begin());
        }
        points.push_back(agent.position);
    }
    byId_ = std::move(kept);
}

} // namespace throng
