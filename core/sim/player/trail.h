#pragma once

#include "model/arena.h"
#include "sim/hunt.h"

#include <span>
#include <vector>

namespace throng {

// The scents that the player has left. None lies within a solid.
class Trail {
public:
    // Consecutive scents, which lie near each other. A search skips most of the trail a stretch at a time.
    struct Stretch {
        glm::vec2 centre;
        float radius; // no scent is farther from the centre
        std::uint32_t begin;
        std::uint32_t end;
    };

    // A full trail loses its oldest scent.
    void drop(const Scent& scent);
    void expireBefore(std::uint64_t tick);
    template <class Predicate>
    void removeIf(const Predicate& goes) {
        std::erase_if(scents_, goes);
    }

    // Brings the stretches up to date.
    void survey(const Bounds& bounds);

    std::span<const Scent> scents() const { return scents_; } // oldest first
    std::span<const Stretch> stretches() const { return stretches_; }
    const Stretch& whole() const { return whole_; }

private:
    std::vector<Scent> scents_;
    std::vector<Stretch> stretches_;
    Stretch whole_{};
};

} // namespace throng
