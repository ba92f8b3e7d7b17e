#include "sim/player/player_motion.h"

#include "sim/ground/walk.h"
#include "sim/ticks.h"

namespace throng {
namespace {

// The player gives up a point of its route once a step brings it nearer by less than this share.
constexpr double leastProgress = 0.05;
constexpr double negligible = 1e-6; // metres
constexpr double longestWalk = 20;  // metres; a player who is put farther away has not come on foot

// For the metres that the player has just covered along its heading, up to `place`. They lie where the
// distance was made up, not where the step ended, and at heightAt(spot, metres back).
template <class HeightAt>
void dropScents(WorldState& state, const Walls& walls, Point place, double walked, std::uint64_t tick,
                const HeightAt& heightAt) {
    Avatar& player = *state.player;
    const float spacing = state.scenario.player->scentSpacing;
    double since = std::min(player.sinceScent, spacing) + walked;
    while (since >= spacing) {
        since -= spacing;
        const glm::vec2 spot = walls.wrapped(place - Point(player.heading) * since);
        if (!walls.isSolid(spot)) { // the line of a long step can cut a corner
            state.trail.drop({{spot, heightAt(spot, since)}, player.heading, tick});
        }
    }
    player.sinceScent = static_cast<float>(since);
}

// The player during one tick.
class Stroll {
public:
    Stroll(WorldState& state, const Footing& footing)
        : state_(state), player_(*state.player), settings_(*state.scenario.player), footing_(footing),
          walls_(footing.around.walls), dt_(1.0 / state.scenario.settings.tickRate) {}

    void take() {
        if (!player_.driven) {
            followRoute();
        } else if (const double effort = lengthOf(player_.drive); effort > 0) {
            const Point direction = Point(player_.drive) / effort;
            step(direction * (speedAlong(direction) * effort * dt_), 0);
        }
        step({0, 0}, dt_);
        player_.velocity = {rounded(covered_ / dt_), player_.velocity.z};
    }

private:
    Point place() const { return Point(player_.position) + Point(player_.remainder); }

    double speedAlong(Point direction) const {
        const double climb = dot(footing_.around.ground.at(Point(player_.position)).gradient, direction);
        return settings_.speed / (1 + settings_.slopeSlowdown * std::max(0.0, climb));
    }

    // What is left of a tick at one point goes toward the next, so the route's timing suits any tick rate.
    void followRoute() {
        const std::vector<glm::vec2>& route = settings_.route;
        double time = dt_;
        for (std::size_t legs = 0; legs <= route.size() && time > 0 && settings_.speed > 0; ++legs) {
            if (player_.nextPoint >= route.size()) {
                if (!settings_.loop || route.empty()) {
                    return;
                }
                player_.nextPoint = 0;
            }
            time -= approach(route[player_.nextPoint], time);
        }
    }

    // Returns the time that it took.
    double approach(Point goal, double time) {
        const Point way = Point(walls_.wrapped(goal)) - place();
        const double distance = lengthOf(way);
        if (distance < negligible) {
            ++player_.nextPoint;
            return 0;
        }
        const Point direction = way / distance;
        const double speed = speedAlong(direction);
        const double length = std::min(distance, speed * time);
        const double progress = dot(step(direction * length, 0), direction);
        // One who is falling past a ledge is held up only for the moment.
        const bool barred = progress < leastProgress * length && player_.velocity.z == 0;
        player_.nextPoint += length == distance || barred ? 1 : 0;
        return length == distance ? distance / speed : time;
    }

    // Gravity acts for `fallTime`. Returns how far it really went.
    Point step(Point wanted, double fallTime) {
        const Point from = place();
        Walker walker{player_.position, player_.remainder, {0, 0, player_.velocity.z}, 0};
        walk(footing_, walker, rounded(wanted), static_cast<float>(fallTime));
        const Point moved = walls_.bounds().shortest(Point(walker.feet) + Point(walker.remainder) - from);
        player_.position = {walls_.wrapped(Point(walker.feet)), walker.feet.z};
        player_.remainder = walker.remainder;
        player_.velocity.z = walker.velocity.z;
        if (const double length = lengthOf(moved); length >= negligible) {
            covered_ += moved;
            player_.heading = rounded(moved / length);
            dropScents(state_, walls_, place(), length, state_.tick + 1,
                       [&](glm::vec2, double) { return player_.position.z; });
        }
        return moved;
    }

