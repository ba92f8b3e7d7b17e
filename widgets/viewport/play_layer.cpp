#include "widgets/viewport/play_layer.h"

#include "widgets/theme/colours.h"

#include <QGuiApplication>
#include <QPainter>
#include <QVector4D>
#include <Qt3DCore/QEntity>
#include <Qt3DRender/QPaintedTextureImage>
#include <Qt3DRender/QTexture>

namespace throng::studio {
namespace {

constexpr QSize hudSize(520, 72);
constexpr double hudMargin = 10;

QFont hudFont(int pixels, QFont::Weight weight) {
    QFont font = QGuiApplication::font();
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    font.setPixelSize(pixels);
    font.setWeight(weight);
    return font;
}

} // namespace

// It keeps one size, because Qt 3D shows a resized texture a picture late.
class PlayLayer::HudImage : public Qt3DRender::QPaintedTextureImage {
public:
    void show(const Hud& hud, qreal pixelRatio) {
        if (hud != hud_ || size() != hudSize * pixelRatio) {
            hud_ = hud;
            setSize(hudSize * pixelRatio);
            update();
        }
    }

private:
    void paint(QPainter* painter) override {
        painter->setCompositionMode(QPainter::CompositionMode_Source);
        painter->fillRect(QRect({}, size()), Qt::transparent);
        painter->setCompositionMode(QPainter::CompositionMode_SourceOver);
        painter->setRenderHint(QPainter::Antialiasing);
        const qreal scale = static_cast<qreal>(width()) / hudSize.width();
        painter->scale(scale, scale);
        painter->setPen(Qt::NoPen);
        painter->setBrush(QColor::fromRgba((colours::canvas & RGB_MASK) | 0xd0000000U));
        painter->drawRoundedRect(QRect({}, hudSize), 8, 8);

        const auto write = [&](const QString& text, const QRectF& box, const QFont& font, QRgb colour) {
            painter->setFont(font);
            painter->setPen(QColor(colour));
            painter->drawText(box, Qt::AlignCenter, text);
        };
        double left = 0;
        for (const Hud::Figure& figure : hud_.figures) {
            const double column = hudSize.width() / static_cast<double>(hud_.figures.size());
            write(figure.name, {left, 5, column, 15}, hudFont(11, QFont::Normal), colours::mutedText);
            write(figure.value, {left, 19, column, 28}, hudFont(22, QFont::DemiBold), colours::text);
            left += column;
        }
        write(hud_.keys, QRectF(0, 50, hudSize.width(), 17), hudFont(11, QFont::Normal), colours::mutedText);
    }

    Hud hud_;
};

PlayLayer::PlayLayer(Qt3DCore::QEntity* root)
    : sky_(root, DrawStage::Sky, "sky.vert", "sky.frag"),
      hud_(root, DrawStage::Overlay, "hud.vert", "hud.frag"), hudImage_(new HudImage) {
    hide();
    Mesh square;
    addQuad(square, {{-1, -1, 0}}, {{1, -1, 0}}, {{1, 1, 0}}, {{-1, 1, 0}});
    sky_.setMesh(square);
    hud_.setMesh(square);

    auto* picture = new Qt3DRender::QTexture2D(root);
    picture->setFormat(Qt3DRender::QAbstractTexture::RGBA8_UNorm);
    picture->setMinificationFilter(Qt3DRender::QAbstractTexture::Linear);
    hudImage_->show({}, 1);
    picture->addTextureImage(hudImage_);
    hud_.setUniform("picture", QVariant::fromValue(picture));
}

void PlayLayer::show(const Hud& hud, const OrbitCamera& camera, qreal pixelRatio) {
    const QSizeF view = camera.size();
    const float halfPixel = camera.pixelAngle() / 2;
    sky_.setInstances({}, camera.isFirstPerson() ? 1 : 0);
    sky_.setUniform("ahead", camera.forward());
    sky_.setUniform("toRight", camera.right() * halfPixel * static_cast<float>(view.width()));
    sky_.setUniform("toTop", camera.up() * halfPixel * static_cast<float>(view.height()));

    // On whole pixels, so that the text stays sharp.
    const QSizeF size = QSizeF(hudSize) * std::min(1.0, view.width() / hudSize.width());
    const double left = std::floor((view.width() - size.width()) / 2);
    hudImage_->show(hud, pixelRatio);
    hud_.setInstances({}, hud == Hud() ? 0 : 1);
    hud_.setUniform("area", QVector4D(left / view.width(), hudMargin / view.height(),
                                      size.width() / view.width(), size.height() / view.height()));
}

void PlayLayer::hide() {
    sky_.setInstances({}, 0);
    hud_.setInstances({}, 0);
}

} // namespace throng::studio
