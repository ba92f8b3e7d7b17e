#include "sim/planning/planner.h"

#include "sim/planning/pilot.h"

namespace throng {
namespace {

constexpr double goalTolerance = 0.25; // the player may move this far without a new search

// A little short of touching, but near enough to count as being at the player if the bodies allow that.
float restDistanceOf(const Behaviour& leader, const Player& player) {
    const float touching = leader.radius + player.radius;
    return std::clamp(0.9F * atPlayerDistance, touching + 0.02F, touching + 0.2F);
}

void restart(Plan& plan, glm::vec3 goal, float reach) {
    plan.search.restart(goal, reach);
    plan.allServed = false;
    plan.surveyWork = 0;
    plan.otherWork = 0;
}

void forgetRoadmap(Plan& plan, Courses& courses) {
    plan.roadmap.clear();
    plan.search.labels.clear();
    restart(plan, plan.search.goal, plan.search.reach);
    for (Course& course : courses) {
        course.next = Course::ends;
    }
}

// One tick of the search for one species.
class Shift {
public:
    Shift(Plan& plan, Courses& courses, std::span<const Point> positions, const Pilot& pilot)
        : plan_(plan), search_(plan.search), courses_(courses), positions_(positions), pilot_(pilot),
          probe_(pilot.survey.probe) {}

    void restartIfStale(float reach, std::int64_t allowance) {
        const glm::vec3 player = pilot_.player.position;
        const bool moved = probe_.distance(Point(search_.goal), Point(player)) > goalTolerance ||
                           std::abs(search_.goal.z - player.z) > goalTolerance;
        // Surveying a large level takes many seconds, in which near leaders would get no news. The roadmap
        // outlasts a search, so starting again loses little; at least half of all work goes to new ground.
        const auto oneSecond = static_cast<std::int64_t>(static_cast<double>(allowance) * pilot_.tickRate);
        const bool overdue = plan_.surveyWork > std::max(oneSecond, plan_.otherWork);
        if (plan_.roadmap.isFull() && plan_.allServed) {
            forgetRoadmap(plan_, courses_);
        }
        if (search_.number == 0 || reach != search_.reach || (moved && (plan_.allServed || overdue))) {
            restart(plan_, player, reach);
        }
    }

    void work(std::int64_t allowance) {
        probe_.work = plan_.overdraft;
        for (bool more = true; more && probe_.work < allowance;) {
            const std::int64_t workBefore = probe_.work;
            const std::uint32_t linksBefore = plan_.roadmap.links.size();
            more = advance();
            const std::int64_t work = probe_.work - workBefore;
            const bool surveyed = plan_.roadmap.links.size() > linksBefore;
            (surveyed ? plan_.surveyWork : plan_.otherWork) += work;
            // Searching known ground never ends while the player moves, and is less urgent, so it counts
            // more.
            probe_.work += surveyed ? 0 : 2 * work;
        }
        plan_.overdraft = std::max<std::int64_t>(0, probe_.work - allowance);
    }

private:
    // False once nobody waits.
    bool advance() {
        if (search_.isBusy() && !plan_.roadmap.isFull()) {
            search_.step(pilot_.survey);
        } else if (const std::optional<std::size_t> next = nearestWaiting()) {
            serve(courses_[*next], positions_[*next]);
        } else if (search_.stage == Search::Stage::Flooding) {
            search_.endFlood(pilot_.survey);
        } else {
            plan_.allServed = true;
            return false;
        }
        return true;
    }

    std::optional<std::size_t> nearestWaiting() {
        const bool flooding = search_.stage == Search::Stage::Flooding;
        std::optional<std::size_t> nearest;
        double least = 0;
        for (std::size_t i = 0; i < courses_.size(); ++i) {
            const Course& course = courses_[i];
            if (course.servedIn == search_.number || course.kind == Course::Kind::AtPlayer ||
                (flooding && course.askedIn == search_.pass)) {
                continue;
            }
            const double distance = probe_.distance(positions_[i], Point(search_.goal));
            if (!nearest || distance < least) {
                nearest = i;
                least = distance;
            }
        }
        probe_.work += nearest ? 1 + std::ssize(courses_) / 2 : 0;
        return nearest;
    }

    void serve(Course& course, Point position) {
        const std::uint32_t entry = plan_.roadmap.isFull()
                                        ? noPlace
                                        : plan_.roadmap.entryFrom(pilot_.survey.lattice, probe_, position);
        if (entry != noPlace && !search_.hasSettled(entry)) {
            search_.seek(pilot_.survey, entry);
            course.askedIn = search_.pass;
            return;
        }
        course.servedIn = search_.number;
        if (entry != noPlace) {
            pilot_.adopt(course, position, entry);
        }
    }

