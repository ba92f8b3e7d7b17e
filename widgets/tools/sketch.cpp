#include "widgets/tools/sketch.h"

#include "widgets/theme/colours.h"
#include "widgets/tools/markers.h"
#include "widgets/tools/picking.h"

#include <QLineF>
#include <QVector4D>

#include <limits>

namespace throng::studio {

using Shape = Overlay::Shape;

bool isWithin(const Bounds& bounds, Point point) {
    return boxOf(bounds).meets({point, point});
}

Sketch::Sketch(const OrbitCamera& camera, const Ground& ground)
    : camera_(camera), ground_(ground), worldToClip_(camera.viewProjection()) {}

void Sketch::line(glm::vec3 from, glm::vec3 to, const Pen& pen) {
    const QVector4D start = worldToClip_ * QVector4D(toQt(from), 1);
    const QVector4D end = worldToClip_ * QVector4D(toQt(to), 1);
    const float nearest = camera_.nearestDepth();
    if (start.w() < nearest && end.w() < nearest) {
        return;
    }
    const auto pixelOf = [&](QVector4D clip, QVector4D other) {
        if (clip.w() < nearest) {
            clip += (other - clip) * ((nearest - clip.w()) / (other.w() - clip.w()));
        }
        return QPointF((1 + clip.x() / clip.w()) * camera_.size().width() / 2,
                       (1 - clip.y() / clip.w()) * camera_.size().height() / 2);
    };
    flatLine(pixelOf(start, end), pixelOf(end, start), pen);
}

// A point on a slope's edge has the ground of either side, so a line along that edge would zigzag.
glm::vec3 Sketch::atFoot(Point point) const {
    constexpr double hair = 0.01;
    double lowest = std::numeric_limits<double>::infinity();
    for (const Point aside : {Point(-hair, -hair), {hair, -hair}, {hair, hair}, {-hair, hair}}) {
        lowest = std::min(lowest, ground_.heightAt(point + aside));
    }
    return {point, lowest};
}

void Sketch::lineOnGround(Point from, Point to, const Pen& pen) {
    constexpr double pixelsInAPiece = 6;
    constexpr double mostPieces = 128;
    const double wanted = lengthOf(to - from) / (camera_.metresPerPixel() * pixelsInAPiece);
    const int pieces = ground_.isFlat() ? 1 : 1 + static_cast<int>(std::min(wanted, mostPieces));
    glm::vec3 start = atFoot(from);
    glm::vec3 end = start;
    for (int piece = 1; piece <= pieces; ++piece) {
        const glm::vec3 next = atFoot(from + (to - from) * (static_cast<double>(piece) / pieces));
        // Level pieces are joined.
        if (end != start && (next.z != end.z || end.z != start.z)) {
            line(start, end, pen);
            start = end;
        }
        end = next;
    }
    line(start, end, pen);
}

void Sketch::ringOnGround(const Ring& ring, const Pen& pen) {
    travelled_ = 0;
    for (std::size_t index = 0; index < ring.size(); ++index) {
        lineOnGround(ring[index], ring[(index + 1) % ring.size()], pen);
    }
}

template <class Level>
void Sketch::prism(const Ring& ring, const Level& levelAt, const Pen& pen) {
    constexpr std::size_t mostUprights = 12;
    for (std::size_t index = 0; index < ring.size(); ++index) {
        const glm::vec2 next = ring[(index + 1) % ring.size()];
        const glm::vec3 top(ring[index], levelAt(ring[index]));
        if (camera_.angle() == OrbitCamera::Angle::Oblique) {
            lineOnGround(ring[index], next, pen.faded());
            if (ring.size() <= mostUprights) {
                line(top, atFoot(ring[index]), pen.faded());
            }
        }
        line(top, {next, levelAt(next)}, pen);
    }
}

void Sketch::outline(const Obstacle& obstacle, const Pen& pen) {
    const auto roof = [top = ground_.topOf(obstacle)](Point /*corner*/) { return top; };
    prism(obstacle.polygon, roof, pen);
    for (const Ring& hole : obstacle.holes) {
        prism(hole, roof, pen);
    }
}

void Sketch::edges(const Slope& slope, const Pen& pen) {
    prism(
        slope.polygon, [&](Point corner) { return heightOf(slope, corner); }, pen);
}

void Sketch::outline(const Slope& slope, const Pen& pen) {
    edges(slope, pen);
    ascent(slope, {.edges = Edges::Open}, pen);
}

void Sketch::outline(const Hill& hill, const Pen& pen) {
    ringOnGround(footprintOf(hill).polygon, pen);
}

void Sketch::outline(const Spawn& spawn, const Pen& pen) {
    constexpr std::size_t mostPositions = 2'000;
    ringOnGround(spawn.polygon, pen);
    for (std::size_t index = 0; index < std::min(spawn.positions.size(), mostPositions); ++index) {
        const glm::vec3 place = onGround(Point(spawn.positions[index]));
        line(place, place, {pen.colour, 3 * pen.width});
    }
}

void Sketch::outline(const Scenario& scenario, const Items& items, const Pen& pen) {
    forEachOf(scenario, items, [&](const auto& thing) { outline(thing, pen); });
    for (const Item marker : markersOf(scenario)) {
        if (items.contains(marker)) {
            drawMarker(*this, scenario, ground_, marker, pen);
        }
    }
}

void Sketch::ascent(const Slope& slope, const Bounds& bounds, const Pen& pen) {
    const Point run = Point(slope.to - slope.from) * (slope.to.z > slope.from.z ? 1.0 : -1.0);
    if (slope.isPlatform() || squaredLength(run) == 0) {
        return;
    }
    const Point uphill = run / lengthOf(run);
    const Point centre = centreOf(throng::boxOf(slope.polygon));
    double size = lengthOf(run) / 8;
    for (const Stretch width : stretchesWithin(footprintOf(slope), centre, leftOf(uphill))) {
        size = std::min(size, (width.leave - width.enter) / 4);
    }
    for (const double place : {-1.0, 0.5, 2.0}) {
        const Point tip = centre + uphill * (place * size);
        const Point left = tip + (leftOf(uphill) - uphill) * size;
        const Point right = tip - (leftOf(uphill) + uphill) * size;
        const Point shift = bounds.edges == Edges::Wrap ? withinOneLap(tip, bounds) - tip : Point(0, 0);
        const auto isShown = [&](Point point) { return isWithin(bounds, point + shift); };
        const auto onSlope = [&](Point point) { return glm::vec3(point + shift, heightOf(slope, point)); };
        if (bounds.edges == Edges::Open || (isShown(tip) && isShown(left) && isShown(right))) {
            line(onSlope(tip), onSlope(right), pen);
            line(onSlope(tip), onSlope(left), pen);
        }
    }
}

void Sketch::flatLine(QPointF from, QPointF to, const Pen& pen) {
    overlay_.marks.push_back({pen.dashed ? Shape::DashedLine : Shape::Line, from, to, pen.width / 2,
                              pen.colour, static_cast<float>(travelled_)});
    travelled_ += QLineF(from, to).length();
}

void Sketch::dot(QPointF centre, float radius, QRgb colour) {
    overlay_.marks.push_back({Shape::Line, centre, centre, radius + 1, colours::canvas});
    overlay_.marks.push_back({Shape::Line, centre, centre, radius, colour});
}

void Sketch::square(QPointF centre, float radius, QRgb colour) {
    const QPointF half(radius - 1, radius - 1);
    overlay_.marks.push_back({Shape::Rectangle, centre - half, centre + half, 2, colours::canvas});
    overlay_.marks.push_back({Shape::Rectangle, centre - half, centre + half, 1, colour});
}

void Sketch::rubberBand(const QRectF& area, QRgb colour) {
    overlay_.marks.push_back(
        {Shape::Rectangle, area.topLeft(), area.bottomRight(), 0.5F, (colour & RGB_MASK) | 0x28000000U});
    const QPointF corners[] = {area.topLeft(), area.topRight(), area.bottomRight(), area.bottomLeft()};
    for (std::size_t side = 0; side < 4; ++side) {
        flatLine(corners[side], corners[(side + 1) % 4], {colour, 1});
    }
}

QPointF Sketch::pixelOnGround(Point point) const {
    return camera_.pixelOf(toQt(onGround(point)));
}

} // namespace throng::studio
