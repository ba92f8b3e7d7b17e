#pragma once

#include "sim/planning/probe.h"

namespace throng {

// Chooses the places by which a body gets through one of the smallest cells: its centre, moved clear of walls
// and ledges, and the middle and the mouths of each gap that is too narrow for the centres to find.
class CellSurvey {
public:
    // Leaves the places in the probe's memory.points.
    CellSurvey(Probe& probe, const Box& cell);

    // How far the body's centre can go from the point in any direction. Negative where the body does not fit.
    double roomAt(Point point);

private:
    void addCentre();
    void addGap(Point side, const Wall& opposite, bool withMouths);
    void addMouth(Point middle, Point way, double room);
    bool hasRoom(Point point, double room);
    void add(Point point, double apart);

    Probe& probe_;
    const std::vector<Wall>& lines_;
    Box cell_;
    Point centre_;
    double side_;
    double widestGap_;
    double reach_; // from the centre, all lines are known this far
};

// Within solid edges, the nearest point that is at least `margin` from them.
Point keptWithin(const Bounds& bounds, Point point, double margin);

} // namespace throng
