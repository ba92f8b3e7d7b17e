#include "sim/player/trail.h"

#include "model/limits.h"
#include "sim/walls/wall.h"

#include <algorithm>

namespace throng {
namespace {

constexpr std::uint32_t scentsInStretch = 8;

} // namespace

void Trail::drop(const Scent& scent) {
    if (scents_.size() == limits::scents) {
        scents_.erase(scents_.begin());
    }
    scents_.push_back(scent);
}

void Trail::expireBefore(std::uint64_t tick) {
    scents_.erase(scents_.begin(), std::find_if(scents_.begin(), scents_.end(),
                                                [&](const Scent& scent) { return scent.tick >= tick; }));
}

void Trail::survey(const Bounds& bounds) {
    scents_.reserve(limits::scents);
    stretches_.reserve(limits::scents / scentsInStretch);
    stretches_.clear();
    const auto count = static_cast<std::uint32_t>(scents_.size());
    const auto stretchOf = [&](std::uint32_t begin, std::uint32_t end) -> Stretch {
        const glm::vec2 centre = scents_[(begin + end) / 2].position;
        double farthest = 0;
        for (std::uint32_t i = begin; i < end; ++i) {
            farthest = std::max(farthest,
                                squaredLength(bounds.shortest(Point(scents_[i].position) - Point(centre))));
        }
        return {centre, static_cast<float>(std::sqrt(farthest)), begin, end};
    };
    for (std::uint32_t begin = 0; begin < count; begin += scentsInStretch) {
        stretches_.push_back(stretchOf(begin, std::min(begin + scentsInStretch, count)));
    }
    whole_ = count == 0 ? Stretch{} : stretchOf(0, count);
}

} // namespace throng
