#include "meshes/tessellation.h"

#include <GL/glu.h>
#include <glm/common.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <memory>

namespace throng {
namespace {

using Point = std::array<GLdouble, 3>;

struct Tessellation {
    std::deque<Point> points; // GLU holds pointers into it until the polygon ends
    std::vector<Ring> primitives;
    bool isTurned = false; // GLU gets the plane a quarter turn clockwise
};

// GLU sweeps a line from west to east, and searches a plain list of the edges that it crosses. For a saw that
// runs from south to north, that takes quadratic time.
bool sweepsBetterTurned(const std::vector<Ring>& rings) {
    constexpr double manyCrossings = 64;
    glm::dvec2 travel(0);
    glm::dvec2 min(HUGE_VAL);
    glm::dvec2 max(-HUGE_VAL);
    for (const Ring& ring : rings) {
        for (std::size_t index = 0; index < ring.size(); ++index) {
            const glm::dvec2 corner = ring[index];
            travel += glm::abs(glm::dvec2(ring[(index + 1) % ring.size()]) - corner);
            min = glm::min(min, corner);
            max = glm::max(max, corner);
        }
    }
    const glm::dvec2 size = max - min;
    return size.x > 0 && size.y > 0 && travel.x / size.x > std::max(manyCrossings, travel.y / size.y);
}

void beginPrimitive(GLenum /*type*/, Tessellation* result) {
    result->primitives.emplace_back();
}

void addVertex(const Point* point, Tessellation* result) {
    const auto [x, y, z] = *point;
    result->primitives.back().push_back(result->isTurned ? glm::vec2(-y, x) : glm::vec2(x, y));
}

void addCrossing(const GLdouble* place, void** /*neighbours*/, const GLfloat* /*weights*/, void** created,
                 Tessellation* result) {
    *created = &result->points.emplace_back(Point{place[0], place[1], 0});
}

// Asking for edge flags makes GLU give separate triangles, never fans or strips.
void ignoreEdgeFlag(GLboolean /*onBoundary*/) {}

template <typename Function>
void setCallback(GLUtesselator* tessellator, GLenum which, Function* function) {
    gluTessCallback(tessellator, which, reinterpret_cast<void (*)()>(function));
}

std::vector<Ring> tessellate(const std::vector<Ring>& rings, bool boundaryOnly) {
    const std::unique_ptr<GLUtesselator, decltype(&gluDeleteTess)> owner(gluNewTess(), gluDeleteTess);
    GLUtesselator* tessellator = owner.get();
    setCallback(tessellator, GLU_TESS_BEGIN_DATA, beginPrimitive);
    setCallback(tessellator, GLU_TESS_VERTEX_DATA, addVertex);
    setCallback(tessellator, GLU_TESS_COMBINE_DATA, addCrossing);
    setCallback(tessellator, GLU_TESS_EDGE_FLAG, ignoreEdgeFlag);
    gluTessProperty(tessellator, GLU_TESS_BOUNDARY_ONLY, boundaryOnly ? GL_TRUE : GL_FALSE);
    gluTessNormal(tessellator, 0, 0, 1);

    Tessellation result{.isTurned = sweepsBetterTurned(rings)};
    gluTessBeginPolygon(tessellator, &result);
    for (const Ring& ring : rings) {
        gluTessBeginContour(tessellator);
        for (const glm::vec2 corner : ring) {
            Point& point = result.points.emplace_back(result.isTurned ? Point{corner.y, -corner.x, 0}
                                                                      : Point{corner.x, corner.y, 0});
            gluTessVertex(tessellator, point.data(), &point);
        }
        gluTessEndContour(tessellator);
    }
    gluTessEndPolygon(tessellator);
    return std::move(result.primitives);
}

} // namespace

std::vector<Ring> outlineOf(const std::vector<Ring>& rings) {
    return tessellate(rings, true);
}

std::vector<glm::vec2> trianglesOf(const std::vector<Ring>& rings) {
    std::vector<glm::vec2> corners;
    for (const Ring& triangles : tessellate(rings, false)) {
        corners.insert(corners.end(), triangles.begin(), triangles.end());
    }
    return corners;
}

} // namespace throng
