#include "sim/stepper.h"

#include "sim/counting_sort.h"
#include "sim/player/arrivals.h"
#include "sim/player/player_motion.h"

#include <numeric>

namespace throng {
namespace {

// Agents in each task. Any size gives the same results.
constexpr std::size_t searchChunk = mostMembers;
constexpr std::size_t moveChunk = 2048;
static_assert(moveChunk % maxLanes == 0);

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
    if (scene.largestBody > 0) {
        runForWalkers(scene, {kernels_.moveAnchors});
    }
    runBySpecies(kernels_.swim, inWater(scene), nullptr, swimmers());
    finish(TickStage::Motion);
    if (sorting_.follow(state, std::max(scene.drift - sorting_.drift(), takeDrift(scene)), tasks_.get())) {
        rosters_.fill(state.agents);
    }
    finish(TickStage::Sorting);
    if (state.player) {
        noteArrivals(state, around.walls, sorting_, scratch.candidates, scratch.near);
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

void Stepper::refresh(WorldState& state, bool agentsChanged) {
    sorting_.refresh(state, agentsChanged, tasks_.get());
    level_ = state.scenario.arena.isFlat();
    for (std::size_t i = 0; i < walkers().end; ++i) {
        level_ = level_ && state.agents.z[i] == state.scenario.arena.bounds.min.z && state.agents.vz[i] == 0;
    }
    // Room for the candidates of a batch in any but the densest crowd, so that a forming jam need not
    // allocate.
    constexpr std::size_t usualMost = 16'384;
    for (Workspace& workspace : workspaces_) {
        workspace.close.resize(
            std::max(workspace.close.size(), std::min<std::size_t>(walkers().end + 1, usualMost)));
    }
    rosters_.refresh(state.scenario);
    rosters_.fill(state.agents);
    planner_.refresh(state, rosters_);
}

void Stepper::resume(WorldState& state, const SortMark& mark) {
    sorting_.resume(state, mark);
    refresh(state, false);
}

Scene Stepper::sceneOf(WorldState& state, const Surroundings& around) {
    return {.agents = state.agents,
            .grid = sorting_.grid(),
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
            .largestBody = sorting_.largestBody(),
            .easyReach = sorting_.easyReach(),
            .drift = sorting_.drift(),
            .pushX = reinterpret_cast<float*>(state.agents.spare(0)),
            .pushY = reinterpret_cast<float*>(state.agents.spare(1))};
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
    for (Workspace& workspace : workspaces_) {
        workspace.anyAloft = false;
    }
    // Where no contact follows, this is the end of the move, and the agents are still in the cache.
    runForWalkers(scene, {kernels_.move, scene.largestBody == 0 ? kernels_.moveAnchors : nullptr});
    scene.drift += takeDrift(scene);
    level_ = !scene.uneven && std::none_of(workspaces_.begin(), workspaces_.end(),
                                           [](const Workspace& one) { return one.anyAloft; });
    scene.level = level_;
}

// One pass leaves a jam compressed and shaking, so there are two.
void Stepper::separateBodies(Scene& scene) {
    if (scene.largestBody == 0) {
        return;
    }
    auto* const crowded = reinterpret_cast<std::uint32_t*>(scene.agents.spare(2));
    const auto pass = [&](const std::uint32_t* chosen, std::uint32_t count) {
        runBySpecies(kernels_.findContacts, scene, chosen, {0, count});
        runForWalkers(scene, {kernels_.giveWay});
        const float drift = takeDrift(scene);
        scene.drift += drift;
        return drift;
    };
    scene.crowded = crowded;
    const float drift = pass(nullptr, walkers().end);
    scene.crowded = nullptr;
    if (drift == 0) {
        return;
    }
    // Unless someone was pushed across another's elbow room, or perhaps up a step, those who had that still
    // touch nobody.
    constexpr float diagonal = 1.42F;
    if (scene.uneven || drift * diagonal >= elbowRoom * 2 * sorting_.smallestBody()) {
        pass(nullptr, walkers().end);
        return;
    }
    std::uint32_t count = 0;
    for (std::uint32_t index = 0, end = walkers().end; index < end; ++index) {
        const std::uint32_t one = crowded[index];
        crowded[count] = index;
        count += one;
    }
    pass(crowded, count);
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
            std::vector<std::uint32_t>& strangers = workspace.strangers;
            members.resize(end - begin);
            strangers.resize(end - begin);
            if (scene.species.size() == 1) {
                if (chosen == nullptr) {
                    std::iota(members.begin(), members.end(), static_cast<std::uint32_t>(begin));
                }
                kernel(scene, {chosen == nullptr ? members.data() : chosen + begin, end - begin}, workspace);
                return;
            }
            // Mostly one species fills a chunk, so the first agent's is picked out before the rest are
            // sorted.
            const std::uint32_t* const species = scene.agents.species.data();
            const std::uint32_t usual = species[chosen == nullptr ? begin : chosen[begin]];
            std::size_t alike = 0;
            for (std::size_t place = begin; place < end; ++place) {
                const auto index = chosen == nullptr ? static_cast<std::uint32_t>(place) : chosen[place];
                members[alike] = strangers[place - begin - alike] = index;
                alike += species[index] == usual ? 1 : 0;
            }
            kernel(scene, {members.data(), alike}, workspace);
            std::vector<std::uint32_t>& starts = workspace.speciesStart;
            sortByKey(
                end - begin - alike, scene.species.size(), starts, members,
                [&](std::size_t i) { return species[strangers[i]]; },
                [&](std::size_t i) { return strangers[i]; });
            for (std::size_t kind = 0; kind < scene.species.size(); ++kind) {
                if (starts[kind] != starts[kind + 1]) {
                    kernel(scene, {&members[starts[kind]], starts[kind + 1] - starts[kind]}, workspace);
                }
            }
        });
}

void Stepper::runForWalkers(const Scene& scene, std::array<RangeKernel, 2> kernels) {
    forEachChunk(tasks_.get(), walkers().end, moveChunk,
                 [&](std::size_t begin, std::size_t end, std::size_t worker) {
                     for (const RangeKernel kernel : kernels) {
                         if (kernel != nullptr) {
                             kernel(scene, begin, end, workspaces_[worker]);
                         }
                     }
                 });
}

float Stepper::takeDrift(const Scene& scene) {
    float drift = 0;
    for (Workspace& workspace : workspaces_) {
        drift = std::max(drift, std::exchange(workspace.drift, 0.0F));
    }
    // Crossing the seam of a wrapping arena rounds a position.
    return drift > 0 ? drift + static_cast<float>(scene.walls.skin()) : 0;
}

} // namespace throng
