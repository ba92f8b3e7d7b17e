#include "widgets/viewport/travelling.h"

#include "lab/insight/insight.h"
#include "widgets/viewport/orbit_camera.h"
#include "widgets/viewport/tank.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <unordered_map>

namespace throng::studio {
namespace {

constexpr float smoothTickRate = 30;
constexpr std::size_t mostGliding = 20'000;

// Lines and marks are drawn where the tick left the agents, and must not part from them.
bool suitsGlide(const Frame& frame) {
    const bool paused = frame.hash.has_value();
    const bool marked = frame.insight && (!frame.insight->strokes.empty() || frame.insight->inspection);
    return frame.scenario->settings.tickRate < smoothTickRate && frame.agents.size() <= mostGliding &&
           !paused && !marked;
}

struct Group {
    glm::vec3 centre;
    float radius;
};

std::optional<Group> travellingGroup(const Frame& frame) {
    const Scenario& scenario = *frame.scenario;
    if (scenario.arena.bounds.edges != Edges::Open) {
        return std::nullopt;
    }
    glm::dvec3 sum(0);
    double squares = 0;
    double count = 0;
    for (const Agent& agent : frame.agents) {
        const Model model = scenario.species[agent.species].behaviour.model;
        if (model == Model::Vicsek || model == Model::Couzin) {
            const glm::dvec3 position = agent.position;
            sum += position;
            squares += glm::dot(position, position);
            ++count;
        }
    }
    if (2 * count <= static_cast<double>(frame.agents.size())) {
        return std::nullopt;
    }
    // Unlike the farthest one's distance, the spread changes smoothly.
    constexpr double radiusPerSpread = 1.75;
    const glm::dvec3 centre = sum / count;
    const double spread = std::sqrt(std::max(squares / count - glm::dot(centre, centre), 0.0));
    return Group{centre, std::max(static_cast<float>(radiusPerSpread * spread),
                                  glm::length(scenario.arena.bounds.size()) / 2)};
}

// Up to half a cell each way, so that the motes form no rows.
glm::dvec3 jitterOf(glm::dvec3 cell) {
    const double mixed = glm::dot(cell, {12.9898, 78.233, 37.719});
    return glm::fract(glm::dvec3(437.585, 228.001, 193.793) * std::sin(mixed)) - 0.5;
}

} // namespace

void followParticles(OrbitCamera& camera, const Frame& frame) {
    if (const std::optional<Group> group = travellingGroup(frame)) {
        camera.keepUpWith({group->centre.x, group->centre.y, group->centre.z}, group->radius);
    }
}

std::vector<Mote> motesAround(const Frame& frame) {
    constexpr int reach = 5; // cells
    const std::optional<Group> group = isTank(*frame.scenario) ? travellingGroup(frame) : std::nullopt;
    std::vector<Mote> motes;
    if (!group) {
        return motes;
    }
    const double cellSize = glm::length(frame.scenario->arena.bounds.size()) / 3;
    const glm::dvec3 middle = glm::dvec3(group->centre) / cellSize;
    constexpr int side = 2 * reach + 1;
    for (int index = 0; index < side * side * side; ++index) {
        const glm::ivec3 offset(index % side, index / side % side, index / (side * side));
        const glm::dvec3 cell = glm::round(middle) + glm::dvec3(offset - reach);
        const glm::dvec3 place = cell + jitterOf(cell);
        if (const double strength = reach - glm::distance(place, middle); strength > 0) {
            motes.push_back({place * cellSize, static_cast<float>(std::min(strength, 1.0))});
        }
    }
    return motes;
}

void Glide::note(const FramePtr& frame, Clock::time_point now) {
    if (!frame || !last_ || !suitsGlide(*frame) || frame->tick - last_->tick > 1) {
        before_.reset();
        arrival_ = now;
    } else if (frame->tick != last_->tick) {
        before_ = last_;
        const std::chrono::duration<float> tick(1 / frame->scenario->settings.tickRate);
        span_ = std::min<std::chrono::duration<float>>(now - std::exchange(arrival_, now), tick);
    }
    last_ = frame;
}

std::optional<Frame> Glide::frameAt(Clock::time_point now) const {
    if (!before_ || now - arrival_ >= span_) {
        return std::nullopt;
    }
    const float left = 1 - (now - arrival_) / span_;
    std::unordered_map<std::uint32_t, glm::vec3> formerPlaces;
    for (const Agent& agent : before_->agents) {
        formerPlaces[agent.id] = agent.position;
    }
    Frame frame = *last_;
    frame.time = glm::mix(last_->time, before_->time, left);
    for (Agent& agent : frame.agents) {
        if (const auto former = formerPlaces.find(agent.id); former != formerPlaces.end()) {
            agent.position += frame.scenario->arena.bounds.shortest(former->second - agent.position) * left;
        }
    }
    return frame;
}

} // namespace throng::studio
