#include "widgets/viewport/overlay_layer.h"

#include "widgets/theme/colours.h"

#include <QGuiApplication>
#include <QPainter>
#include <QVector2D>
#include <Qt3DCore/QEntity>
#include <Qt3DRender/QPaintedTextureImage>
#include <Qt3DRender/QTexture>

#include <glm/vec4.hpp>

#include <cmath>

namespace throng::studio {
namespace {

struct Instance {
    glm::vec4 ends;
    glm::vec3 style; // shape, radius, travelled
    glm::vec4 colour;
};

constexpr QSize captionRoom(400, 96);
constexpr QMargins captionPadding(7, 4, 7, 4);

Instance instanceOf(const Overlay::Mark& mark) {
    return {{mark.from.x(), mark.from.y(), mark.to.x(), mark.to.y()},
            {static_cast<int>(mark.shape), mark.radius, mark.travelled},
            glm::vec4(qRed(mark.colour), qGreen(mark.colour), qBlue(mark.colour), qAlpha(mark.colour)) /
                255.0F};
}

// On whole pixels, so that the text stays sharp.
QRectF placeOf(const Overlay::Caption& caption, QSizeF size, QSizeF view) {
    const auto start = [](double beside, double awayFrom, double length, double room) {
        constexpr double gap = 16;
        const double wanted = beside >= awayFrom ? beside + gap : beside - gap - length;
        return std::floor(std::max(std::min(wanted, room - length - 2), 2.0));
    };
    return {QPointF(start(caption.beside.x(), caption.awayFrom.x(), size.width(), view.width()),
                    start(caption.beside.y(), caption.awayFrom.y(), size.height(), view.height())),
            size};
}

} // namespace

// It keeps one size, because Qt 3D shows a resized texture a picture late.
class OverlayLayer::CaptionImage : public Qt3DRender::QPaintedTextureImage {
public:
    // Returns the size of the part that the caption fills.
    QSizeF show(const Overlay::Caption& caption, qreal pixelRatio) {
        if (caption.text != text_ || caption.warning != warning_ || size() != captionRoom * pixelRatio) {
            text_ = caption.text;
            warning_ = caption.warning;
            setSize(captionRoom * pixelRatio);
            update();
        }
        return boxOf(text_, 0).united(warningBox()).marginsAdded(captionPadding).size();
    }

private:
    static QRect boxOf(const QString& text, int below) {
        const QRect room = QRect({0, below}, captionRoom).marginsRemoved(captionPadding);
        return text.isEmpty()
                   ? QRect()
                   : QFontMetrics(QGuiApplication::font()).boundingRect(room, Qt::TextWordWrap, text);
    }

    QRect warningBox() const { return boxOf(warning_, boxOf(text_, 0).height()); }

    void paint(QPainter* painter) override {
        painter->setCompositionMode(QPainter::CompositionMode_Source);
        painter->fillRect(QRect({}, size()), QColor(colours::canvas));
        painter->setCompositionMode(QPainter::CompositionMode_SourceOver);
        const qreal scale = static_cast<qreal>(width()) / captionRoom.width();
        painter->scale(scale, scale);
        QFont font = QGuiApplication::font();
        font.setStyleStrategy(QFont::NoSubpixelAntialias);
        painter->setFont(font);
        const auto write = [&](const QString& text, QRect box, QRgb colour) {
            box.setRight(captionRoom.width() - captionPadding.right() - 1);
            painter->setPen(QColor(colour));
            painter->drawText(box, Qt::TextWordWrap, text);
        };
        write(text_, boxOf(text_, 0), colours::text);
        write(warning_, warningBox(), Overlay::warningColour);
    }

    QString text_;
    QString warning_;
};

OverlayLayer::OverlayLayer(Qt3DCore::QEntity* root)
    : marks_(root, DrawStage::Overlay, "overlay.vert", "overlay.frag"), captionImage_(new CaptionImage) {
    marks_.addInstanceAttribute("markEnds", 4, offsetof(Instance, ends), sizeof(Instance));
    marks_.addInstanceAttribute("markStyle", 3, offsetof(Instance, style), sizeof(Instance));
    marks_.addInstanceAttribute("markColour", 4, offsetof(Instance, colour), sizeof(Instance));
    marks_.setInstances({}, 0);
    Mesh square;
    addQuad(square, {{-1, -1, 0}}, {{1, -1, 0}}, {{1, 1, 0}}, {{-1, 1, 0}});
    marks_.setMesh(square);

    auto* caption = new Qt3DRender::QTexture2D(root);
    caption->setFormat(Qt3DRender::QAbstractTexture::RGBA8_UNorm);
    captionImage_->show({}, 1);
    caption->addTextureImage(captionImage_);
    marks_.setUniform("caption", QVariant::fromValue(caption));
    marks_.setUniform("captionRoom", QVector2D(captionRoom.width(), captionRoom.height()));
}

void OverlayLayer::show(const Overlay& overlay, QSizeF view, qreal pixelRatio) {
    std::vector<Instance> instances;
    instances.reserve(overlay.marks.size() + 1);
    for (const Overlay::Mark& mark : overlay.marks) {
        instances.push_back(instanceOf(mark));
    }
    if (!overlay.caption.text.isEmpty() || !overlay.caption.warning.isEmpty()) {
        constexpr int corner = 4;
        const QSizeF size = captionImage_->show(overlay.caption, pixelRatio).boundedTo(captionRoom);
        const QRectF box = placeOf(overlay.caption, size, view).adjusted(corner, corner, -corner, -corner);
        instances.push_back(
            instanceOf({Overlay::Shape::Caption, box.topLeft(), box.bottomRight(), corner, 0xe8ffffff}));
    }
    marks_.setUniform("viewSize", QVector2D(QPointF(view.width(), view.height())));
    marks_.setInstances(QByteArray(reinterpret_cast<const char*>(instances.data()),
                                   static_cast<qsizetype>(instances.size() * sizeof(Instance))),
                        static_cast<int>(instances.size()));
}

} // namespace throng::studio
