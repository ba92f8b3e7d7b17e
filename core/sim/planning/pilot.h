#pragma once

#include "sim/hunt.h"
#include "sim/planning/course.h"
#include "sim/planning/search.h"

namespace throng {

// Keeps leaders' courses up to date as they walk.
struct Pilot {
    // Once in each tick. It cuts corners, and asks for a new course if the old one has become useless.
    void follow(Course& course, Point position, double speed) const;
    // Gives the course the way from a place that the search has settled.
    void adopt(Course& course, Point position, std::uint32_t entry) const;

    const Survey& survey;
    const Search& search;
    const PlayerState& player;
    std::uint64_t tick;
    float tickRate;

private:
    std::uint32_t ticksIn(double seconds) const;
    void review(Course& course, Point position) const;
    bool goesAtPlayer(Course& course, Point position) const;
    void guess(Course& course, Point position) const;
    void cutCorners(Course& course, Point position) const;
    void pass(Course& course, std::uint32_t points) const;
    void watchProgress(Course& course, Point position) const;
};

} // namespace throng
