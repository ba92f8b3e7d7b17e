#pragma once

#include "sim/spawning/zone_sampler.h"
#include "sim/walls/free_place.h"
#include "sim/water/water.h"

namespace throng {

// Draws places evenly from the water above a zone in which a swimmer has room.
class WaterSampler {
public:
    // An empty polygon stands for the whole arena. The footing gives the swimmer's radius.
    WaterSampler(const Footing& footing, const Ring& polygon);

    // Empty if the zone has no such place.
    std::optional<glm::vec3> draw(RandomSequence& random);

private:
    std::optional<glm::vec2> drawColumn(RandomSequence& random);

    const Walls& walls_;
    Water water_;
    Box box_;
    std::optional<SolidMap> zone_;
    // Where nearly all is solid to the top, this finds the gaps between the obstacles.
    ZoneSampler gaps_;
    bool onlyGaps_ = false;
};

// Finds room for many swimmers in turn.
class WaterFinder {
public:
    explicit WaterFinder(const Surroundings& around) : around_(around), besideWalls_(around.walls) {}

    // `from` itself if the swimmer has room there. Otherwise the nearest of the places above it, beside the
    // obstacles, and on rings around it. Empty if none of those has room.
    std::optional<glm::vec3> nearest(glm::vec3 from, const Behaviour& swimmer);

private:
    const Surroundings& around_;
    PlaceFinder besideWalls_;
    NearWalls nearWalls_;
    std::vector<Cliff> nearCliffs_;
};

// Evenly from the ball of diameter 1 round the origin.
Place randomInBall(RandomSequence& random);
// Evenly from all directions.
glm::vec3 randomDirection(RandomSequence& random);

} // namespace throng
