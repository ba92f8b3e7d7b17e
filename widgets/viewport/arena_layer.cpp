#include "widgets/viewport/arena_layer.h"

#include "widgets/theme/colours.h"
#include "widgets/theme/round_numbers.h"
#include "widgets/viewport/colouring.h"
#include "widgets/viewport/inks.h"

#include <QPainter>
#include <QVector2D>
#include <QVector4D>
#include <Qt3DCore/QEntity>
#include <Qt3DRender/QPaintedTextureImage>
#include <Qt3DRender/QTexture>

#include <utility>

namespace throng::studio {
namespace {

constexpr int shadePlacesAcross = 1024;

QVector2D toQt(glm::vec2 vector) {
    return {vector.x, vector.y};
}

// Ground of this height above the floor is the lightest. A low step must not look like a summit.
float lightestHeight(const Arena& arena, float terrainHeight) {
    float highest = std::max(terrainHeight, 4.0F);
    for (const Hill& hill : arena.hills) {
        highest = std::max(highest, hill.height);
    }
    for (const Slope& slope : arena.slopes) {
        highest = std::max(highest, std::max(slope.from.z, slope.to.z) - arena.bounds.min.z);
    }
    return highest;
}

} // namespace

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

ArenaLayer::Batch::Batch(Qt3DCore::QEntity* root, DrawStage floorStage)
    : floor(root, floorStage, "ground.vert", "ground.frag"),
      solids(root, DrawStage::Solids, "solid.vert", "shaded.frag"),
      slopes(root, DrawStage::Solids, "relief.vert", "relief.frag"),
      hills(root, DrawStage::Solids, "relief.vert", "relief.frag") {
    solids.setUniform("baseColour", QColor(colours::building));
    solids.setUniform("sun", QVector3D(sunDirection.x, sunDirection.y, sunDirection.z));
    slopes.setUniform("terrainPerMetre", QVector2D());
}

void ArenaLayer::Batch::show(const ArenaMeshes& meshes, Mesh floorBelow, bool hasFloor) {
    floorBelow.insert(floorBelow.end(), meshes.shadows.begin(), meshes.shadows.end());
    floor.setMesh(hasFloor ? floorBelow : Mesh());
    solids.setMesh(meshes.solids);
    slopes.setMesh(meshes.slopes);
    hills.setMesh(meshes.land);
}

// Drawables of one stage come in no set order, so the moving shadows wait for the stage after the floor's.
ArenaLayer::ArenaLayer(Qt3DCore::QEntity* root)
    : settled_(root, DrawStage::Ground), moving_(root, DrawStage::Solids),
      terrain_(root, DrawStage::Solids, "relief.vert", "relief.frag"), heatImage_(new HeatImage),
      terrainHeights_(root), shadeHeights_(root), cellAgents_(root) {
    auto* heat = new Qt3DRender::QTexture2D(root);
    heat->setFormat(Qt3DRender::QAbstractTexture::RGBA8_UNorm);
    heat->setMinificationFilter(Qt3DRender::QAbstractTexture::Linear);
    heat->setMagnificationFilter(Qt3DRender::QAbstractTexture::Linear);
    heat->addTextureImage(heatImage_);
    setOnGround("heat", QVariant::fromValue(heat));
    hideHeat();
    setOnGround("cellAgents", cellAgents_.asUniform());
    setOnGround("occupiedColour", QColor(occupiedCellColour));
    setOnGround("emptyColour", QColor(emptyCellColour));

    setOnRelief("terrainHeights", terrainHeights_.asUniform());
    setOnRelief("shadeHeights", shadeHeights_.asUniform());
    setOnRelief("sun", QVector3D(sunDirection.x, sunDirection.y, sunDirection.z));
    setOnRelief("highColour", QColor(colours::highGround));
    setOnRelief("steepColour", QColor(colours::tooSteep));
    tintSteeperThan(90);
}

void ArenaLayer::tintSteeperThan(float degrees) {
    setOnRelief("steepestGradient", static_cast<float>(gradientLimit(degrees)));
}

void ArenaLayer::showArena(const Arena& arena) {
    const ArenaParts::Changes changes = parts_.update(arena);
    if (changes.terrain) {
        showBase(arena);
    }
    if (changes.settled || (!arena.isFlat() && !settledShade_)) {
        const ArenaMeshes meshes = parts_.settled();
        settled_.show(meshes, floorOf(arena.bounds), !arena.terrain);
        settledShade_.reset();
        if (!arena.isFlat()) {
            settledShade_.emplace(arena.bounds, shadePlacesAcross).add(meshes.shadows);
        }
    }
    if (changes.moving) {
        const ArenaMeshes meshes = parts_.moving();
        moving_.show(meshes, {}, !arena.terrain);
        showShade(arena, meshes.shadows);
        setOnRelief("lightestHeight", lightestHeight(arena, terrainHeight_));
    }
}

void ArenaLayer::showBase(const Arena& arena) {
    setOnGround("gridOrigin", toQt(arena.bounds.min));
    setOnGround("floorHeight", arena.bounds.min.z);
    setOnRelief("arenaSize", toQt(arena.bounds.size()));
    terrain_.setMesh(parts_.terrain());

    const Terrain level{.max = {1, 1}, .columns = 1, .heights = std::make_shared<std::vector<float>>(1)};
    const Terrain& terrain = arena.terrain ? *arena.terrain : level;
    const glm::ivec2 points(terrain.columns, terrain.rows());
    terrainHeights_.show(*terrain.heights, points);
    terrainHeight_ = std::ranges::max(*terrain.heights);
    setOnRelief("terrainCorner", toQt(terrain.min));
    for (Drawable* land : {&terrain_, &settled_.hills, &moving_.hills}) {
        land->setUniform("terrainPerMetre", toQt(glm::vec2(points - 1) / (terrain.max - terrain.min)));
    }
}

void ArenaLayer::showShade(const Arena& arena, const Mesh& moving) {
    if (!arena.isFlat()) {
        ShadeMap shade = settledShade_.value();
        shade.add(moving);
        shadeHeights_.show(shade.heights, shade.size);
        setOnRelief("shadeSpacing", shade.spacing());
    }
}

void ArenaLayer::showHeat(const HeatMap& map) {
    heatImage_->show(map.image);
    setOnGround("heatCorner", QVector2D(map.area.topLeft()));
    setOnGround("heatSize", QVector2D(QPointF(map.area.width(), map.area.height())));
}

void ArenaLayer::hideHeat() {
    showHeat(heatMapOf(DensityMap{.cellSize = 1}));
}

void ArenaLayer::showCells(const Patchwork& agentsByCell) {
    const auto& [area, cellSize, cells, counts] = agentsByCell;
    if (std::exchange(showsCells_, !counts.empty()) != !counts.empty()) {
        for (Drawable* ground : {&settled_.floor, &moving_.floor, &terrain_, &settled_.slopes,
                                 &settled_.hills, &moving_.slopes, &moving_.hills}) {
            ground->setDefined("SHOW_CELLS", showsCells_);
        }
    }
    if (!showsCells_) {
        return;
    }
    cellAgents_.show(counts, cells);
    setOnGround("cellCorner", toQt(area.min));
    setOnGround("cellSize", toQt(cellSize));
    setOnGround("cellExtent", toQt((area.max - area.min) / cellSize));
}

void ArenaLayer::setCamera(const OrbitCamera& camera) {
    setOnGround("worldToClip", camera.viewProjection());
    setOnGround("gridSpacing", gridSpacing(camera));
    settled_.solids.setUniform("worldToClip", camera.viewProjection());
    moving_.solids.setUniform("worldToClip", camera.viewProjection());
}

void ArenaLayer::setOnRelief(const QString& name, const QVariant& value) {
    for (Drawable* relief : {&terrain_, &settled_.slopes, &settled_.hills, &moving_.slopes, &moving_.hills}) {
        relief->setUniform(name, value);
    }
}

void ArenaLayer::setOnGround(const QString& name, const QVariant& value) {
    settled_.floor.setUniform(name, value);
    moving_.floor.setUniform(name, value);
    setOnRelief(name, value);
}

} // namespace throng::studio
