#include "widgets/panels/view/legend.h"

#include "widgets/theme/colours.h"
#include "widgets/theme/plain_text.h"

#include <QPainter>

#include <numeric>

namespace throng::studio {
namespace {

constexpr int gap = 6;
constexpr int dotSize = 8;
constexpr int dotRoom = dotSize + 4;
constexpr int rampWidth = 56;
constexpr int longestName = 90; // pixels
constexpr std::size_t mostNames = 4;

void drawMark(QPainter& painter, int x, int width, const QRect& row, const QBrush& brush) {
    painter.setPen(QColor(colours::line));
    painter.setBrush(brush);
    painter.drawRoundedRect(
        QRectF(x - 0.5, QRectF(row).center().y() - (dotSize + 1) / 2.0, width + 1, dotSize + 1), 4, 4);
}

void drawLabel(QPainter& painter, int x, const QRect& row, const QString& label) {
    painter.setPen(QColor(colours::mutedText));
    painter.drawText(QRect({x, row.top()}, row.bottomRight()), Qt::AlignVCenter | Qt::TextDontClip, label);
}

using Row = std::vector<qsizetype>; // of places in the list of names

// Two rows of about the same length, if there are two names. The first name begins the first row.
std::vector<Row> splitEvenly(Row all, const std::vector<int>& widths) {
    std::ranges::stable_sort(all, std::greater(), [&](qsizetype name) { return widths[name]; });
    std::vector<Row> rows(2);
    int lead = 0; // of the first row over the second
    for (const qsizetype name : all) {
        rows[lead > 0 ? 1 : 0].push_back(name);
        lead += (lead > 0 ? -1 : 1) * (dotRoom + widths[name] + gap);
    }
    std::ranges::for_each(rows, std::ranges::sort);
    std::ranges::sort(rows);
    return rows;
}

} // namespace

Legend::Legend() {
    setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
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
        width += fontMetrics().horizontalAdvance(label) + gap + (ramp_.empty() ? dotRoom + gap : 0);
    }
    return {width, 26};
}

QFont Legend::namesFont() const {
    QFont names = font();
    if (isCramped()) {
        names.setPixelSize(11);
    }
    return names;
}

// Names that do not fit side by side take two rows, and only then are the longest cut short.
std::vector<Legend::Entry> Legend::entries() const {
    const QFontMetrics metrics(namesFont());
    std::vector<int> widths;
    for (const QString& name : labels_) {
        widths.push_back(metrics.horizontalAdvance(name));
    }
    Row all(widths.size());
    std::iota(all.begin(), all.end(), 0);
    const std::vector<Row> rows =
        isCramped() && all.size() > 1 ? splitEvenly(all, widths) : std::vector<Row>{all};
    const int rowHeight = height() / static_cast<int>(rows.size());
    const int spacing = isCramped() ? gap : 2 * gap;

    std::vector<Entry> result(all.size());
    int y = 0;
    for (const Row& row : rows) {
        const auto widthOfRow = [&](int longest) {
            int sum = gap - spacing;
            for (const qsizetype name : row) {
                sum += dotRoom + std::min(widths[name], longest) + spacing;
            }
            return sum;
        };
        int longest = width();
        while (longest > 0 && widthOfRow(longest) > width()) {
            --longest;
        }
        int x = gap;
        for (const qsizetype name : row) {
            result[name] = {widths[name] > longest
                                ? metrics.elidedText(labels_[name], Qt::ElideRight, longest)
                                : labels_[name],
                            {x, y, dotRoom + std::min(widths[name], longest), rowHeight}};
            x += result[name].place.width() + spacing;
        }
        y += rowHeight;
    }
    return result;
}

QStringList Legend::shownNames() const {
    QStringList names;
    for (const Entry& entry : entries()) {
        names.append(entry.name);
    }
    return names;
}

void Legend::paintSpecies(QPainter& painter) const {
    painter.setFont(namesFont());
    std::size_t species = 0;
    for (const auto& [name, place] : entries()) {
        drawMark(painter, place.x(), dotSize, place, QColor(colours::ofSpecies(species++)));
        drawLabel(painter, place.x() + dotRoom, place, name);
    }
}

void Legend::paintScale(QPainter& painter) const {
    drawLabel(painter, gap, rect(), labels_.front());
    const int x = fontMetrics().horizontalAdvance(labels_.front()) + 2 * gap;
    const int length = std::clamp(rampWidth + width() - sizeHint().width(), dotSize, rampWidth);
    QLinearGradient gradient(x, 0, x + length, 0);
    for (std::size_t stop = 0; stop < ramp_.size(); ++stop) {
        gradient.setColorAt(static_cast<double>(stop) / static_cast<double>(ramp_.size() - 1), ramp_[stop]);
    }
    drawMark(painter, x, length, rect(), gradient);
    drawLabel(painter, x + length + gap, rect(), labels_.back());
}

void Legend::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setOpacity(isEnabled() ? 1 : 0.3);
    if (ramp_.empty()) {
        paintSpecies(painter);
    } else {
        paintScale(painter);
    }
}

} // namespace throng::studio
