#pragma once

#include "sim/budget.h"
#include "sim/kernels/kernels.h"
#include "sim/planning/planner.h"
#include "sim/sorting.h"
#include "sim/world.h"
#include "sim/world_state.h"

namespace throng {

// Runs the stages of a tick on the host's threads. All that it holds follows from the state and its SortMark.
class Stepper {
public:
    explicit Stepper(Execution execution);

    InstructionSet instructionSet() const { return instructionSet_; }
    const Sorting& sorting() const { return sorting_; }
    TaskRunner* tasks() const { return tasks_.get(); }

    // Must follow any change to the state from outside.
    void refresh(WorldState& state, bool agentsChanged);
    // In place of that, for a state that was read back. Throws InputError if the mark does not fit it.
    void resume(WorldState& state, const SortMark& mark);
    SortMark mark() const { return sorting_.mark(); }

    void step(WorldState& state, const Surroundings& around);
    Decision explain(WorldState& state, const Surroundings& around, std::uint32_t index);

private:
    using SpeciesKernel = decltype(Kernels::steer);
    using RangeKernel = decltype(Kernels::move);

    Scene sceneOf(WorldState& state, const Surroundings& around);
    void finish(TickStage stage) const;
    void steer(const Scene& scene, const Settings& settings);
    void move(Scene& scene);
    void separateBodies(Scene& scene);

    IndexRange walkers() const { return {0, sorting_.grid().walkerCount()}; }
    IndexRange swimmers() const { return {walkers().end, walkers().end + sorting_.swimmerCount()}; }

    // For the agents at these places of `chosen`, or of the table if that is null.
    void runBySpecies(SpeciesKernel kernel, const Scene& scene, const std::uint32_t* chosen,
                      IndexRange places);
    // One or two kernels, chunk by chunk.
    void runForWalkers(const Scene& scene, std::array<RangeKernel, 2> kernels);
    // What the workspaces have noted since the last call: see Scene::drift.
    float takeDrift(const Scene& scene);

    std::shared_ptr<TaskRunner> tasks_;
    std::function<void(TickStage)> afterStage_;
    InstructionSet instructionSet_;
    const Kernels& kernels_;
    std::vector<Workspace> workspaces_;

    Sorting sorting_;
    Rosters rosters_;
    Planner planner_;
    RoundRobin roundRobin_;
    NearPlayer nearPlayer_;
    bool level_ = true;
};

} // namespace throng
