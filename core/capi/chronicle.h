#pragma once

#include "capi/space.h"
#include "sim/world.h"

namespace throng::capi {

// Remembers what a world looked like a tick ago, for events and for drawing between ticks. It only reads the
// world.
class Chronicle {
public:
    // Over the last tick.
    struct Motion {
        glm::vec3 before{};
        glm::vec3 now{};
    };

    struct Entry {
        std::uint32_t id = 0;
        std::uint32_t species = 0;
        std::uint32_t flags = 0;
        Motion position;
        Motion heading;
    };

    enum class Cause { Tick, Command };

    explicit Chronicle(const Space& space) : space_(space) {}

    // One must follow each tick, and each command that can bring, remove or move anybody.
    void noteAgents(const World& world, Cause cause);
    void notePlayer(const World& world, Cause cause);

    // Around the ticks of one call from the host.
    void dropPublishedEvents();
    void publishEvents() { published_ = events_.size(); }

    std::span<const throng_event> events() const { return {events_.data(), published_}; }
    std::span<const Entry> agents() const { return entries_; } // by id
    const std::optional<Motion>& player() const { return player_; }

private:
    void followComingsAndGoings(const World& world);
    void report(std::uint32_t kind, const Entry& entry, std::uint64_t tick);

    Space space_;
    std::vector<Entry> entries_;
    std::uint32_t nextId_ = 0;
    std::optional<Motion> player_;
    std::vector<throng_event> events_;
    std::size_t published_ = 0;
};

// `blend` is 0 for the tick before, and 1 for this one.
inline glm::vec3 drawnPosition(const Chronicle::Motion& position, float blend, const Bounds& bounds) {
    return position.now - bounds.shortest(position.now - position.before) * (1 - blend);
}

inline glm::vec3 drawnHeading(const Chronicle::Motion& heading, float blend) {
    const glm::vec3 between = heading.now - (heading.now - heading.before) * (1 - blend);
    const float squared = between.x * between.x + between.y * between.y + between.z * between.z;
    // Halfway through a turn about, there is no direction.
    return between == heading.now || squared < 1e-6F ? heading.now : between / std::sqrt(squared);
}

} // namespace throng::capi
