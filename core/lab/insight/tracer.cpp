#include "lab/insight/tracer.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace throng {
namespace {

constexpr float sampleSpacing = 0.25F;
constexpr float mostSamples = 256;
constexpr float heightTolerance = 0.03F;

} // namespace

void Tracer::line(glm::vec3 from, glm::vec3 to, Draping draping, Ink ink, float strength) {
    if (bounds_.edges != Edges::Wrap) {
        drape({from, to, ink, strength}, draping);
        return;
    }
    const glm::vec3 period = bounds_.size();
    const auto copyAt = [&](glm::vec3 place, int axis) {
        return static_cast<int>(std::floor((place[axis] - bounds_.min[axis]) / period[axis]));
    };
    cuts_ = {0, 1};
    for (int axis = 0; axis < 2; ++axis) {
        const auto [first, last] = std::minmax({copyAt(from, axis), copyAt(to, axis)});
        for (int copy = first + 1; copy <= last; ++copy) {
            cuts_.push_back((bounds_.min[axis] + copy * period[axis] - from[axis]) / (to[axis] - from[axis]));
        }
    }
    std::ranges::sort(cuts_);
    for (std::size_t cut = 1; cut < cuts_.size(); ++cut) {
        if (cuts_[cut - 1] < cuts_[cut]) {
            const glm::vec3 start = glm::mix(from, to, cuts_[cut - 1]);
            const glm::vec3 end = glm::mix(from, to, cuts_[cut]);
            const glm::vec3 middle = (start + end) / 2.0F;
            const glm::vec3 shift = glm::vec3(copyAt(middle, 0), copyAt(middle, 1), 0) * period;
            drape({start - shift, end - shift, ink, strength}, draping);
        }
    }
}

void Tracer::drape(const Stroke& whole, Draping draping) {
    if (draping == Draping::Straight) {
        strokes_.push_back(whole);
        return;
    }
    const float length = ground_.isFlat() ? 0 : glm::length(glm::vec2(whole.to - whole.from));
    const auto steps = static_cast<int>(std::clamp(std::ceil(length / sampleSpacing), 1.0F, mostSamples));
    profile_.clear();
    for (int step = 0; step <= steps; ++step) {
        glm::vec3 point = glm::mix(whole.from, whole.to, static_cast<float>(step) / steps);
        const auto height = static_cast<float>(ground_.heightAt(Point(point)));
        point.z = draping == Draping::OnGround ? height : std::max(point.z, height);
        profile_.push_back(point);
    }
    addSimplified(whole, 0, profile_.size() - 1);
}

// Douglas and Peucker's method, on the heights alone.
void Tracer::addSimplified(const Stroke& whole, std::size_t first, std::size_t last) {
    std::size_t bend = first;
    float largestError = heightTolerance;
    for (std::size_t index = first + 1; index < last; ++index) {
        const float share = static_cast<float>(index - first) / static_cast<float>(last - first);
        const float error =
            std::abs(profile_[index].z - glm::mix(profile_[first].z, profile_[last].z, share));
        if (error > largestError) {
            largestError = error;
            bend = index;
        }
    }
    if (bend == first) {
        strokes_.push_back({profile_[first], profile_[last], whole.ink, whole.strength});
    } else {
        addSimplified(whole, first, bend);
        addSimplified(whole, bend, last);
    }
}

} // namespace throng
