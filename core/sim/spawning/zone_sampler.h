#pragma once

#include "sim/ground/footing.h"
#include "sim/random.h"

#include <optional>

namespace throng {

// Draws places evenly from the part of a zone where a body can stand and overlaps no solid.
//
// It draws from equal tiles, at first just one. When it keeps missing, it splits them and drops those that
// cannot hold a body, so it finds even one small room in a vast solid.
class ZoneSampler {
public:
    // An empty polygon stands for the whole arena.
    ZoneSampler(const Footing& footing, const Ring& polygon);

    // Empty if the zone has no such place.
    std::optional<glm::vec2> draw(RandomSequence& random);

private:
    bool mayHoldBody(Point tileCentre, double tileRadius) const;
    bool splitTiles();

    Footing footing_;
    const Walls& walls_;
    std::vector<Obstacle> zone_; // the polygon, if there is one
    SolidMap inside_;
    std::vector<Point> tiles_; // their lowest corners
    Point tileSize_{};
};

} // namespace throng