    WorldState& state_;
    Avatar& player_;
    const Player& settings_;
    const Footing& footing_;
    const Walls& walls_;
    double dt_;
    Point covered_{0, 0};
};

// The same point if the new route still has it there or beside it, and the first if the route is all new.
std::uint32_t nextPointAfterEdit(std::size_t next, const Ring& before, const Ring& after) {
    for (const std::size_t place : {next, next + 1, next - 1}) {
        if (next < before.size() && place < after.size() && after[place] == before[next]) {
            return static_cast<std::uint32_t>(place);
        }
    }
    const bool allNew =
        before.empty() || after.empty() || (before.front() != after.front() && before.back() != after.back());
    return allNew ? 0 : static_cast<std::uint32_t>(std::min(next, after.size()));
}

} // namespace

void advancePlayer(WorldState& state, const Surroundings& around, NearWalls& nearWalls,
                   NearCliffs& nearCliffs) {
    const Player& settings = *state.scenario.player;
    const Footing footing{around, Gait(settings.radius, settings.maxStep, settings.maxSlope), nearWalls,
                          nearCliffs};
    Stroll(state, footing).take();

    const std::uint64_t lifetime = ticksIn(settings.scentLifetime, state.scenario.settings.tickRate);
    const std::uint64_t afterNext = state.tick + 2;
    state.trail.expireBefore(afterNext - std::min(afterNext, lifetime));
    state.trail.survey(around.walls.bounds());
}

void settlePlayer(WorldState& state, const std::optional<Player>& before, const Surroundings& around,
                  Warnings& notices) {
    if (!state.scenario.player) {
        state.player.reset();
        state.trail = {};
        return;
    }
    const Player& settings = *state.scenario.player;
    Avatar& player = state.player ? *state.player : state.player.emplace();
    const bool starts = !before || before->position != settings.position;
    if (starts) {
        player.position = settings.position;
        player.velocity = {};
        player.remainder = {};
        player.nextPoint = 0;
    } else if (before->route != settings.route) {
        player.nextPoint = nextPointAfterEdit(player.nextPoint, before->route, settings.route);
    }

    const glm::vec2 wanted = around.walls.wrapped(Point(player.position));
    const std::optional<glm::vec2> place =
        PlaceFinder(around.walls).nearest(player.position, settings.radius);
    if (!place) {
        notices.emplace_back("player: the arena has no free room for it");
    } else if (!before && *place != wanted) {
        notices.emplace_back("player: moved out of walls, to the nearest free place");
    }
    const glm::vec2 feet = place.value_or(wanted);
    player.position = {feet, std::max(player.position.z, static_cast<float>(around.ground.heightAt(feet)))};
    state.trail.removeIf([&](const Scent& scent) { return around.walls.isSolid(Point(scent.position)); });
    state.trail.survey(around.walls.bounds());
}

void drivePlayer(Avatar& player, std::optional<glm::vec2> direction) {
    const Point wanted = direction.value_or(glm::vec2(0));
    const double length = lengthOf(wanted);
    player.driven = direction.has_value();
    player.drive = length < negligible ? glm::vec2(0) : rounded(wanted / std::max(1.0, length));
}

void movePlayer(WorldState& state, const Surroundings& around, glm::vec3 position, PlaceFinder& places) {
    Avatar& player = *state.player;
    const Walls& walls = around.walls;
    const auto aboveGround = [&](glm::vec2 spot, double height) {
        return static_cast<float>(std::max(height, around.ground.heightAt(spot)));
    };
    const glm::vec2 feet =
        places.nearestAlone(position, state.scenario.player->radius).value_or(walls.wrapped(Point(position)));
    const glm::dvec3 from = player.position;
    player.position = {feet, aboveGround(feet, position.z)};
    player.velocity = {};
    player.remainder = {};
    drivePlayer(player, glm::vec2(0));

    const glm::dvec3 moved = walls.bounds().shortest(glm::dvec3(player.position) - from);
    const double length = lengthOf(Point(moved));
    if (length >= negligible && length <= longestWalk) {
        player.heading = rounded(Point(moved) / length);
        dropScents(state, walls, feet, length, state.tick, [&](glm::vec2 spot, double back) {
            return aboveGround(spot, player.position.z - moved.z * (back / length));
        });
        state.trail.survey(walls.bounds());
    }
}

} // namespace throng
