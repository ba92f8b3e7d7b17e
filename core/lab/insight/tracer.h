#pragma once

#include "lab/insight/insight.h"
#include "sim/ground/ground.h"

namespace throng {

enum class Draping {
    Straight,
    OverGround, // straight, but lifted wherever the ground is higher
    OnGround,
};

// Turns lines between places of a world into strokes: cut at the seams, and bent to the ground.
class Tracer {
public:
    Tracer(const Bounds& bounds, const Ground& ground, std::vector<Stroke>& strokes)
        : bounds_(bounds), ground_(ground), strokes_(strokes) {}

    // The shorter way, which may cross a seam.
    void join(glm::vec3 from, glm::vec3 to, Draping draping, Ink ink, float strength = 1) {
        line(from, from + bounds_.shortest(to - from), draping, ink, strength);
    }
    // Either end may lie beyond a seam.
    void line(glm::vec3 from, glm::vec3 to, Draping draping, Ink ink, float strength = 1);

    std::size_t strokeCount() const { return strokes_.size(); }
    void keepFirst(std::size_t count) { strokes_.resize(count); }

private:
    void drape(const Stroke& whole, Draping draping);
    void addSimplified(const Stroke& whole, std::size_t first, std::size_t last);

    const Bounds& bounds_;
    const Ground& ground_;
    std::vector<Stroke>& strokes_;
    std::vector<float> cuts_;
    std::vector<glm::vec3> profile_;
};

} // namespace throng
