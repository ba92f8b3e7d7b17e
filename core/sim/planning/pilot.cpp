#include "sim/planning/pilot.h"

namespace throng {
namespace {

// Seconds.
constexpr double reviewPeriod = 0.1;
constexpr double patience = 1;
constexpr double retryPeriod = 4;

// Metres.
constexpr double directRange = 16;
constexpr double crowdRange = 8;
constexpr float restAtPoint = 0.15F;

void aimAt(Course& course, Course::Kind kind, glm::vec2 point) {
    course.kind = kind;
    course.points[0] = point;
    course.count = 1;
    course.next = Course::ends;
}

void abandon(Course& course) {
    course.kind = Course::Kind::Planned;
    course.count = 0;
    course.next = Course::ends;
}

} // namespace

std::uint32_t Pilot::ticksIn(double seconds) const {
    return std::max(1U, static_cast<std::uint32_t>(std::lround(seconds * tickRate)));
}

void Pilot::follow(Course& course, Point position, double speed) const {
    bool due = (tick + course.leader) % ticksIn(reviewPeriod) == 0;
    if (course.count > 1) {
        const double distance = survey.probe.distance(position, course.points[0]);
        due = due || distance < speed * reviewPeriod;
        // In a narrow gap the next point may never be in the clear, but from this near the body slides to it.
        if (distance < survey.probe.radius / 2) {
            pass(course, 1);
        }
    }
    if (due) {
        review(course, position);
    }
    const bool atPlayer = course.kind == Course::Kind::AtPlayer;
    course.points[0] = atPlayer ? glm::vec2(player.position) : course.points[0];
    course.endVelocity = atPlayer ? glm::vec2(player.velocity) : glm::vec2(0);
    watchProgress(course, position);
}

void Pilot::review(Course& course, Point position) const {
    if (goesAtPlayer(course, position)) {
        return;
    }
    course.restDistance = restAtPoint;
    if (course.kind == Course::Kind::AtPlayer) { // meanwhile it makes for where it saw the player last
        course.kind = Course::Kind::Planned;
        course.servedIn = 0;
    }
    if (course.count == 0 || course.kind == Course::Kind::Guessed) {
        guess(course, position);
    } else if (survey.probe.passage(position, course.points[0], Probe::thin) == Passage::Blocked) {
        abandon(course);
        course.servedIn = 0;
    } else {
        cutCorners(course, position);
    }
}

bool Pilot::goesAtPlayer(Course& course, Point position) const {
    const auto isNearPlayer = [&](Point point) {
        return survey.probe.distance(point, Point(player.position)) < directRange;
    };
    if (!isNearPlayer(position) && !(course.isOnLastLeg() && isNearPlayer(course.points[0]))) {
        return false;
    }
    const Passage passage = survey.probe.approach(position, Point(player.position), search.reach);
    if (passage != Passage::Blocked) {
        aimAt(course, Course::Kind::AtPlayer, player.position);
        course.restDistance = passage == Passage::Open ? search.reach : restAtPoint;
    }
    return passage != Passage::Blocked;
}

// A path usually comes at once, and a guess may lead the wrong way. So it waits a little first.
void Pilot::guess(Course& course, Point position) const {
    constexpr double range = 4;
    if (course.kind == Course::Kind::Guessed || course.ticksWithoutGain >= ticksIn(patience)) {
        const Point end = survey.probe.farthestTowards(position, Point(player.position), range);
        aimAt(course, Course::Kind::Guessed, survey.probe.around.walls.wrapped(end));
    }
}

void Pilot::cutCorners(Course& course, Point position) const {
    std::uint32_t clear = 0;
    while (clear + 1 < course.count) {
        const std::uint32_t trial = std::min(std::max(1U, 2 * clear), course.count - 1);
        if (survey.probe.passage(position, course.points[trial]) == Passage::Blocked) {
            break;
        }
        clear = trial;
    }
    pass(course, clear);
}

// Drops so many points, and takes more from the search.
void Pilot::pass(Course& course, std::uint32_t points) const {
    if (points > 0) {
        std::copy(course.points.begin() + points, course.points.begin() + course.count,
                  course.points.begin());
        course.count -= points;
    }
    const auto append = [&](Point point) {
        course.points[course.count++] = survey.probe.around.walls.wrapped(point);
        survey.probe.work += 2;
    };
    while (course.next != Course::ends && course.count + 1 < Course::mostPoints) {
        const Roadmap::Place& place = survey.roadmap.places[course.next];
        const std::uint32_t next = search.labels[course.next].next;
        append(place.position);
        if (next == Search::nearestToGoal) {
            const double range = 2 * place.span * survey.lattice.cellSize.x;
            append(survey.probe.farthestTowards(place.position, Point(search.goal), range));
        } else if (next == Search::atGoal && search.hasSettled(course.next)) {
            append(Point(search.goal));
        }
        course.next = next < search.labels.size() ? next : Course::ends;
    }
}

void Pilot::adopt(Course& course, Point position, std::uint32_t entry) const {
    abandon(course);
    course.next = entry;
    course.restDistance = restAtPoint;
    pass(course, 0);
    cutCorners(course, position);
}

// A leader that pushes and gains nothing is in a jam, and queues. Before the last leg, the body in its way
// may be waiting in turn, so now and then it asks for a new course and pushes again. It waits for other
// species only near the end, since its own followers would hold it for ever.
void Pilot::watchProgress(Course& course, Point position) const {
    constexpr double greatestLoss = 2;
    // A crowd round the player would never settle if each shuffle forward set off new pushing.
    const bool hasJoinedCrowd = course.isOnLastLeg() && course.ticksWithoutGain > ticksIn(patience);
    const double leastGain = hasJoinedCrowd ? 2 : 0.25;
    const Probe& probe = survey.probe;
    const double gain = course.count == 0 ? 0
                                          : probe.distance(course.lastGain, course.points[0]) -
                                                probe.distance(position, course.points[0]);
    if (gain > leastGain || gain < -greatestLoss || squaredLength(course.endVelocity) > 0) {
        course.lastGain = rounded(position);
        course.ticksWithoutGain = 0;
    }
    const std::uint32_t ticks = ++course.ticksWithoutGain;
    const std::uint32_t phase = ticks % ticksIn(retryPeriod);
    const bool pauses = phase > ticksIn(patience);
    const auto endsWithin = [&](double distance) {
        return course.isOnLastLeg() && probe.distance(position, course.points[0]) < distance;
    };
    course.queue = pauses && endsWithin(crowdRange) ? Course::Queue::BehindAll
                   : pauses || hasJoinedCrowd       ? Course::Queue::BehindLeaders
                                                    : Course::Queue::Never;
    if (phase == 0 && !endsWithin(search.reach)) {
        course.servedIn = 0;
    }
}

} // namespace throng
