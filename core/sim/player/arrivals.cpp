#include "sim/player/arrivals.h"

#include "sim/rays.h"

namespace throng {
namespace {

bool isAfterThePlayer(const Behaviour& behaviour) {
    return behaviour.model == Model::Leader || behaviour.chase > 0 || behaviour.followScent > 0;
}

} // namespace

void noteArrivals(WorldState& state, const Walls& walls, const Sorting& sorting,
                  std::vector<IndexRange>& ranges, NearWalls& near) {
    AgentTable& agents = state.agents;
    const glm::dvec3 player = state.player->position;
    sorting.grid().findCandidates(state.player->position, atPlayerDistance + sorting.drift(), ranges);
    for (const IndexRange range : ranges) {
        for (std::uint32_t i = range.begin; i < range.end; ++i) {
            const glm::dvec3 offset =
                walls.bounds().shortest(glm::dvec3(agents.x[i], agents.y[i], agents.z[i]) - player);
            if ((agents.flags[i] & (reachedPlayerFlag | frozenFlag)) == 0 &&
                isAfterThePlayer(state.scenario.species[agents.species[i]].behaviour) &&
                squaredLength(Point(offset)) + offset.z * offset.z <= atPlayerDistance * atPlayerDistance &&
                !isBehindObstacle(walls, player, player + offset, near)) {
                agents.flags[i] |= reachedPlayerFlag;
                ++state.player->reached;
            }
        }
    }
}

} // namespace throng
