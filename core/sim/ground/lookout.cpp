#include "sim/ground/lookout.h"

namespace throng {
namespace {

constexpr double sampleSpacing = 0.25;
constexpr double mostSamples = 256;
constexpr double graze = 1e-3; // a line this little below the ground still passes

} // namespace

bool Lookout::survey(const Surroundings& around, glm::vec3 feet, double eyeHeight, double range,
                     NearWalls& scratch) {
    place_ = Point(feet);
    z_ = feet.z + eyeHeight;
    eyeHeight_ = eyeHeight;
    const Box box = Box::around(place_, range * 1.001);
    relief_ = around.ground.reliefIn(box);
    if (relief_.highest - relief_.lowest <= eyeHeight || z_ - range * 1.001 > relief_.highest) {
        return false;
    }
    around.cliffs.find(box, scratch, cliffs_);
    return !cliffs_.empty() || mayBulgeInto(range);
}

// Unbroken ground strays from the straight line between two of its points by no more than this.
bool Lookout::mayBulgeInto(double length) const {
    return relief_.steepest * length / 2 > eyeHeight_;
}

bool Lookout::hides(const Ground& ground, Point offset, double feetZ) const {
    const double z = feetZ + eyeHeight_;
    if (std::min(z_, z) >= relief_.highest) {
        return false;
    }
    const auto lineAt = [&](double share) { return z_ + (z - z_) * share + graze; };
    bool broken = false;
    for (const Cliff& cliff : cliffs_) {
        const Point start = cliff.line.a - place_;
        const Point along = cliff.line.b - cliff.line.a;
        const double sine = cross(offset, along);
        if (sine == 0 || cross(offset, start) * cross(offset, cliff.line.b - place_) > 0) {
            continue;
        }
        const double share = cross(start, along) / sine;
        if (share >= 0 && share <= 1) {
            if (cliff.topAt(cross(start, offset) / sine) > lineAt(share)) {
                return true;
            }
            broken = true;
        }
    }
    const double length = lengthOf(offset);
    if (relief_.steepest == 0 || !(broken || mayBulgeInto(length))) {
        return false;
    }
    if (std::min(z_, z) >= ground.reliefIn(Box::spanning(place_, place_ + offset)).highest) {
        return false;
    }
    const int pieces = 2 + static_cast<int>(std::min(length / sampleSpacing, mostSamples));
    // Unbroken ground nears the line by no more than this from one sample to the next.
    const double closing = (relief_.steepest * length + std::abs(z - z_)) / pieces + graze;
    for (int piece = 1; piece < pieces; ++piece) {
        const double share = static_cast<double>(piece) / pieces;
        const double room = lineAt(share) - ground.heightAt(place_ + offset * share);
        if (room < 0) {
            return true;
        }
        piece += broken ? 0 : static_cast<int>(std::min(room / closing, mostSamples));
    }
    return false;
}

} // namespace throng
