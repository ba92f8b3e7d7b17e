#include "capi/chronicle.h"

#include "sim/agent_table.h"

#include <utility>

namespace throng::capi {
namespace {

// What a command moves, it puts there at once.
void follow(Chronicle::Motion& motion, glm::vec3 now, Chronicle::Cause cause) {
    if (cause == Chronicle::Cause::Tick) {
        motion = {motion.now, now};
    } else if (now != motion.now) {
        motion = {now, now};
    }
}

glm::vec3 positionOf(const AgentTable& agents, std::size_t index) {
    return {agents.x[index], agents.y[index], agents.z[index]};
}

glm::vec3 headingOf(const AgentTable& agents, std::size_t index) {
    return {agents.headingX[index], agents.headingY[index], agents.headingZ[index]};
}

} // namespace

void Chronicle::noteAgents(const World& world, Cause cause) {
    // Ids are never reused, so these two tell whether anybody has come or gone.
    if (world.nextId() != nextId_ || world.agentCount() != entries_.size()) {
        followComingsAndGoings(world);
    }
    const AgentTable& agents = world.agentTable();
    Entry* entry = entries_.data();
    for (const std::uint32_t index : world.indicesById()) {
        follow(entry->position, positionOf(agents, index), cause);
        follow(entry->heading, headingOf(agents, index), cause);
        entry->species = agents.species[index];
        const std::uint32_t raised = agents.flags[index] & ~std::exchange(entry->flags, agents.flags[index]);
        // What the agents of a restored world did before is no news.
        if (raised != 0 && cause == Cause::Tick) {
            if ((raised & lungingFlag) != 0) {
                report(THRONG_EVENT_BEGAN_CHASING, *entry, world.tick());
            }
            if ((raised & reachedPlayerFlag) != 0) {
                report(THRONG_EVENT_REACHED_PLAYER, *entry, world.tick());
            }
        }
        ++entry;
    }
}

void Chronicle::notePlayer(const World& world, Cause cause) {
    const std::optional<PlayerState> player = world.player();
    if (player && player_) {
        follow(*player_, player->position, cause);
    } else {
        player_ = player ? std::optional(Motion{player->position, player->position}) : std::nullopt;
    }
}

// Newcomers have higher ids than all before them.
void Chronicle::followComingsAndGoings(const World& world) {
    const AgentTable& agents = world.agentTable();
    const std::span<const std::uint32_t> order = world.indicesById();
    std::size_t kept = 0;
    for (const Entry& entry : entries_) {
        if (kept < order.size() && agents.id[order[kept]] == entry.id) {
            entries_[kept++] = entry;
        } else {
            report(THRONG_EVENT_REMOVED, entry, world.tick());
        }
    }
    entries_.resize(kept);
    for (const std::uint32_t index : order.subspan(kept)) {
        const glm::vec3 position = positionOf(agents, index);
        const glm::vec3 heading = headingOf(agents, index);
        entries_.push_back(
            {agents.id[index], agents.species[index], 0, {position, position}, {heading, heading}});
        report(THRONG_EVENT_SPAWNED, entries_.back(), world.tick());
    }
    nextId_ = world.nextId();
    // Room for everybody to begin chasing and to arrive in one frame.
    if (const std::size_t room = events_.size() + 2 * entries_.size(); events_.capacity() < room) {
        events_.reserve(room + room / 4);
    }
}

void Chronicle::report(std::uint32_t kind, const Entry& entry, std::uint64_t tick) {
    events_.push_back({tick, kind, entry.id, entry.species, space_.out(entry.position.now)});
}

void Chronicle::dropPublishedEvents() {
    events_.erase(events_.begin(), events_.begin() + static_cast<std::ptrdiff_t>(published_));
    published_ = 0;
}

} // namespace throng::capi
