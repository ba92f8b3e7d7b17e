#pragma once

#include "widgets/document/frame.h"

#include <chrono>

// What keeps a run watchable whose group leaves the arena's box, or whose ticks are far apart.
namespace throng::studio {

class OrbitCamera;

// Nothing holds the reference models' particles in an open arena, so the camera goes with them. The outcome
// depends on this frame alone.
void followParticles(OrbitCamera& camera, const Frame& frame);

struct Mote {
    glm::vec3 position;
    float strength; // falls to 0 where motes come and go
};

// Specks that stand still in the water round such a group. Far from the ground, only they show that it moves.
std::vector<Mote> motesAround(const Frame& frame);

// Where ticks are too far apart for the eye, it moves the agents evenly from one to the next.
class Glide {
public:
    using Clock = std::chrono::steady_clock;

    void note(const FramePtr& frame, Clock::time_point now);
    // The last frame as it should look now. Empty once it is to be shown as it is.
    std::optional<Frame> frameAt(Clock::time_point now) const;

private:
    FramePtr before_; // of the tick before, if there is a glide
    FramePtr last_;
    Clock::time_point arrival_; // of the last tick
    std::chrono::duration<float> span_{};
};

} // namespace throng::studio
