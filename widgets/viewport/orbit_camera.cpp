#include "widgets/viewport/orbit_camera.h"

#include <QtMath>

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace throng::studio {
namespace {

constexpr float fieldOfViewDegrees = 30;
constexpr float obliquePitch = qDegreesToRadians(55.0F);
constexpr float lowestPitch = qDegreesToRadians(8.0F);
constexpr float overheadPitch = qDegreesToRadians(90.0F);
constexpr float radiansPerPixel = 0.005F;
constexpr float nearestDistance = 2;
constexpr float fittedShare = 0.95F; // of the view, that a framed arena fills

float tanHalfField() {
    return std::tan(qDegreesToRadians(fieldOfViewDegrees) / 2);
}

} // namespace

void OrbitCamera::frame(const Bounds& bounds, Angle angle) {
    bounds_ = bounds;
    bearing_ = 0;
    pitch_ = angle == Angle::Overhead ? overheadPitch : obliquePitch;
    fit();
}

void OrbitCamera::resize(QSizeF pixels) {
    size_ = pixels.expandedTo({1, 1});
    if (fitted_) {
        fit();
    }
}

// With north up, the south edge is the nearest and so the widest. Placing the eye so that the view's lower
// and upper planes pass through the south and north edges fits the depth exactly.
void OrbitCamera::fit() {
    glm::vec3 extent = bounds_.size();
    // Room for whatever stands on the north edge.
    extent.y += std::min(extent.z * std::cos(pitch_), extent.y / 25);
    const float slope = tanHalfField() * fittedShare;
    const float sine = std::sin(pitch_);
    const float cosine = std::cos(pitch_);
    // Ground between the target and each edge, for each metre of distance.
    const float south = slope / (sine + slope * cosine);
    const float north = slope / (sine - slope * cosine);
    const auto aspect = static_cast<float>(size_.width() / size_.height());

    const float southShare = south / (south + north);
    const float forDepth = extent.y / (south + north);
    const float forWidth = extent.x / 2 / (slope * aspect) + extent.y * southShare * cosine;
    distance_ = std::max({forDepth, forWidth, nearestDistance});
    target_ = {bounds_.min.x + extent.x / 2, bounds_.min.y + extent.y * southShare, bounds_.min.z};
    fitted_ = true;
}

void OrbitCamera::orbit(QPointF draggedPixels) {
    bearing_ += static_cast<float>(draggedPixels.x()) * radiansPerPixel;
    pitch_ = std::clamp(pitch_ + static_cast<float>(draggedPixels.y()) * radiansPerPixel, lowestPitch,
                        overheadPitch);
    fitted_ = false;
}

void OrbitCamera::pan(QPointF from, QPointF to) {
    const std::optional<QVector3D> grabbed = groundAt(from);
    const std::optional<QVector3D> reached = groundAt(to);
    if (grabbed && reached) {
        target_ += *grabbed - *reached;
        keepNearArena();
    }
}

void OrbitCamera::zoom(float factor, QPointF pixel) {
    const QVector3D anchor = groundAt(pixel).value_or(target_);
    const float farthest = std::max(20 * glm::length(bounds_.size()), distance_);
    const float distance = std::clamp(distance_ * factor, nearestDistance, farthest);
    target_ = anchor + (target_ - anchor) * (distance / distance_);
    distance_ = distance;
    keepNearArena();
}

void OrbitCamera::keepNearArena() {
    // Agents leave an open arena, and the camera must be able to follow them.
    const float reach = glm::length(bounds_.size()) * (bounds_.edges == Edges::Open ? 20.0F : 0.5F);
    target_ = {std::clamp(target_.x(), bounds_.min.x - reach, bounds_.max.x + reach),
               std::clamp(target_.y(), bounds_.min.y - reach, bounds_.max.y + reach), bounds_.min.z};
    fitted_ = false;
}

QMatrix4x4 OrbitCamera::viewProjection() const {
    QMatrix4x4 matrix;
    matrix.perspective(fieldOfViewDegrees, static_cast<float>(size_.width() / size_.height()), distance_ / 20,
                       distance_ * 200);
    matrix.lookAt({}, forward(), up());
    matrix.translate(-eye());
    return matrix;
}

QPointF OrbitCamera::pixelOf(QVector3D point) const {
    const QVector3D projected = viewProjection().map(point);
    return {(1 + projected.x()) * size_.width() / 2, (1 - projected.y()) * size_.height() / 2};
}

std::optional<QVector3D> OrbitCamera::groundAt(QPointF pixel) const {
    const QPointF offset = (pixel - QPointF(size_.width(), size_.height()) / 2) * pixelAngle();
    const QVector3D ray =
        forward() + right() * static_cast<float>(offset.x()) - up() * static_cast<float>(offset.y());
    constexpr float grazing = -0.02F;
    if (ray.z() > grazing) {
        return std::nullopt;
    }
    return eye() + ray * (distance_ * forward().z() / ray.z());
}

float OrbitCamera::pixelAngle() const {
    return 2 * tanHalfField() / static_cast<float>(size_.height());
}

QVector3D OrbitCamera::forward() const {
    return {std::sin(bearing_) * std::cos(pitch_), std::cos(bearing_) * std::cos(pitch_), -std::sin(pitch_)};
}

QVector3D OrbitCamera::right() const {
    return {std::cos(bearing_), -std::sin(bearing_), 0};
}

QVector3D OrbitCamera::up() const {
    return QVector3D::crossProduct(right(), forward());
}

QVector3D OrbitCamera::eye() const {
    return target_ - forward() * distance_;
}

} // namespace throng::studio
