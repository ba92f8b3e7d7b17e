#include "widgets/panels/legend.h"

#include "widgets/theme/colours.h"
#include "widgets/theme/plain_text.h"

#include <QPainter>

namespace throng::studio {
namespace {

constexpr int gap = 6;
constexpr int dotSize = 8;
constexpr int rampWidth = 56;
constexpr int longestName = 90; // pixels
constexpr std::size_t mostNames = 4;

} // namespace

Legend::Legend() {
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
}

void Legend::showScale(const ColourScale& scale) {
    const QString top = QString::number(scale.top, 'g', scale.top < 10 ? 2 : 4);
    present(scale.ramp, {"0", top + (scale.openEnded ? "+ " : " ") + scale.unit});
}

void Legend::showSpecies(const std::vector<Species>& species) {
    QStringList names;
    for (std::size_t index = 0; index < std::min(species.size(), mostNames); ++index) {
        const QString name = toQString(species[index].name).simplified();
        names.append(fontMetrics().elidedText(name, Qt::ElideRight, longestName));
    }
    if (species.size() > mostNames) {
        names.back() += tr("  +%1 more").arg(species.size() - mostNames);
    }
    present({}, names);
}

void Legend::present(std::span<const QRgb> ramp, const QStringList& labels) {
    if (ramp.data() != ramp_.data() || labels != labels_) {
        ramp_ = ramp;
        labels_ = labels;
        setAccessibleName(labels.join(", "));
        updateGeometry();
        update();
    }
}

QSize Legend::sizeHint() const {
    int width = gap + (ramp_.empty() ? 0 : rampWidth + gap);
    for (const QString& label : labels_) {
        width += fontMetrics().horizontalAdvance(label) + gap + (ramp_.empty() ? dotSize + 2 * gap : 0);
    }
    return {width, 20};
}

void Legend::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setOpacity(isEnabled() ? 1 : 0.3);
    int x = gap;
    const auto drawMark = [&](int width, const QBrush& brush) {
        painter.setPen(QColor(colours::line));
        painter.setBrush(brush);
        painter.drawRoundedRect(QRectF(x - 0.5, (height() - dotSize - 1) / 2.0, width + 1, dotSize + 1), 4,
                                4);
        x += width + gap;
    };
    const auto drawLabel = [&](const QString& label) {
        painter.setPen(QColor(colours::mutedText));
        painter.drawText(QRect(x, 0, width() - x, height()), Qt::AlignVCenter, label);
        x += fontMetrics().horizontalAdvance(label) + gap;
    };

    if (ramp_.empty()) {
        for (qsizetype index = 0; index < labels_.size(); ++index) {
            if (x + dotSize + gap + fontMetrics().horizontalAdvance(labels_[index]) > width()) {
                drawLabel("…");
                break;
            }
            drawMark(dotSize, QColor(colours::ofSpecies(index)));
            drawLabel(labels_[index]);
            x += gap;
        }
        return;
    }
    drawLabel(labels_.front());
    QLinearGradient gradient(x, 0, x + rampWidth, 0);
    for (std::size_t stop = 0; stop < ramp_.size(); ++stop) {
        gradient.setColorAt(static_cast<double>(stop) / static_cast<double>(ramp_.size() - 1), ramp_[stop]);
    }
    drawMark(rampWidth, gradient);
    drawLabel(labels_.back());
}

} // namespace throng::studio
