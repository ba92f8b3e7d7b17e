#pragma once

#include "widgets/document/frame.h"
#include "widgets/tools/sketch.h"

#include <chrono>

namespace throng::studio {

// The crosshair, and the signs of shots and hits, which fade by the wall clock.
class Sights {
public:
    void noteShot() { shotAt_ = Clock::now(); }
    // Finds those who were shot between two frames.
    void noteHits(const Frame& before, const Frame& after);
    bool isFading() const;

    // `muzzle` is where shots are seen to come from, unless that is the eye.
    void draw(Sketch& sketch, const OrbitCamera& camera, QPointF crosshair,
              std::optional<QPointF> muzzle) const;

private:
    using Clock = std::chrono::steady_clock;

    // From 1 down to 0.
    static float freshness(Clock::time_point since, std::chrono::milliseconds lasting);
    void drawBursts(Sketch& sketch, const OrbitCamera& camera, float fresh) const;

    Clock::time_point shotAt_;
    Clock::time_point hitAt_;
    std::vector<std::pair<glm::vec3, QRgb>> fallen_; // at the last hit
};

} // namespace throng::studio
