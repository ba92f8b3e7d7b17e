#include "widgets/viewport/arena_layer.h"

#include "widgets/theme/colours.h"
#include "widgets/theme/round_numbers.h"
#include "widgets/viewport/arena_mesh.h"
#include "widgets/viewport/colouring.h"

#include <QPainter>
#include <QVector2D>
#include <QVector4D>
#include <Qt3DCore/QEntity>
#include <Qt3DRender/QPaintedTextureImage>
#include <Qt3DRender/QTexture>

namespace throng::studio {

class ArenaLayer::HeatImage : public Qt3DRender::QPaintedTextureImage {
public:
    void show(const QImage& image) {
        if (image != image_) {
            image_ = image;
            setSize(image.size());
            update();
        }
    }

private:
    void paint(QPainter* painter) override { painter->drawImage(0, 0, image_); }

    QImage image_;
};

float gridSpacing(const OrbitCamera& camera) {
    constexpr double leastPixelsApart = 16;
    return static_cast<float>(roundNumberAbove(camera.metresPerPixel() * leastPixelsApart));
}

ArenaLayer::ArenaLayer(Qt3DCore::QEntity* root)
    : ground_(root, Stage::Ground, "ground.vert", "ground.frag"),
      solids_(root, Stage::Solids, "solid.vert", "shaded.frag"), heatImage_(new HeatImage) {
    auto* heat = new Qt3DRender::QTexture2D(root);
    heat->setFormat(Qt3DRender::QAbstractTexture::RGBA8_UNorm);
    heat->setMinificationFilter(Qt3DRender::QAbstractTexture::Linear);
    heat->setMagnificationFilter(Qt3DRender::QAbstractTexture::Linear);
    heat->addTextureImage(heatImage_);
    ground_.setUniform("heat", QVariant::fromValue(heat));
    hideHeat();

    solids_.setUniform("baseColour", QColor(colours::building));
    solids_.setUniform("sun", QVector3D(sunDirection.x, sunDirection.y, sunDirection.z));
}

void ArenaLayer::showArena(const Arena& arena) {
    if (shown_ == arena) {
        return;
    }
    shown_ = arena;
    const ArenaMeshes meshes = meshesOf(arena);
    ground_.setMesh(meshes.ground);
    solids_.setMesh(meshes.solids);
    ground_.setUniform("gridOrigin", QVector2D(arena.bounds.min.x, arena.bounds.min.y));
}

void ArenaLayer::showHeat(const DensityMap& density) {
    const HeatMap map = heatMapOf(density);
    heatImage_->show(map.image);
    ground_.setUniform("heatCorner", QVector2D(map.area.topLeft()));
    ground_.setUniform("heatSize", QVector2D(QPointF(map.area.width(), map.area.height())));
}

void ArenaLayer::hideHeat() {
    showHeat(DensityMap{.cellSize = 1});
}

void ArenaLayer::setCamera(const OrbitCamera& camera) {
    ground_.setUniform("worldToClip", camera.viewProjection());
    ground_.setUniform("gridSpacing", gridSpacing(camera));
    solids_.setUniform("worldToClip", camera.viewProjection());
}

} // namespace throng::studio
