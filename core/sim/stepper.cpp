#include "sim/stepper.h"

#include "sim/counting_sort.h"
#include "sim/player/arrivals.h"
#include "sim/player/player_motion.h"

#include <numeric>

namespace throng {
namespace {

// Agents in each task. Any size gives the same results.
constexpr std::size_t searchChunk = 1024;
constexpr std::size_t moveChunk = 2048;
static_assert(moveChunk % maxLanes == 0);

// One pass leaves a jam compressed and shaking.
constexpr int contactPasses = 2;

Scene inWater(Scene scene) {
    scene.level = false;
    return scene;
}

} // namespace

Stepper::Stepper(Execution execution)
    : tasks_(std::move(execution.tasks)), afterStage_(std::move(execution.afterStage)),
      instructionSet_(std::min(execution.widest, widestInstructionSet())),
      kernels_(kernelsFor(instructionSet_)), workspaces_(tasks_ ? tasks_->workerCount() : 1) {}

void Stepper::step(WorldState& state, const Surroundings& around) {
    Workspace& scratch = workspaces_[0];
    if (state.player) {
        advancePlayer(state, around, scratch.near, scratch.nearCliffs);
    }
    finish(TickStage::Player);
    Scene scene = sceneOf(state, around);
    steer(scene, state.scenario.settings);
    finish(TickStage::Steering);
    move(scene);
    finish(TickStage::Motion);
    separateBodies(scene);
    finish(TickStage::Contact);
    runMoving(kernels_.moveAnchors, scene);
    runBySpecies(kernels_.swim, inWater(scene), nullptr, swimmers());
    finish(TickStage::Motion);
    sort(state);
    finish(TickStage::Sorting);
    if (state.player) {
        noteArrivals(state, around.walls, grid_, scratch.candidates, scratch.near);
        planner_.step(state, around, rosters_);
    }
    finish(TickStage::Planning);
    ++state.tick;
}

void Stepper::finish(TickStage stage) const {
    if (afterStage_) {
        afterStage_(stage);
    }
}

Decision Stepper::explain(WorldState& state, const Surroundings& around, std::uint32_t index) {
    const Scene scene = sceneOf(state, around);
    return index < walkers().end ? kernels_.explain(scene, index, workspaces_[0])
                                 : kernels_.explainSwimmer(inWater(scene), index, workspaces_[0]);
}

void Stepper::refresh(WorldState& state) {
    const AgentTable& agents = state.agents;
    const std::vector<Species>& species = state.scenario.species;
    std::vector<std::size_t> counts(species.size());
    level_ = state.scenario.arena.isFlat();
    swimmerCount_ = 0;
    for (std::size_t i = 0; i < agents.size(); ++i) {
        ++counts[agents.species[i]];
        if (swims(species[agents.species[i]].behaviour.model)) {
            ++swimmerCount_;
        } else {
            level_ = level_ && agents.z[i] == state.scenario.arena.bounds.min.z && agents.vz[i] == 0;
        }
    }
    // The grid suits the commonest species. The others search more rows, or fewer cells in each.
    std::size_t mostAgents = 0;
    gridRadius_ = 0;
    largestBody_ = 0;
    for (std::size_t kind = 0; kind < species.size(); ++kind) {
        const Behaviour& behaviour = species[kind].behaviour;
        const float body = behaviour.bodyContact && counts[kind] > 0 ? behaviour.radius : 0;
        largestBody_ = std::max(largestBody_, body);
        if (counts[kind] > mostAgents) {
            mostAgents = counts[kind];
            gridRadius_ = std::max(behaviour.senseRadius, 3 * body);
        }
    }
    rosters_.refresh(state.scenario);
    sort(state);
    planner_.refresh(state, rosters_);
}

Scene Stepper::sceneOf(WorldState& state, const Surroundings& around) {
    // Between two sorts the spare table is idle, and lends two columns.
    return {.agents = state.agents,
            .grid = grid_,
            .around = around,
            .walls = around.walls,
            .species = state.scenario.species,
            .rosters = rosters_,
            .player = state.player ? &*state.player : nullptr,
            .playerBody =
                state.player && state.scenario.player->bodyContact ? state.scenario.player->radius : 0,
            .trail = state.trail,
            .target = state.scenario.target,
            .courses = state.plans.courses,
            .seed = state.scenario.seed,
            .tick = state.tick,
            .dt = 1 / state.scenario.settings.tickRate,
            .uneven = !around.ground.isFlat(),
            .level = level_,
            .largestBody = largestBody_,
            .pushX = spare_.x.data(),
            .pushY = spare_.y.data()};
}

void Stepper::sort(WorldState& state) {
    grid_.sort(state.scenario, gridRadius_, state.agents, swimmerCount_, tasks_.get());
    reorder(state.agents, grid_.order(), spare_, tasks_.get());
    std::swap(state.agents, spare_);
    rosters_.fill(state.agents);
}

void Stepper::steer(const Scene& scene, const Settings& settings) {
    const auto budget = static_cast<std::size_t>(settings.updateBudget);
    if (budget == 0 || budget >= scene.agents.size()) {
        runBySpecies(kernels_.steer, scene, nullptr, walkers());
        runBySpecies(kernels_.steerSwimmers, inWater(scene), nullptr, swimmers());
        return;
    }
    const std::span<const std::uint32_t> chosen =
        settings.budgetSchedule == BudgetSchedule::NearPlayer && scene.player != nullptr
            ? nearPlayer_.choose(scene.agents, budget, scene.tick, scene.player->position,
                                 scene.walls.bounds())
            : roundRobin_.choose(scene.agents, budget, scene.tick);
    finish(TickStage::Budget);
    const auto walking = static_cast<std::uint32_t>(
        std::lower_bound(chosen.begin(), chosen.end(), walkers().end) - chosen.begin());
    runBySpecies(kernels_.steer, scene, chosen.data(), {0, walking});
    runBySpecies(kernels_.steerSwimmers, inWater(scene), chosen.data(),
                 {walking, static_cast<std::uint32_t>(chosen.size())});
}

void Stepper::move(Scene& scene) {
    scene.drift = runMoving(kernels_.move, scene);
    level_ = !scene.uneven && std::none_of(workspaces_.begin(), workspaces_.end(),
                                           [](const Workspace& one) { return one.anyAloft; });
    scene.level = level_;
}

void Stepper::separateBodies(Scene& scene) {
    for (int pass = 0; pass < contactPasses && largestBody_ > 0; ++pass) {
        runBySpecies(kernels_.findContacts, scene, nullptr, walkers());
        const float drift = runMoving(kernels_.giveWay, scene);
        if (drift == 0) {
            break;
        }
        scene.drift += drift;
    }
}

void Stepper::runBySpecies(SpeciesKernel kernel, const Scene& scene, const std::uint32_t* chosen,
                           IndexRange places) {
    forEachChunk(
        tasks_.get(), places.end - places.begin, searchChunk,
        [&](std::size_t begin, std::size_t end, std::size_t worker) {
            begin += places.begin;
            end += places.begin;
            Workspace& workspace = workspaces_[worker];
            std::vector<std::uint32_t>& members = workspace.members;
            members.resize(end - begin);
            if (scene.species.size() == 1) {
                if (chosen == nullptr) {
                    std::iota(members.begin(), members.end(), static_cast<std::uint32_t>(begin));
                }
                kernel(scene, {chosen == nullptr ? members.data() : chosen + begin, end - begin}, workspace);
                return;
            }
            const auto indexAt = [&](std::size_t i) {
                return chosen == nullptr ? static_cast<std::uint32_t>(i) : chosen[i];
            };
            std::vector<std::uint32_t>& starts = workspace.speciesStart;
            sortByKey(
                end - begin, scene.species.size(), starts, members,
                [&](std::size_t i) { return scene.agents.species[indexAt(begin + i)]; },
                [&](std::size_t i) { return indexAt(begin + i); });
            for (std::size_t kind = 0; kind < scene.species.size(); ++kind) {
                if (starts[kind] != starts[kind + 1]) {
                    kernel(scene, {&members[starts[kind]], starts[kind + 1] - starts[kind]}, workspace);
                }
            }
        });
}

float Stepper::runMoving(RangeKernel kernel, const Scene& scene) {
    for (Workspace& workspace : workspaces_) {
        workspace.drift = 0;
        workspace.anyAloft = false;
    }
    forEachChunk(tasks_.get(), walkers().end, moveChunk,
                 [&](std::size_t begin, std::size_t end, std::size_t worker) {
                     kernel(scene, begin, end, workspaces_[worker]);
                 });
    float drift = 0;
    for (const Workspace& workspace : workspaces_) {
        drift = std::max(drift, workspace.drift);
    }
    // Crossing the seam of a wrapping arena rounds a position.
    return drift > 0 ? drift + static_cast<float>(scene.walls.skin()) : 0;
}

} // namespace throng
