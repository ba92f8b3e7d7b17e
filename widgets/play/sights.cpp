#include "widgets/play/sights.h"

#include "widgets/play/aim.h"
#include "widgets/theme/colours.h"

#include <numbers>
#include <unordered_set>

namespace throng::studio {
namespace {

constexpr std::chrono::milliseconds shotLasts{160};
constexpr std::chrono::milliseconds hitLasts{500};

QRgb withOpacity(QRgb colour, float opacity) {
    return (colour & RGB_MASK) | static_cast<QRgb>(255 * opacity) << 24U;
}

// Four strokes that point at the centre, with a dark edge so that they show on anything.
void drawCross(Sketch& sketch, QPointF centre, QPointF arm, double gap, double length, const Pen& pen) {
    const Pen edge{withOpacity(colours::canvas, qAlpha(pen.colour) / 400.0F), pen.width + 2};
    for (int stroke = 0; stroke < 4; ++stroke, arm = {-arm.y(), arm.x()}) {
        for (const Pen& layer : {edge, pen}) {
            sketch.flatLine(centre + arm * gap, centre + arm * (gap + length), layer);
        }
    }
}

} // namespace

float Sights::freshness(Clock::time_point since, std::chrono::milliseconds lasting) {
    return std::max(0.0F, 1 - std::chrono::duration<float>(Clock::now() - since) / lasting);
}

bool Sights::isFading() const {
    return freshness(shotAt_, shotLasts) > 0 || freshness(hitAt_, hitLasts) > 0;
}

void Sights::noteHits(const Frame& before, const Frame& after) {
    if (!before.player || !after.player || after.player->shot <= before.player->shot) {
        return;
    }
    std::unordered_set<std::uint32_t> left;
    for (const Agent& agent : after.agents) {
        left.insert(agent.id);
    }
    hitAt_ = Clock::now();
    fallen_.clear();
    for (const Agent& agent : before.agents) {
        if (!left.contains(agent.id) && fallen_.size() < after.player->shot - before.player->shot) {
            fallen_.emplace_back(middleOf(agent, before), colours::ofSpecies(agent.species));
        }
    }
}

void Sights::drawBursts(Sketch& sketch, const OrbitCamera& camera, float fresh) const {
    constexpr int shards = 28;
    constexpr float goldenAngle =
        2 * std::numbers::pi_v<float> / (std::numbers::phi_v<float> * std::numbers::phi_v<float>);
    const float flown = 1 - fresh * fresh;
    for (const auto& [middle, colour] : fallen_) {
        for (int shard = 0; shard < shards; ++shard) {
            const float rise = 1 - (2.0F * shard + 1) / shards;
            const glm::vec2 aside = glm::vec2(std::cos(goldenAngle * shard), std::sin(goldenAngle * shard)) *
                                    std::sqrt(1 - rise * rise);
            const glm::vec3 place =
                middle + glm::vec3(aside * (0.2F + flown), rise * 0.8F - (1 - fresh) * (1 - fresh) / 2);
            if (const float depth = camera.depthOf(toQt(place)); depth > camera.nearestDepth()) {
                const float pixels = std::clamp(0.12F / (depth * camera.pixelAngle()), 3.0F, 14.0F);
                sketch.line(place, place, {withOpacity(colour, fresh), pixels});
            }
        }
    }
}

void Sights::draw(Sketch& sketch, const OrbitCamera& camera, QPointF crosshair,
                  std::optional<QPointF> muzzle) const {
    const float shot = freshness(shotAt_, shotLasts);
    if (muzzle) {
        sketch.flatLine(*muzzle, crosshair, {withOpacity(colours::text, 0.25F), 1, true});
        sketch.flatLine(*muzzle, crosshair, {withOpacity(colours::attention, shot), 2.5F});
    }
    if (const float hit = freshness(hitAt_, hitLasts); hit > 0) {
        drawBursts(sketch, camera, hit);
        drawCross(sketch, crosshair, {1, 1}, 7, 7,
                  {withOpacity(Overlay::warningColour, std::min(2 * hit, 1.0F)), 2.5F});
    }
    drawCross(sketch, crosshair, {1, 0}, 5 + 7 * shot, 6, {shot > 0 ? colours::attention : colours::text, 2});
    sketch.dot(crosshair, 1, colours::text);
}

} // namespace throng::studio
