#pragma once

#include "sim/surroundings.h"

namespace throng {

// What the ground hides from one pair of eyes.
class Lookout {
public:
    Lookout() { cliffs_.reserve(32); }

    // False if the ground can hide nobody within `range`.
    bool survey(const Surroundings& around, glm::vec3 feet, double eyeHeight, double range,
                NearWalls& scratch);
    // Whether the ground rises above the line from its eyes to the same height over other feet.
    bool hides(const Ground& ground, Point offset, double feetZ) const;

private:
    bool mayBulgeInto(double length) const;

    Point place_{};
    double z_ = 0; // of the eyes
    double eyeHeight_ = 0;
    Relief relief_;
    std::vector<Cliff> cliffs_;
};

} // namespace throng