    Plan& plan_;
    Search& search_;
    Courses& courses_;
    std::span<const Point> positions_;
    const Pilot& pilot_;
    Probe& probe_;
};

} // namespace

void Planner::refresh(WorldState& state, const Rosters& rosters) {
    const auto hasMembers = [&](std::uint32_t species) { return !rosters.membersOf(species).empty(); };
    if (!state.player || std::none_of(rosters.leaders().begin(), rosters.leaders().end(), hasMembers)) {
        state.plans = {};
        return;
    }
    const std::size_t speciesCount = state.scenario.species.size();
    lattices_.assign(speciesCount, std::nullopt);
    state.plans.shared.resize(speciesCount);
    state.plans.courses.resize(speciesCount);
    for (const std::uint32_t species : rosters.leaders()) {
        Courses courses;
        for (const std::uint32_t index : rosters.membersOf(species)) {
            const std::uint32_t id = state.agents.id[index];
            const Course* const old = courseOf(state.plans.courses[species], id);
            courses.push_back(
                old ? *old
                    : Course{.leader = id, .lastGain = {state.agents.x[index], state.agents.y[index]}});
        }
        std::sort(courses.begin(), courses.end(),
                  [](const Course& a, const Course& b) { return a.leader < b.leader; });
        state.plans.courses[species] = std::move(courses);
    }
}

void Planner::step(WorldState& state, const Surroundings& around, const Rosters& rosters) {
    const Scenario& scenario = state.scenario;
    const AgentTable& agents = state.agents;
    const auto sharers = std::count_if(state.plans.courses.begin(), state.plans.courses.end(),
                                       [](const Courses& courses) { return !courses.empty(); });
    for (const std::uint32_t species : rosters.leaders()) {
        if (sharers == 0 || rosters.membersOf(species).empty()) {
            continue;
        }
        const Behaviour& behaviour = scenario.species[species].behaviour;
        Plan& plan = state.plans.shared[species];
        Courses& courses = state.plans.courses[species];
        Probe probe(around, behaviour, memory_);
        if (!lattices_[species]) {
            lattices_[species].emplace(scenario.arena, probe);
        }
        const Survey survey{plan.roadmap, *lattices_[species], probe};
        const Pilot pilot{survey, plan.search, *state.player, state.tick, scenario.settings.tickRate};
        const std::int64_t allowance =
            (scenario.settings.planningBudget * workPerStep + sharers - 1) / sharers;

        positions_.resize(courses.size());
        Shift shift(plan, courses, positions_, pilot);
        shift.restartIfStale(restDistanceOf(behaviour, *scenario.player), allowance);
        for (const std::uint32_t index : rosters.membersOf(species)) {
            const auto row = static_cast<std::size_t>(courseOf(courses, agents.id[index]) - courses.data());
            positions_[row] = {agents.x[index], agents.y[index]};
            pilot.follow(courses[row], positions_[row], lengthOf({agents.vx[index], agents.vy[index]}));
        }
        shift.work(allowance);
    }
}

void forgetOutdated(Plans& plans, const Scenario& before, const Scenario& after) {
    const auto isSameModel = [](const Species& a, const Species& b) {
        return a.behaviour.model == b.behaviour.model;
    };
    if (!std::equal(before.species.begin(), before.species.end(), after.species.begin(), after.species.end(),
                    isSameModel)) {
        plans = {};
    }
    for (std::size_t species = 0; species < plans.shared.size(); ++species) {
        const Behaviour& was = before.species[species].behaviour;
        const Behaviour& is = after.species[species].behaviour;
        if (is.model == Model::Leader && (!(before.arena == after.arena) || was.radius != is.radius ||
                                          was.maxStep != is.maxStep || was.maxSlope != is.maxSlope)) {
            forgetRoadmap(plans.shared[species], plans.courses[species]);
        }
    }
}

std::vector<LeaderPath> pathsOf(const Plans& plans, const Ground& ground) {
    std::vector<LeaderPath> paths;
    for (std::size_t species = 0; species < plans.shared.size(); ++species) {
        const auto& places = plans.shared[species].roadmap.places;
        const auto& labels = plans.shared[species].search.labels;
        for (const Course& course : plans.courses[species]) {
            LeaderPath path{.leader = course.leader};
            const auto add = [&](Point point) { path.points.emplace_back(point, ground.heightAt(point)); };
            std::for_each_n(course.points.begin(), course.count, add);
            std::uint32_t place = course.next;
            for (std::uint32_t left = labels.size(); left > 0 && place < labels.size(); --left) {
                add(places[place].position);
                place = labels[place].next;
            }
            if (place == Search::atGoal) {
                add(Point(plans.shared[species].search.goal));
            }
            if (!path.points.empty()) {
                paths.push_back(std::move(path));
            }
        }
    }
    std::sort(paths.begin(), paths.end(),
              [](const LeaderPath& a, const LeaderPath& b) { return a.leader < b.leader; });
    return paths;
}

} // namespace throng
