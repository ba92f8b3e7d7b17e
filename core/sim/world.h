#pragma once

#include "model/input_error.h"
#include "model/scenario.h"
#include "sim/agent.h"
#include "sim/command.h"
#include "sim/hunt.h"
#include "sim/instruction_set.h"
#include "sim/stage.h"
#include "sim/task_runner.h"

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace throng {

class AgentTable;
struct GridLayout;

// Raised by any change that moves the golden hashes.
constexpr std::uint32_t modelRevision = 2;

// How a world computes. None of it changes a result.
struct Execution {
    std::shared_ptr<TaskRunner> tasks; // null: the calling thread alone
    InstructionSet widest = InstructionSet::Avx512;
    // For profilers. A stage may end more than once in a tick, or not at all.
    std::function<void(TickStage)> afterStage;
};

// A running simulation. Use it from one thread at a time.
class World {
public:
    // The state at tick 0. Throws InputError if the scenario is invalid.
    explicit World(Scenario scenario, Execution execution = {});
    World(World&&) noexcept;
    World& operator=(World&&) noexcept;
    ~World();

    void step();

    // Changes the world between two ticks. Throws InputError, and changes nothing, if a command is invalid.
    void apply(const std::vector<Command>& commands);

    // Messages since the last call, such as a spawn that found too little room.
    Warnings takeNotices();

    const Scenario& scenario() const; // with all commands so far applied
    std::uint64_t tick() const;
    double time() const;
    InstructionSet instructionSet() const;

    std::size_t agentCount() const;
    // Indices follow the neighbour grid, so they change from tick to tick. Ids do not.
    Agent agent(std::size_t index) const;
    std::vector<Agent> agentsById() const;
    // For reading in bulk. Both are valid until the world changes.
    const AgentTable& agentTable() const;
    std::span<const std::uint32_t> indicesById() const;
    // Agents have had the ids below this one.
    std::uint32_t nextId() const;
    // Empty if no agent has that id.
    std::optional<std::size_t> indexOf(std::uint32_t id) const;
    // Replaces `indices` with those of the agents within `radius` of `centre`, across the seam too.
    void findWithin(glm::vec3 centre, float radius, std::vector<std::uint32_t>& indices) const;

    // Runs the code that really steers, and changes nothing. Empty if no agent has that id.
    std::optional<Decision> explain(std::uint32_t id) const;
    Decision explainAt(std::size_t index) const;

    std::optional<PlayerState> player() const;
    std::span<const Scent> scents() const; // oldest first; valid until the world changes
    WaveProgress waves() const;
    std::vector<std::uint32_t> firedWaves() const; // the ids of their spawns, ascending
    std::vector<LeaderPath> leaderPaths() const;

    // Of the grid in which agents find their neighbours. Valid until the world changes.
    const GridLayout& gridLayout() const;

    // The first body along a ray, unless an obstacle or the ground comes before it.
    std::optional<RayHit> firstAlong(glm::vec3 origin, glm::vec3 direction) const;

    // Covers the tick and the whole state of every agent, the player and its scent.
    std::uint64_t hash() const;
    // Like hash(), with other values, and cheap enough for every tick. Recordings store it.
    std::uint64_t fingerprint() const;

    // Bytes from which restore() makes a world with the same future.
    std::string save() const;
    // Throws InputError if the bytes are damaged or come from another model revision.
    static World restore(std::string_view bytes, Execution execution = {});

private:
    struct Simulation;
    explicit World(std::unique_ptr<Simulation> simulation);

    std::unique_ptr<Simulation> simulation_;
};

} // namespace throng
