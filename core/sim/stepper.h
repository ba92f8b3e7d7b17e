#pragma once

#include "sim/budget.h"
#include "sim/kernels/kernels.h"
#include "sim/planning/planner.h"
#include "sim/world.h"
#include "sim/world_state.h"

namespace throng {

// Runs the stages of a tick on the host's threads. All that it holds can be derived from the state.
class Stepper {
public:
    explicit Stepper(Execution execution);

    InstructionSet instructionSet() const { return instructionSet_; }
    const GridLayout& gridLayout() const { return grid_.layout(); }

    // Must follow any change to the state from outside.
    void refresh(WorldState& state);

    void step(WorldState& state, const Surroundings& around);
    Decision explain(WorldState& state, const Surroundings& around, std::uint32_t index);

private:
    using SpeciesKernel = decltype(Kernels::steer);
    using RangeKernel = decltype(Kernels::move);

    Scene sceneOf(WorldState& state, const Surroundings& around);
    void finish(TickStage stage) const;
    void sort(WorldState& state);
    void steer(const Scene& scene, const Settings& settings);
    void move(Scene& scene);
    void separateBodies(Scene& scene);

    IndexRange walkers() const { return {0, grid_.walkerCount()}; }
    IndexRange swimmers() const { return {grid_.walkerCount(), grid_.walkerCount() + swimmerCount_}; }

    // For the agents at these places of `chosen`, or of the table if that is null.
    void runBySpecies(SpeciesKernel kernel, const Scene& scene, const std::uint32_t* chosen,
                      IndexRange places);
    // For all walkers. Returns the farthest that it moved a body with contact, along an axis.
    float runMoving(RangeKernel kernel, const Scene& scene);

    std::shared_ptr<TaskRunner> tasks_;
    std::function<void(TickStage)> afterStage_;
    InstructionSet instructionSet_;
    const Kernels& kernels_;
    std::vector<Workspace> workspaces_;

    NeighbourGrid grid_;
    AgentTable spare_;
    Rosters rosters_;
    Planner planner_;
    RoundRobin roundRobin_;
    NearPlayer nearPlayer_;
    std::uint32_t swimmerCount_ = 0;
    float gridRadius_ = 0;
    float largestBody_ = 0;
    bool level_ = true;
};

} // namespace throng
