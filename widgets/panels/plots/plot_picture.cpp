#include "widgets/panels/plots/plot.h"
#include "widgets/panels/plots/plot_files.h"
#include "widgets/theme/colours.h"

#include <QBuffer>
#include <QSvgGenerator>

namespace throng::studio {
namespace {

constexpr QSize pictureSize(720, 420);
constexpr int margin = 10;
constexpr int lineHeight = 20;

// Qt's SVG writer knows no clipping, so this paints over what curves draw outside their axes.
class Mask : public QCPLayerable {
public:
    explicit Mask(QCustomPlot& plot) : QCPLayerable(&plot) {
        setLayer("axes");
        moveToLayer(layer(), true);
    }

private:
    void applyDefaultAntialiasingHint(QCPPainter* painter) const override { painter->setAntialiasing(false); }

    void draw(QCPPainter* painter) override {
        QRegion outside(mParentPlot->viewport());
        for (QCPLayoutElement* element : mParentPlot->plotLayout()->elements(false)) {
            if (element != nullptr) {
                outside -=
                    qobject_cast<QCPAxisRect*>(element) != nullptr ? element->rect() : element->outerRect();
            }
        }
        for (const QRect& part : outside) {
            painter->fillRect(part, QColor(colours::panel));
        }
    }
};

void drawSample(QCPPainter& painter, const QCPAbstractPlottable& series, const QRect& box) {
    const auto* graph = qobject_cast<const QCPGraph*>(&series);
    if (graph == nullptr || graph->channelFillGraph() != nullptr) {
        painter.fillRect(box, series.brush());
    }
    painter.setPen(series.pen());
    if (graph == nullptr || graph->lineStyle() != QCPGraph::lsNone) {
        painter.drawLine(QLineF(box.left(), box.center().y(), box.right(), box.center().y()));
    }
    if (graph != nullptr && !graph->scatterStyle().isNone()) {
        graph->scatterStyle().applyTo(&painter, series.pen());
        graph->scatterStyle().drawShape(&painter, box.center());
    }
}

// Returns the height that the title and the key take.
int drawHeading(QCPPainter& painter, const Plot& plot) {
    constexpr int width = pictureSize.width() - 2 * margin;
    constexpr QSize sample(22, 9);
    const auto write = [&](int left, int top, const QString& text) {
        const QString shown =
            painter.fontMetrics().elidedText(text.simplified(), Qt::ElideRight, width - left);
        painter.setPen(QColor(colours::text));
        painter.drawText(left, top + lineHeight - 6, shown);
    };
    QFont font = plot.xAxis->labelFont();
    font.setPixelSize(14);
    font.setBold(true);
    painter.setFont(font);
    write(margin, margin, plot.title());

    painter.setFont(plot.xAxis->labelFont());
    QPoint next(margin + width, margin);
    for (int index = 0; index < plot.legend->itemCount() && !plot.legend->visible(); ++index) {
        auto* item = qobject_cast<QCPPlottableLegendItem*>(plot.legend->item(index));
        const QCPAbstractPlottable* series = item != nullptr ? item->plottable() : nullptr;
        if (series == nullptr || !series->visible() || series->name().isEmpty() ||
            qobject_cast<const QCPColorMap*>(series) != nullptr) {
            continue;
        }
        const int needed = sample.width() + 5 + painter.fontMetrics().horizontalAdvance(series->name());
        if (next.x() + needed > width) {
            if (next.y() > pictureSize.height() / 3) {
                write(next.x(), next.y(), "…");
                break;
            }
            next = {margin, next.y() + lineHeight};
        }
        drawSample(painter, *series, {next + QPoint(0, 6), sample});
        write(next.x() + sample.width() + 5, next.y(), series->name());
        next.rx() += needed + 16;
    }
    return next.y() + lineHeight;
}

void draw(QCPPainter& painter, Plot& plot) {
    painter.setMode(QCPPainter::pmNonCosmetic);
    painter.fillRect(QRect({}, pictureSize), QColor(colours::panel));
    // The heading is drawn twice: to learn its height, and over whatever an unclipped curve left there.
    QImage nowhere(1, 1, QImage::Format_RGB32);
    QCPPainter trial(&nowhere);
    const int top = drawHeading(trial, plot);

    painter.save();
    painter.translate(margin, top);
    plot.layer("overlay")->setVisible(false);
    const QSize size = pictureSize - QSize(2 * margin, top + margin);
    plot.toPainter(&painter, size.width(), size.height());
    plot.layer("overlay")->setVisible(true);
    painter.restore();

    for (const QRect& part : QRegion(QRect({}, pictureSize)) - QRect({margin, top}, size)) {
        painter.fillRect(part, QColor(colours::panel));
    }
    drawHeading(painter, plot);
}

} // namespace

QByteArray plotPng(Plot& plot) {
    constexpr int scale = 2;
    QImage image(pictureSize * scale, QImage::Format_RGB32);
    QCPPainter painter(&image);
    painter.scale(scale, scale);
    draw(painter, plot);
    painter.end();
    plot.replot(); // lays it out for the panel again
    QBuffer bytes;
    image.save(&bytes, "PNG");
    return bytes.data();
}

QByteArray plotSvg(Plot& plot) {
    QBuffer bytes;
    QSvgGenerator drawing;
    drawing.setOutputDevice(&bytes);
    drawing.setSize(pictureSize);
    drawing.setViewBox(QRect({}, pictureSize));
    {
        const Mask mask(plot);
        QCPPainter painter(&drawing);
        painter.setMode(QCPPainter::pmVectorized);
        draw(painter, plot);
    }
    plot.replot();
    // A name may hold characters that XML cannot.
    static const QRegularExpression forbidden(R"([\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}])");
    return QString::fromUtf8(bytes.data()).remove(forbidden).toUtf8();
}

} // namespace throng::studio
