#include "widgets/viewport/orbit_camera.h"

#include <QtMath>

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace throng::studio {
namespace {

constexpr float obliquePitch = qDegreesToRadians(55.0F);
constexpr float tankPitch = qDegreesToRadians(28.0F);
constexpr float lowestPitch = qDegreesToRadians(8.0F);
constexpr float highestPitch = qDegreesToRadians(90.0F);
constexpr float radiansPerPixel = 0.005F;
constexpr float nearestDistance = 2;
constexpr float fittedShare = 0.95F; // of the view, that a framed arena fills

} // namespace

float OrbitCamera::fieldOfView() const {
    return firstPerson_ ? 62 : 30;
}

float OrbitCamera::tanHalfField() const {
    return std::tan(qDegreesToRadians(fieldOfView()) / 2);
}

void OrbitCamera::frame(const Bounds& bounds, Angle angle) {
    bounds_ = bounds;
    bearing_ = 0;
    firstPerson_ = false;
    angle_ = angle;
    mayFollow_ = true;
    followed_.reset();
    fit();
}

void OrbitCamera::standAt(QVector3D eye, float bearing, float pitch) {
    constexpr float focus = 8; // metres ahead, for which the grid and the figures' detail are chosen
    firstPerson_ = true;
    fitted_ = mayFollow_ = false;
    angle_ = Angle::Oblique;
    bearing_ = bearing;
    pitch_ = pitch;
    distance_ = focus;
    target_ = eye + forward() * focus;
}

void OrbitCamera::setTank(bool tank) {
    tank_ = tank;
    keepFitted();
}

float OrbitCamera::distanceToFit(float radius) const {
    const auto narrowing = static_cast<float>(std::min(size_.width() / size_.height(), 1.0));
    return std::max(radius / (tanHalfField() * narrowing), nearestDistance);
}

void OrbitCamera::keepUpWith(QVector3D centre, float radius) {
    followed_ = centre;
    if (mayFollow_) {
        target_ = centre;
        distance_ = fitted_ ? distanceToFit(radius) : distance_;
    }
}

void OrbitCamera::closeIn(QVector3D centre, float radius) {
    target_ = centre;
    distance_ = distanceToFit(radius);
    mayFollow_ = false;
    keepNearArena();
}

void OrbitCamera::centreOn(QVector3D point) {
    if (!firstPerson_) {
        target_ = point;
        fitted_ = mayFollow_ = false;
    }
}

void OrbitCamera::resize(QSizeF pixels) {
    size_ = pixels.expandedTo({1, 1});
    keepFitted();
}

void OrbitCamera::setBounds(const Bounds& bounds) {
    target_.setZ(target_.z() + (bounds.min.z - bounds_.min.z));
    bounds_ = bounds;
    followed_.reset();
    keepFitted();
}

void OrbitCamera::setAngle(Angle angle) {
    angle_ = angle;
    keepFitted();
}

void OrbitCamera::keepFitted() {
    if (fitted_) {
        fit();
    }
}

// With north up, the south edge is the nearest and so the widest. Placing the eye so that the view's lower
// and upper planes pass through the south and north edges fits the depth exactly.
void OrbitCamera::fit() {
    pitch_ = tank_ ? tankPitch : obliquePitch;
    fitted_ = true;
    if (tank_ && !isOverhead()) {
        fitTank();
        return;
    }
    const float sine = -forward().z();
    const float cosine = up().z();
    glm::vec3 extent = bounds_.size();
    // Room for whatever stands on the north edge.
    extent.y += std::min(extent.z * cosine, extent.y / 25);
    const float slope = tanHalfField() * fittedShare;
    // Ground between the target and each edge, for each metre of distance.
    const float south = slope / (sine + slope * cosine);
    const float north = slope / (sine - slope * cosine);
    const auto aspect = static_cast<float>(size_.width() / size_.height());

    const float southShare = south / (south + north);
    const float forDepth = extent.y / (south + north);
    const float forWidth = extent.x / 2 / (slope * aspect) + extent.y * southShare * cosine;
    distance_ = std::max({forDepth, forWidth, nearestDistance});
    target_ = {bounds_.min.x + extent.x / 2, bounds_.min.y + extent.y * southShare, bounds_.min.z};
}

// The same, with the planes through the corners that reach highest and lowest in the view.
void OrbitCamera::fitTank() {
    const glm::vec3 half = bounds_.size() / 2.0F;
    const float slope = tanHalfField() * fittedShare;
    const auto aspect = static_cast<float>(size_.width() / size_.height());
    const auto reachAlong = [&](QVector3D way) {
        return std::abs(way.x()) * half.x + std::abs(way.y()) * half.y + std::abs(way.z()) * half.z;
    };
    const float above = reachAlong(up() - forward() * slope);
    const float below = reachAlong(up() + forward() * slope);
    const float forWidth = reachAlong(right() / (slope * aspect) - forward());
    const glm::vec3 centre = bounds_.min + half;
    distance_ = std::max({(above + below) / (2 * slope), forWidth, nearestDistance});
    target_ = QVector3D(centre.x, centre.y, centre.z) + up() * ((above - below) / 2);
}

void OrbitCamera::restOn(float level) {
    const float further = (level - target_.z()) / forward().z();
    if (followed_) { // the ground may be far from the group, or above it
        return;
    }
    target_ += forward() * further;
    distance_ = isOverhead() ? distance_ : std::max(distance_ + further, nearestDistance);
}

void OrbitCamera::orbit(QPointF draggedPixels) {
    if (isOverhead()) {
        return;
    }
    bearing_ += static_cast<float>(draggedPixels.x()) * radiansPerPixel;
    pitch_ = std::clamp(pitch_ + static_cast<float>(draggedPixels.y()) * radiansPerPixel, lowestPitch,
                        highestPitch);
    fitted_ = false;
}

void OrbitCamera::pan(QPointF from, QPointF to) {
    const std::optional<QVector3D> grabbed = groundAt(from);
    const std::optional<QVector3D> reached = groundAt(to);
    if (grabbed && reached) {
        target_ += *grabbed - *reached;
        mayFollow_ = false;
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
    for (const int axis : {0, 1}) {
        const float group = followed_ ? (*followed_)[axis] : bounds_.min[axis];
        target_[axis] = std::clamp(target_[axis], std::min(bounds_.min[axis], group) - reach,
                                   std::max(bounds_.max[axis], group) + reach);
    }
    fitted_ = false;
}

QMatrix4x4 OrbitCamera::viewProjection() const {
    QMatrix4x4 matrix;
    const auto aspect = static_cast<float>(size_.width() / size_.height());
    if (isOverhead()) {
        const float halfHeight = distance_ * tanHalfField();
        matrix.ortho(-halfHeight * aspect, halfHeight * aspect, -halfHeight, halfHeight, -planDepth(),
                     planDepth());
        matrix.translate(-target_);
        return matrix * distance_;
    }
    matrix.perspective(fieldOfView(), aspect, nearestDepth(), distance_ * 200);
    matrix.lookAt({}, forward(), up());
    matrix.translate(-eye());
    return matrix;
}

QPointF OrbitCamera::pixelOf(QVector3D point) const {
    const QVector3D projected = viewProjection().map(point);
    return {(1 + projected.x()) * size_.width() / 2, (1 - projected.y()) * size_.height() / 2};
}

float OrbitCamera::depthOf(QVector3D point) const {
    return isOverhead() ? distance_ : QVector3D::dotProduct(point - eye(), forward());
}

std::optional<Ray> OrbitCamera::rayAt(QPointF pixel) const {
    const auto rayFrom = [](QVector3D origin, QVector3D way) {
        return Ray{{origin.x(), origin.y(), origin.z()}, {way.x(), way.y(), way.z()}};
    };
    const QPointF offset = (pixel - QPointF(size_.width(), size_.height()) / 2) * pixelAngle();
    const QVector3D aside = right() * static_cast<float>(offset.x()) - up() * static_cast<float>(offset.y());
    if (isOverhead()) {
        return rayFrom(target_ + aside * distance_ - forward() * planDepth(), forward());
    }
    constexpr float grazing = -0.02F;
    if ((forward() + aside).z() > grazing) {
        return std::nullopt;
    }
    return rayFrom(eye(), forward() + aside);
}

std::optional<QVector3D> OrbitCamera::groundAt(QPointF pixel) const {
    const std::optional<Ray> ray = rayAt(pixel);
    if (!ray) {
        return std::nullopt;
    }
    const glm::vec2 point = ray->at(target_.z());
    return QVector3D(point.x, point.y, target_.z());
}

// How far above and below the floor the plan shows things. Walls and hills may rise out of the arena's box.
float OrbitCamera::planDepth() const {
    constexpr float least = 1'000;
    return std::max(least, 2 * glm::length(bounds_.size()));
}

float OrbitCamera::pixelAngle() const {
    return 2 * tanHalfField() / static_cast<float>(size_.height());
}

QVector3D OrbitCamera::forward() const {
    if (isOverhead()) {
        return {0, 0, -1};
    }
    return {std::sin(bearing_) * std::cos(pitch_), std::cos(bearing_) * std::cos(pitch_), -std::sin(pitch_)};
}

QVector3D OrbitCamera::right() const {
    return isOverhead() ? QVector3D(1, 0, 0) : QVector3D(std::cos(bearing_), -std::sin(bearing_), 0);
}

QVector3D OrbitCamera::up() const {
    return QVector3D::crossProduct(right(), forward());
}

QVector3D OrbitCamera::eye() const {
    return target_ - forward() * distance_;
}

} // namespace throng::studio
