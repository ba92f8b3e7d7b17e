#include "sim/ground/walk.h"

#include "sim/walls/sweep.h"

namespace throng {
namespace {

// The ground is felt at least this often, so that nothing steep is skipped.
constexpr double longestStride = 0.1;
// A walker drops once its centre is past an edge. Its body then clears the edge at least this fast (m/s).
constexpr double tippingSpeed = 2;

class Walk {
public:
    Walk(const Footing& footing, Walker& walker)
        : footing_(footing), walls_(footing.around.walls), gait_(footing.gait), walker_(walker),
          falling_(walker.velocity.z != 0) {}

    void cover(Point step, double dt) {
        footing_.lookAround(place(),
                            2 * gait_.radius + lengthOf(step) + tippingSpeed * dt + sweepMargin(walls_));
        support_ = footing_.supportAt(place(), walker_.feet.z + 1e-3);
        walker_.feet.z = std::max(walker_.feet.z, static_cast<float>(support_.height));
        falling_ = falling_ || walker_.feet.z > support_.height + gait_.step;
        const int strides = 1 + static_cast<int>(lengthOf(step) / longestStride);
        for (int done = 0; done < strides; ++done) {
            stride(step / static_cast<double>(strides), tippingSpeed * dt / strides);
        }
        if (falling_ && dt > 0) {
            fall(static_cast<float>(dt));
        }
    }

private:
    Point place() const { return Point(walker_.feet); }

    // Nobody climbs back in mid-air, but a step that could be taken from the ground below is no wall.
    double reachable() const {
        return falling_ ? std::max<double>(walker_.feet.z, support_.height + gait_.step)
                        : walker_.feet.z + gait_.step;
    }

    // What a walkable slope, here or there, adds to a step on the way there.
    double allowanceTo(Point there, const GroundSample& ground) const {
        const double steeper = std::max(squaredLength(support_.gradient), squaredLength(ground.gradient));
        return std::min(std::sqrt(steeper), gait_.steepest) * lengthOf(there - place());
    }

    // A sweep needs a body that overlaps nothing. So a barrier that it does overlap is set back until it
    // only touches, and the step is made to lead away from it.
    Point tipOffBarriers(Point step, double tipping) const {
        const double touching = gait_.radius + walls_.skin();
        for (Wall& barrier : footing_.barriersFor(place(), reachable())) {
            Point away = place() - barrier.closestTo(place());
            const double overlap = touching - lengthOf(away);
            if (overlap > 0) {
                away = squaredLength(away) > 1e-18 ? away : -leftOf(barrier.b - barrier.a);
                away /= lengthOf(away);
                barrier = {barrier.a - away * overlap, barrier.b - away * overlap};
                step += away * std::max(0.0, std::min(overlap, tipping) - std::max(0.0, dot(step, away)));
            }
        }
        return step;
    }

    // Both ways give the same bits, since a result must not depend on the clearance that happens to be known.
    SweptBody swept(Point step, Point velocity) const {
        const Point whole = rounded(step + Point(walker_.remainder));
        const auto clearance = static_cast<float>(walker_.clearance - lengthOf(whole) - walls_.skin());
        if (clearance < gait_.radius + sweepMargin(walls_) || !footing_.near.barriers.empty()) {
            return sweep(walls_, place(), whole, velocity, gait_.radius, footing_.nearWalls,
                         footing_.near.barriers);
        }
        const glm::vec2 end = rounded(place() + whole);
        return {false, end, place() + whole - Point(end), velocity, clearance};
    }

    // Takes the step, or returns the ground that forbids it.
    std::optional<GroundSample> tryStep(Point step, Point velocity) {
        const SweptBody body = swept(step, velocity);
        const GroundSample ground = footing_.supportAt(body.position, reachable());
        const auto height = static_cast<float>(ground.height);
        const double allowance = allowanceTo(body.position, ground);
        const bool walkable = gait_.canWalk(footing_.around.ground, body.position, ground);
        // One who has slid down against a wall must be able to leave along it, though the wall nudges it up.
        const double nudge = gait_.isSteep(support_) ? sweepMargin(walls_) * lengthOf(support_.gradient) : 0;
        if (height > (walkable ? reachable() + allowance : walker_.feet.z + nudge)) {
            return ground;
        }
        const double drop = static_cast<double>(walker_.feet.z) - height;
        falling_ = drop > (falling_ || !walkable ? 0 : gait_.step + allowance);
        support_ = ground;
        walker_ = {{body.position, falling_ ? walker_.feet.z : height},
                   body.remainder,
                   {body.velocity, falling_ ? walker_.velocity.z : 0},
                   body.clearance};
        return std::nullopt;
    }

    void stride(Point wanted, double tipping) {
        const Point step = tipOffBarriers(wanted, tipping);
        const Point velocity(walker_.velocity);
        const std::optional<GroundSample> refusal = tryStep(step, velocity);
        if (!refusal) {
            return;
        }
        if (squaredLength(refusal->gradient) > 0) {
            const Point downhill = refusal->gradient / -lengthOf(refusal->gradient);
            const Point level = withoutPartInto(step, downhill);
            // In a hollow, the level line bends away from a straight step.
            for (const double lean : {0.0, 0.2}) {
                if (!tryStep(level + downhill * (lean * lengthOf(level)),
                             withoutPartInto(velocity, downhill))) {
                    return;
                }
            }
        }
        // A terrain turns steep at the borders of its cells, which follow the axes.
        const Point longer = std::abs(step.x) >= std::abs(step.y) ? Point(1, 0) : Point(0, 1);
        for (const Point axis : {longer, 1.0 - longer}) {
            if (!tryStep(step * axis, velocity * axis)) {
                return;
            }
        }
        walker_.velocity.x = 0;
        walker_.velocity.y = 0;
        walker_.remainder = {0, 0};
    }

    void fall(float dt) {
        walker_.velocity.z -= gravity * dt;
        walker_.feet.z += walker_.velocity.z * dt;
        if (walker_.feet.z <= support_.height) {
            walker_.feet.z = static_cast<float>(support_.height);
            walker_.velocity.z = 0;
        }
    }

    const Footing& footing_;
    const Walls& walls_;
    const Gait& gait_;
    Walker& walker_;
    GroundSample support_;
    bool falling_;
};

} // namespace

void walk(const Footing& footing, Walker& walker, glm::vec2 step, float dt) {
    // Walls and cliffs are known only for the nearest copies of a wrapping arena, so a step across much of it
    // is taken in legs.
    const Bounds& bounds = footing.around.walls.bounds();
    const double longestLeg = std::min(bounds.size().x, bounds.size().y) / 2;
    const int legs = bounds.edges == Edges::Wrap ? 1 + static_cast<int>(lengthOf(step) / longestLeg) : 1;
    for (int leg = 0; leg < legs; ++leg) {
        if (leg > 0) {
            walker.feet = {footing.around.walls.wrapped(Point(walker.feet)), walker.feet.z};
        }
        Walk(footing, walker).cover(Point(step) / static_cast<double>(legs), static_cast<double>(dt) / legs);
    }
}

} // namespace throng
