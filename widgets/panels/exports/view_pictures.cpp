#include "widgets/panels/exports/view_pictures.h"

#include "widgets/theme/colours.h"

#include <QPainter>

namespace throng::studio {
namespace {

QSize halfOf(QSize size) {
    constexpr int gap = 4;
    return {std::max((size.width() - gap) / 2, 1), size.height()};
}

void drawRun(QPainter& painter, int left, const QImage& picture, const QString& name) {
    painter.drawImage(left, 0, picture);
    QFont font = painter.font();
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    font.setPixelSize(std::max(12, picture.height() / 32));
    font.setBold(true);
    painter.setFont(font);
    const QSize text = painter.fontMetrics().size(0, name);
    const QRect box({left, 0}, text + QSize(text.height(), text.height() / 2));
    painter.fillRect(box, QColor(colours::panel));
    painter.setPen(QColor(colours::text));
    painter.drawText(box, Qt::AlignCenter, name);
}

} // namespace

ViewPictures::ViewPictures(const Graphics& graphics, QSize size, bool sideBySide)
    : size_(size), ofRun_(graphics, sideBySide ? halfOf(size) : size) {
    if (sideBySide) {
        ofOriginal_.emplace(graphics, halfOf(size));
    }
}

QImage ViewPictures::take(const Frame& frame, const Frame* original, View view) {
    if (!ofOriginal_) {
        return ofRun_.take(frame, view);
    }
    view.options = withSharedScales(view.options, frame, *original);
    const QImage right = ofRun_.take(frame, view);
    const QImage left = ofOriginal_->take(*original, {view.camera, view.options, {}});
    QImage both(size_, QImage::Format_RGB888);
    both.fill(colours::line);
    QPainter painter(&both);
    drawRun(painter, 0, left, QObject::tr("Original"));
    drawRun(painter, size_.width() - right.width(), right, QObject::tr("Branch"));
    painter.end();
    return both;
}

} // namespace throng::studio
