#pragma once

#include "geometry/import/import.h"

#include <QImage>
#include <QWidget>

namespace throng::studio {

// An import as seen from above, with north up.
class ImportPicture : public QWidget {
    Q_OBJECT

public:
    ImportPicture();

    void showImport(const Import& result);
    // Where a point of the arena is drawn.
    QPointF placeOf(glm::vec2 point) const;

private:
    void paintEvent(QPaintEvent* event) override;
    QTransform toPixels() const;
    void paintScaleAndNorth(QPainter& painter) const;

    std::optional<Arena> arena_;
    std::vector<Ring> outlinesLeftOut_;
    QImage relief_; // of the terrain, with its south row first
};

// The share of a terrain that is no steeper than a zombie walks by default.
double walkableShareOf(const Terrain& terrain);

} // namespace throng::studio
