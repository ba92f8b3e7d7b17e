#include "widgets/viewport/travelling.h"

#include "lab/insight/insight.h"
#include "widgets/viewport/orbit_camera.h"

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

} // namespace

void followParticles(OrbitCamera& camera, const Frame& frame) {
    const Scenario& scenario = *frame.scenario;
    if (scenario.arena.bounds.edges != Edges::Open) {
        return;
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
        return;
    }
    // Unlike the farthest one's distance, the spread changes smoothly.
    constexpr double radiusPerSpread = 1.75;
    const glm::dvec3 centre = sum / count;
    const double spread = std::sqrt(std::max(squares / count - glm::dot(centre, centre), 0.0));
    const glm::vec3 middle = centre;
    camera.keepUpWith({middle.x, middle.y, middle.z},
                      std::max(static_cast<float>(radiusPerSpread * spread),
                               glm::length(scenario.arena.bounds.size()) / 2));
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
