#include "widgets/tools/snapping.h"

#include <QtMath>

namespace throng::studio {
namespace {

// Adding 0 turns a negative zero, which a file would show, into a plain one.
double roundedTo(double step, double value) {
    return std::round(value / step) * step + 0.0;
}

} // namespace

double Snapping::length(double metres) const {
    return roundedTo(step, metres);
}

double Snapping::height(double metres) const {
    constexpr double coarsest = 0.25;
    return roundedTo(std::min(step, coarsest), metres);
}

double Snapping::angle(double degrees) const {
    return roundedTo(angleStep, degrees);
}

Point Snapping::polar(Point from, Point to) const {
    constexpr double finest = 1e-6; // keeps lines along an axis exact
    const double radians = qDegreesToRadians(angle(degreesOf(to - from)));
    const double distance = length(lengthOf(to - from));
    return from + Point(roundedTo(finest, distance * std::cos(radians)),
                        roundedTo(finest, distance * std::sin(radians)));
}

double degreesOf(Point direction) {
    return qRadiansToDegrees(std::atan2(direction.y, direction.x));
}

} // namespace throng::studio
