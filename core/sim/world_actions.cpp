#include "sim/player/player_motion.h"
#include "sim/rays.h"
#include "sim/simulation.h"
#include "sim/spawning/relocation.h"
#include "sim/spawning/water_places.h"

#include <utility>

// What the player does, and what a game does to agents.
namespace throng {
namespace {

std::span<const std::uint32_t> idsIn(const Command& command) {
    if (const auto* removal = std::get_if<RemoveAgents>(&command)) {
        return removal->ids;
    }
    if (const auto* move = std::get_if<MoveAgent>(&command)) {
        return {&move->id, 1};
    }
    if (const auto* freeze = std::get_if<FreezeAgent>(&command)) {
        return {&freeze->id, 1};
    }
    return {};
}

} // namespace

// Carries out one batch's actions. Its edits may have removed the player, or agents that it names.
class World::Simulation::Actor {
public:
    explicit Actor(Simulation& simulation)
        : simulation_(simulation), state_(simulation.state), agents_(state_.agents) {}

    void operator()(const DrivePlayer& command) {
        if (state_.player) {
            drivePlayer(*state_.player, command.direction);
        }
    }

    void operator()(const MovePlayer& command) {
        if (state_.player) {
            movePlayer(state_, simulation_.around, command.position, simulation_.places);
        }
    }

    void operator()(const Shoot& command) {
        if (!state_.player) {
            return;
        }
        const glm::dvec3 eyes =
            glm::dvec3(state_.player->position) + glm::dvec3(0, 0, state_.scenario.player->eyeHeight);
        if (const std::optional<BodyHit> hit =
                firstBodyAlong(state_, simulation_.around, eyes, command.direction, simulation_.nearWalls)) {
            ++state_.player->shot;
            std::vector<bool> leaving(agents_.size());
            leaving[hit->index] = true;
            remove(leaving);
        }
    }

    void operator()(const SpawnAgents& command) {
        const std::size_t placed = simulation_.spawn({command.spawn}, false).front().placed;
        state_.takenBySpecies[command.spawn.species] -= static_cast<std::int32_t>(placed);
        simulation_.idOrder.forget();
        changed_ = changed_ || placed > 0;
    }

    void operator()(const RemoveAgents& command) {
        std::vector<bool> leaving(agents_.size());
        for (const std::uint32_t id : command.ids) {
            if (const std::optional<std::size_t> index = indexOf(id)) {
                leaving[*index] = true;
            }
        }
        remove(leaving);
    }

    void operator()(const MoveAgent& command) {
        const std::optional<std::size_t> index = indexOf(command.id);
        if (index && command.position) {
            put(*index, *command.position);
        }
        if (index && command.velocity && (agents_.flags[*index] & frozenFlag) == 0) {
            launch(*index, *command.velocity);
        }
    }

    void operator()(const FreezeAgent& command) {
        if (const std::optional<std::size_t> index = indexOf(command.id)) {
            simulation_.frozen.set(state_, *index, command.frozen);
        }
    }

    // Every other command is an edit.
    void operator()(const auto&) const {}

    // One sort serves the whole batch.
    void finish() {
        if (changed_) {
            simulation_.refresh();
        }
    }

private:
    std::optional<std::size_t> indexOf(std::uint32_t id) { return simulation_.idOrder.indexOf(agents_, id); }
    const Behaviour& behaviourOf(std::size_t index) const {
        return state_.scenario.species[agents_.species[index]].behaviour;
    }

    void remove(const std::vector<bool>& leaving) {
        for (std::size_t i = 0; i < leaving.size(); ++i) {
            if (leaving[i]) {
                ++state_.takenBySpecies[agents_.species[i]];
                changed_ = true;
            }
        }
        agents_.remove(leaving);
        simulation_.idOrder.forget();
    }

    std::optional<glm::vec3> roomNear(glm::vec3 position, const Behaviour& behaviour) {
        const Surroundings& level = simulation_.around;
        if (fillsVolume(behaviour.model)) {
            return WaterFinder(level).nearest(position, behaviour);
        }
        const std::optional<glm::vec2> place = simulation_.places.nearestAlone(position, behaviour.radius);
        if (!place) {
            return std::nullopt;
        }
        return glm::vec3(*place, std::max(position.z, groundAt(level, *place)));
    }

    void put(std::size_t index, glm::vec3 position) {
        const std::optional<glm::vec3> place = roomNear(position, behaviourOf(index));
        if (!place) {
            simulation_.notices.push_back("agent " + std::to_string(agents_.id[index]) +
                                          " stays where it is; no free room was found for it");
            return;
        }
        agents_.x[index] = agents_.anchorX[index] = place->x;
        agents_.y[index] = agents_.anchorY[index] = place->y;
        agents_.z[index] = place->z;
        agents_.anchoredAt[index] = stampOf(state_.tick);
        agents_.remainderX[index] = agents_.remainderY[index] = agents_.clearance[index] = 0;
        if (swims(behaviourOf(index).model)) {
            agents_.anchorZ[index] = place->z;
            agents_.remainderZ[index] = 0;
            forgetSightings(agents_, index);
        } else {
            agents_.vz[index] = 0;
            forgetPath(index);
        }
        changed_ = true;
    }

    // A leader that has no course is given an empty one, and plans anew.
    void forgetPath(std::size_t index) {
        for (Courses& courses : state_.plans.courses) {
            std::erase_if(courses, [&](const Course& course) { return course.leader == agents_.id[index]; });
        }
    }

    void launch(std::size_t index, glm::vec3 velocity) {
        const Behaviour& behaviour = behaviourOf(index);
        velocity.z = fillsVolume(behaviour.model) ? velocity.z : 0;
        if (swims(behaviour.model)) {
            const double speed = lengthOf(Place(velocity));
            if (speed < 1e-6) {
                return;
            }
            const glm::vec3 heading(Place(velocity) / speed);
            agents_.headingX[index] = heading.x;
            agents_.headingY[index] = heading.y;
            agents_.headingZ[index] = heading.z;
            // Or else it would turn back to what it last saw.
            agents_.guideHeading.x[index] = agents_.guideHeading.y[index] = agents_.guideHeading.z[index] = 0;
            velocity = heading * behaviour.speed;
            agents_.vz[index] = velocity.z;
        }
        agents_.vx[index] = velocity.x;
        agents_.vy[index] = velocity.y;
    }

    Simulation& simulation_;
    WorldState& state_;
    AgentTable& agents_;
    bool changed_ = false;
};

void World::Simulation::checkIds(const std::vector<Command>& commands) {
    for (const Command& command : commands) {
        for (const std::uint32_t id : idsIn(command)) {
            if (!idOrder.indexOf(state.agents, id)) {
                throw InputError("there is no agent with the id " + std::to_string(id) +
                                 (id < state.nextId ? " any more" : ""));
            }
        }
    }
}

void World::Simulation::act(const std::vector<Command>& commands) {
    Actor actor(*this);
    for (const Command& command : commands) {
        std::visit(actor, command);
    }
    actor.finish();
}

} // namespace throng
