#pragma once

#include "sim/ground/ground.h"
#include "widgets/tools/shapes.h"
#include "widgets/viewport/orbit_camera.h"
#include "widgets/viewport/overlay.h"

namespace throng::studio {

struct Pen {
    QRgb colour;
    float width = 1.5F; // pixels
    bool dashed = false;

    Pen faded() const { return {(colour & RGB_MASK) | 0x60000000U, 1, dashed}; }
};

bool isWithin(const Bounds& bounds, Point point);

// Turns lines in the world into an overlay for one camera.
class Sketch {
public:
    Sketch(const OrbitCamera& camera, const Ground& ground);

    void line(glm::vec3 from, glm::vec3 to, const Pen& pen);
    void lineOnGround(Point from, Point to, const Pen& pen);
    void ringOnGround(const Ring& ring, const Pen& pen);

    void outline(const Obstacle& obstacle, const Pen& pen);
    void outline(const Slope& slope, const Pen& pen);
    void outline(const Hill& hill, const Pen& pen);
    void outline(const Spawn& spawn, const Pen& pen);
    void outline(const Scenario& scenario, const Items& items, const Pen& pen);
    void edges(const Slope& slope, const Pen& pen);
    // Chevrons that point uphill, where an arena with these bounds shows the slope.
    void ascent(const Slope& slope, const Bounds& bounds, const Pen& pen);

    // In pixels.
    void flatLine(QPointF from, QPointF to, const Pen& pen);
    void dot(QPointF centre, float radius, QRgb colour);
    void square(QPointF centre, float radius, QRgb colour);
    void rubberBand(const QRectF& area, QRgb colour);
    void caption(Overlay::Caption caption) { overlay_.caption = std::move(caption); }

    QPointF pixelOnGround(Point point) const;
    Overlay take() { return std::move(overlay_); }

private:
    glm::vec3 onGround(Point point) const { return {point, ground_.heightAt(point)}; }
    glm::vec3 atFoot(Point point) const;
    template <class Level>
    void prism(const Ring& ring, const Level& levelAt, const Pen& pen);

    const OrbitCamera& camera_;
    const Ground& ground_;
    QMatrix4x4 worldToClip_;
    Overlay overlay_;
    double travelled_ = 0;
};

} // namespace throng::studio
