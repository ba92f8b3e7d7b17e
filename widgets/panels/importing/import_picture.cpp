#include "widgets/panels/importing/import_picture.h"

#include "model/behaviour.h"
#include "sim/ground/ground.h"
#include "widgets/theme/colours.h"

#include <QPainter>
#include <QPainterPath>

#include <glm/geometric.hpp>

namespace throng::studio {
namespace {

constexpr QMarginsF margins(14, 14, 14, 34); // the scale goes below

glm::vec2 gradientAt(const Terrain& terrain, std::size_t column, std::size_t row) {
    const glm::vec2 spacing =
        (terrain.max - terrain.min) / glm::vec2(terrain.columns - 1, terrain.rows() - 1);
    const float own = terrain.at(column, row);
    return glm::vec2(terrain.at(column + 1, row) - own, terrain.at(column, row + 1) - own) / spacing;
}

double steepestWalkable() {
    return gradientLimit(Behaviour(Model::Horde).maxSlope);
}

// Lighter with height, lit from the north-west, and tinted where it is too steep.
QImage reliefOf(const Terrain& terrain) {
    const float highest = *std::max_element(terrain.heights->begin(), terrain.heights->end());
    const double steepest = steepestWalkable();
    QImage image(static_cast<int>(terrain.columns) - 1, static_cast<int>(terrain.rows()) - 1,
                 QImage::Format_RGB32);
    for (int row = 0; row < image.height(); ++row) {
        auto* pixels = reinterpret_cast<QRgb*>(image.scanLine(row));
        for (int column = 0; column < image.width(); ++column) {
            const glm::vec2 gradient = gradientAt(terrain, column, row);
            const float share = highest > 0 ? terrain.at(column, row) / highest : 0;
            const float light = std::clamp((gradient.x - gradient.y) / 2, -1.0F, 1.0F);
            const QRgb shade = colours::along(std::array{colours::canvas, colours::building, colours::text},
                                              0.25F + 0.55F * share + 0.25F * light);
            pixels[column] = glm::length(gradient) > steepest
                                 ? colours::along(std::array{shade, colours::tooSteep}, 0.6F)
                                 : shade;
        }
    }
    return image;
}

QPolygonF polygonOf(const Ring& ring) {
    QPolygonF polygon;
    for (const glm::vec2 point : ring) {
        polygon.append({point.x, point.y});
    }
    return polygon;
}

QRectF rectangleOf(glm::vec2 min, glm::vec2 max) {
    return {QPointF(min.x, min.y), QPointF(max.x, max.y)};
}

} // namespace

double walkableShareOf(const Terrain& terrain) {
    const double steepest = steepestWalkable();
    double walkable = 0;
    for (std::size_t row = 0; row + 1 < terrain.rows(); ++row) {
        for (std::size_t column = 0; column + 1 < terrain.columns; ++column) {
            walkable += glm::length(gradientAt(terrain, column, row)) <= steepest ? 1 : 0;
        }
    }
    return walkable / ((terrain.columns - 1) * (terrain.rows() - 1));
}

ImportPicture::ImportPicture() {
    setMinimumSize(360, 240);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setAccessibleName(tr("The level from above"));
}

void ImportPicture::showImport(const Import& result) {
    arena_ = result.scenario.arena;
    outlinesLeftOut_ = result.outlinesLeftOut;
    relief_ = arena_->terrain ? reliefOf(*arena_->terrain) : QImage();
    update();
}

QPointF ImportPicture::placeOf(glm::vec2 point) const {
    return toPixels().map(QPointF(point.x, point.y));
}

QTransform ImportPicture::toPixels() const {
    const Bounds bounds = arena_ ? arena_->bounds : Bounds();
    const QRectF room = QRectF(rect()).marginsRemoved(margins);
    const QRectF box = rectangleOf(bounds.min, bounds.max);
    const double scale = std::min(room.width() / box.width(), room.height() / box.height());
    return QTransform::fromTranslate(room.center().x(), room.center().y())
        .scale(scale, -scale)
        .translate(-box.center().x(), -box.center().y());
}

void ImportPicture::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), QColor(colours::canvas));
    if (!arena_) {
        return;
    }
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    paintScaleAndNorth(painter);

    // A pen of width 0 is one pixel wide at any scale.
    const QRectF box = rectangleOf(arena_->bounds.min, arena_->bounds.max);
    painter.setTransform(toPixels());
    painter.fillRect(box, QColor(colours::ground));
    painter.setPen(QPen(QColor(colours::disabledText), 0));
    painter.drawRect(box);
    painter.setClipRect(box);
    if (arena_->terrain) {
        painter.drawImage(rectangleOf(arena_->terrain->min, arena_->terrain->max), relief_);
    }
    for (const Ring& line : outlinesLeftOut_) {
        painter.drawPolyline(polygonOf(line));
    }
    for (const Obstacle& obstacle : arena_->obstacles) {
        QPainterPath path;
        path.addPolygon(polygonOf(obstacle.polygon));
        for (const Ring& hole : obstacle.holes) {
            path.addPolygon(polygonOf(hole));
        }
        painter.fillPath(path, QColor(colours::mutedText));
    }
}

void ImportPicture::paintScaleAndNorth(QPainter& painter) const {
    const double pixelsPerMetre = toPixels().m11();
    const double longest = width() / 4.0 / pixelsPerMetre;
    const double decade = std::pow(10, std::floor(std::log10(longest)));
    const double metres = decade * (longest >= 5 * decade ? 5 : longest >= 2 * decade ? 2 : 1);
    const QRectF strip(margins.left(), height() - margins.bottom(), width() - 2 * margins.left(),
                       margins.bottom());
    const QRectF bar(strip.left(), strip.center().y() - 1, metres * pixelsPerMetre, 2);
    painter.fillRect(bar, QColor(colours::mutedText));
    painter.setPen(QColor(colours::mutedText));
    painter.drawText(strip.adjusted(bar.width() + 8, 0, 0, 0), Qt::AlignVCenter, tr("%1 m").arg(metres));
    painter.drawText(strip, Qt::AlignVCenter | Qt::AlignRight, tr("North ↑"));
}

} // namespace throng::studio
