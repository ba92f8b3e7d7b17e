#pragma once

#include "sim/frozen_agents.h"
#include "sim/id_order.h"
#include "sim/spawning/spawner.h"
#include "sim/spawning/wave_clock.h"
#include "sim/stepper.h"
#include "sim/walls/free_place.h"

namespace throng {

// What a World holds. Only its own source files include this.
struct World::Simulation {
    // world.cpp
    Simulation(WorldState start, Execution execution);
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;
    // Must follow any change to the state from outside a tick.
    void refresh(bool agentsChanged = true);
    void step();

    // world_edits.cpp
    std::vector<SpawnResult> spawn(const std::vector<Spawn>& spawns, bool ofScenario = true);
    void spawnDueWaves();
    void edit(const std::vector<Command>& commands);

    // world_actions.cpp
    // Throws InputError if an action names an agent that is not there.
    void checkIds(const std::vector<Command>& commands);
    void act(const std::vector<Command>& commands);

    WorldState state;
    Surroundings around;
    WaveClock waves;
    FrozenAgents frozen;
    Stepper stepper;
    Warnings notices;

    // These only save time and allocations.
    IdOrder idOrder;
    PlaceFinder places;
    NearWalls nearWalls;
    std::vector<IndexRange> candidates;

private:
    class Actor;

    Execution keepingFrozenInPlace(Execution execution);
    void renumberSpecies(const SetSpecies& command, std::size_t oldCount);
    void addAgents(const AddAgents& command, std::size_t alreadyThere);
};

} // namespace throng
