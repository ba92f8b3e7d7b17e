#pragma once

#include "model/scenario.h"
#include "sim/agent.h"
#include "sim/agent_table.h"
#include "sim/ground/footing.h"
#include "sim/ground/lookout.h"
#include "sim/instruction_set.h"
#include "sim/neighbour_grid.h"
#include "sim/planning/course.h"
#include "sim/player/avatar.h"
#include "sim/player/trail.h"
#include "sim/rosters.h"
#include "sim/walls/nearest_points.h"
#include "sim/walls/walls.h"

#include <span>
#include <vector>

namespace throng {

// An agent that wants to move is stuck once it has stayed this near one spot for this long.
constexpr float stuckDistance = 0.5F;
constexpr float stuckTime = 3;

constexpr float elbowRoom = 0.3F; // as a share of the distance at which bodies touch

// What the kernels work on during one tick.
struct Scene {
    AgentTable& agents; // in the grid's order
    const NeighbourGrid& grid;
    const Surroundings& around;
    const Walls& walls; // those of `around`
    std::span<const Species> species;
    const Rosters& rosters;
    const Avatar* player; // null if there is none
    float playerBody;     // its radius if it has body contact, or 0
    const Trail& trail;
    const std::optional<glm::vec3>& target;
    std::span<const Courses> courses; // by species; empty without a player
    std::uint64_t seed;
    std::uint64_t tick; // the one whose state the table held when the step began
    float dt;
    bool uneven;       // the ground is more than a floor
    bool level;        // the kernel is for walkers, and all stand on a flat floor, so z can be skipped
    float largestBody; // the largest radius among species with body contact, or 0
    float easyReach;   // see Sorting
    // Since the sort, no body with contact has moved farther along an axis; where there is none, no agent
    // has.
    float drift = 0;
    float* pushX = nullptr; // by agent: how far body contact is about to move it
    float* pushY = nullptr;
    std::uint32_t* crowded = nullptr; // by agent: 1 if it was pushed, or had less than `elbowRoom` to a body
};

inline const Behaviour& behaviourOf(const Scene& scene, std::uint32_t index) {
    return scene.species[scene.agents.species[index]].behaviour;
}

// An agent that is close to some lane of a batch.
struct CloseAgent {
    std::uint32_t index;
    std::uint32_t seenBy; // a bit for each lane whose close neighbour it is
};

struct ShiftedFace {
    const Face* face;
    glm::vec2 shift; // across the seam
};

constexpr std::size_t mostMembers = 1024; // in one call of a kernel

// The next wander headings of the members that are being steered, as turns and as unit vectors.
struct Wandering {
    std::array<float, mostMembers + maxLanes> turns{}, x{}, y{};
};

// One thread's scratch memory, which grows to its need and is then reused, and what it has noticed.
struct alignas(64) Workspace {
    // Room enough for usual scenes, so that an agent's first visit to a busy corner need not allocate.
    Workspace() {
        constexpr std::size_t usual = 128;
        screens.resize(usual * 6 * maxLanes);
        screenLanes.resize(usual);
        candidates.reserve(usual);
        faces.resize(4 * usual);
        near.walls.reserve(usual);
        nearCliffs.cliffs.reserve(usual);
        nearCliffs.barriers.reserve(usual);
        nearest.points.reserve(usual);
        nearest.candidates.reserve(usual);
    }

    Footing footing(const Scene& scene, const Behaviour& behaviour) {
        return {scene.around, Gait(behaviour), near, nearCliffs};
    }

    std::vector<std::uint32_t> members;
    std::vector<std::uint32_t> strangers;
    std::vector<std::uint32_t> speciesStart;
    std::vector<IndexRange> candidates;
    std::vector<CloseAgent> close;
    std::vector<ShiftedFace> faces;
    std::vector<float> screens;
    std::vector<std::int32_t> screenLanes; // by screen: a bit for each lane that has it in range
    NearWalls near;
    NearCliffs nearCliffs;
    NearestPoints nearest;
    std::array<Lookout, maxLanes> lookouts;
    Wandering wandering;

    float drift = 0; // its share of Scene::drift
    bool anyAloft = false;
};

// The stages of a tick, compiled for one instruction set. Each works on one agent in each lane and visits
// the others one by one in the grid's order. So every sum has the order of a plain loop, at any width.
struct Kernels {
    // `members` are ascending indices of agents of one species.
    void (*steer)(const Scene&, std::span<const std::uint32_t> members, Workspace&);
    void (*findContacts)(const Scene&, std::span<const std::uint32_t> members, Workspace&);
    // `begin` is a multiple of maxLanes.
    void (*move)(const Scene&, std::size_t begin, std::size_t end, Workspace&);
    void (*giveWay)(const Scene&, std::size_t begin, std::size_t end, Workspace&);
    void (*moveAnchors)(const Scene&, std::size_t begin, std::size_t end, Workspace&);
    Decision (*explain)(const Scene&, std::uint32_t index, Workspace&);

    // Those above are for walkers.
    void (*steerSwimmers)(const Scene&, std::span<const std::uint32_t> members, Workspace&);
    void (*swim)(const Scene&, std::span<const std::uint32_t> members, Workspace&);
    Decision (*explainSwimmer)(const Scene&, std::uint32_t index, Workspace&);
};

// The set must be no wider than widestInstructionSet().
const Kernels& kernelsFor(InstructionSet set);

extern const Kernels scalarKernels;
extern const Kernels sse4Kernels;
extern const Kernels avx2Kernels;
extern const Kernels avx512Kernels;

} // namespace throng
