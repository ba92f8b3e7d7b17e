#pragma once

#include "sim/walls/wall.h"

namespace throng::studio {

// Rounds what the pointer gives to what the designer means.
struct Snapping {
    Point origin;     // of the grid
    double step;      // metres
    double angleStep; // degrees

    double length(double metres) const;
    double height(double metres) const; // finer than the grid
    double angle(double degrees) const;
    Point offset(Point shift) const { return {length(shift.x), length(shift.y)}; }
    Point point(Point place) const { return origin + offset(place - origin); }
    // The end of a line with a round angle and a round length.
    Point polar(Point from, Point to) const;
};

double degreesOf(Point direction); // anticlockwise from east

} // namespace throng::studio
