#pragma once

#include <glm/vec2.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace throng {

// The stretch of its path that one leader has in mind. It holds points and not places, so the leader can walk
// on while an edit has the roadmap made anew.
struct Course {
    static constexpr std::uint32_t mostPoints = 32;
    static constexpr std::uint32_t ends = ~0U;

    enum class Kind : std::uint32_t {
        Planned,
        AtPlayer, // straight at the player, since nothing is in the way
        Guessed,  // straight towards the player, until there is a path
    };

    // Whom it waits for, if they stand in its way. It pushes past the rest.
    enum class Queue : std::uint32_t { Never, BehindLeaders, BehindAll };

    bool isOnLastLeg() const { return count == 1 && next == ends; }

    std::uint32_t leader = 0; // its id
    Kind kind = Kind::Planned;
    std::uint32_t count = 0;
    std::array<glm::vec2, mostPoints> points{}; // it walks towards the first
    std::uint32_t next = ends;                  // the place after the last point
    float restDistance = 0;                     // from the end of the last leg
    glm::vec2 endVelocity{};

    std::uint32_t servedIn = 0; // the search that gave it; 0 while it asks for another
    std::uint32_t askedIn = 0;  // a pass of the search

    glm::vec2 lastGain{}; // where it last gained ground
    std::uint32_t ticksWithoutGain = 0;
    Queue queue = Queue::Never;
};

// Those of one species, in the order of their leaders' ids.
using Courses = std::vector<Course>;

// Null if there is none for that leader.
inline const Course* courseOf(const Courses& courses, std::uint32_t id) {
    const auto course = std::partition_point(courses.begin(), courses.end(),
                                             [&](const Course& one) { return one.leader < id; });
    return course != courses.end() && course->leader == id ? &*course : nullptr;
}

} // namespace throng
