#include "sim/world.h"

#include "model/validation.h"
#include "sim/fingerprint.h"
#include "sim/player/player_motion.h"
#include "sim/simulation.h"
#include "sim/snapshot.h"

#include <algorithm>
#include <utility>

namespace throng {

World::Simulation::Simulation(WorldState start, Execution execution)
    : state(std::move(start)), around(state.scenario.arena),
      stepper(keepingFrozenInPlace(std::move(execution))), places(around.walls) {
    state.agents.setForSwimmers(hasSwimmers(state.scenario.species));
    constexpr std::size_t usual = 128;
    nearWalls.walls.reserve(usual);
    candidates.reserve(usual);
}

Execution World::Simulation::keepingFrozenInPlace(Execution execution) {
    execution.afterStage = [this, next = std::move(execution.afterStage)](TickStage stage) {
        if (stage == TickStage::Motion || stage == TickStage::Contact) {
            frozen.putBack(state);
        }
        if (next) {
            next(stage);
        }
    };
    return execution;
}

void World::Simulation::refresh(bool agentsChanged) {
    waves.refresh(state);
    stepper.refresh(state, agentsChanged);
    frozen.refresh(state.agents);
    idOrder.forget();
}

void World::Simulation::step() {
    spawnDueWaves();
    frozen.remember(state.agents);
    stepper.step(state, around);
    idOrder.forget();
}

World::World(Scenario scenario, Execution execution) {
    validate(scenario);
    std::vector<Spawn> opening;
    std::copy_if(scenario.spawns.begin(), scenario.spawns.end(), std::back_inserter(opening),
                 [](const Spawn& spawn) { return !spawn.isWave(); });
    simulation_ = std::make_unique<Simulation>(WorldState{std::move(scenario)}, std::move(execution));
    WorldState& state = simulation_->state;
    state.takenBySpecies.resize(state.scenario.species.size());
    settlePlayer(state, std::nullopt, simulation_->around, simulation_->notices);
    simulation_->spawn(opening);
    simulation_->refresh();
}

World::World(std::unique_ptr<Simulation> simulation) : simulation_(std::move(simulation)) {}
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

void World::step() {
    simulation_->step();
}

void World::apply(const std::vector<Command>& commands) {
    simulation_->checkIds(commands);
    // Actions and targets come many times a second, and must not cost a copy of the scenario.
    const auto isLight = [](const Command& command) {
        return isAction(command) || std::holds_alternative<SetTarget>(command);
    };
    if (std::all_of(commands.begin(), commands.end(), isLight)) {
        std::optional<glm::vec3> target = scenario().target;
        for (const Command& command : commands) {
            if (const auto* set = std::get_if<SetTarget>(&command)) {
                target = set->target;
            } else {
                checkAction(scenario(), command);
            }
        }
        validatePosition(target.value_or(glm::vec3(0)), "target");
        simulation_->state.scenario.target = target;
    } else {
        simulation_->edit(commands);
    }
    simulation_->act(commands);
}

Warnings World::takeNotices() {
    return std::exchange(simulation_->notices, {});
}

std::uint64_t World::hash() const {
    return hashOf(simulation_->state);
}

std::uint64_t World::fingerprint() const {
    return fingerprintOf(simulation_->state, simulation_->stepper.tasks());
}

std::string World::save() const {
    return writeSnapshot(simulation_->state, simulation_->stepper.mark());
}

World World::restore(std::string_view bytes, Execution execution) {
    SortMark mark;
    auto simulation = std::make_unique<Simulation>(readSnapshot(bytes, mark), std::move(execution));
    simulation->waves.refresh(simulation->state);
    simulation->stepper.resume(simulation->state, mark);
    simulation->frozen.refresh(simulation->state.agents);
    return World(std::move(simulation));
}

} // namespace throng
