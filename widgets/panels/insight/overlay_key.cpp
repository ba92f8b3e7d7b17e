#include "widgets/panels/insight/overlay_key.h"

#include "widgets/theme/colours.h"
#include "widgets/theme/plain_text.h"
#include "widgets/viewport/inks.h"

#include <QCoreApplication>
#include <QPainter>

namespace throng::studio {
namespace {

constexpr int margin = 12;
constexpr int padding = 2;
constexpr int rowHeight = 19;
constexpr int sampleWidth = 20;
constexpr int gap = 5;
constexpr int entryGap = 14;

QString phrase(const char* text) {
    return QCoreApplication::translate("OverlayKey", text);
}

} // namespace

OverlayKey::OverlayKey(const LiveSimulation& simulation) : simulation_(simulation) {
    setObjectName("overlayKey");
    QSizePolicy policy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
    hide();
    connect(&simulation, &LiveSimulation::frameArrived, this, &OverlayKey::refresh);
}

std::vector<OverlayKey::Entry> OverlayKey::entriesNow() const {
    std::vector<Entry> entries;
    const std::shared_ptr<const Insight>& insight = simulation_.frame()->insight;
    const Watch& watch = simulation_.watch();
    const auto addLines = [&](OverlayKind kind, std::initializer_list<std::pair<Ink, QString>> lines) {
        if (!watch.shows(kind)) {
            return;
        }
        for (const auto& [ink, label] : lines) {
            entries.push_back({.colour = lookOf(ink).colour, .dashed = lookOf(ink).dashed, .label = label});
        }
        if (const std::uint64_t oneIn = insight ? insight->oneIn[indexOf(kind)] : 1; oneIn > 1) {
            entries.back().shortfall = phrase("only 1 in %1").arg(groupedDigits(oneIn));
        }
    };
    addLines(OverlayKind::Senses, {{Ink::Sensed, phrase("senses")}});
    addLines(OverlayKind::Scent,
             {{Ink::ScentInSight, phrase("scent in sight")}, {Ink::ScentHidden, phrase("behind a wall")}});
    addLines(OverlayKind::Closest, {{Ink::Closest, phrase("closest fish")}});
    if (watch.shows(OverlayKind::Grid)) {
        entries.push_back(
            {.colour = occupiedCellColour, .cell = true, .filled = true, .label = phrase("occupied cell")});
        entries.push_back({.colour = emptyCellColour,
                           .cell = true,
                           .label = phrase("empty"),
                           .shortfall = insight && insight->gridIsCropped ? phrase("only mid-view") : ""});
    }
    addLines(OverlayKind::ScentArrows, {{Ink::ScentArrow, phrase("scent, fading")}});
    addLines(OverlayKind::Paths, {{Ink::Path, phrase("leader's path")}});
    addLines(OverlayKind::Trails, {{Ink::Trail, phrase("trail")}});
    return entries;
}

void OverlayKey::refresh() {
    std::vector<Entry> entries = entriesNow();
    if (entries == entries_) {
        return;
    }
    entries_ = std::move(entries);
    QStringList words;
    for (const Entry& entry : entries_) {
        words.append((entry.label + " " + entry.shortfall).trimmed());
    }
    setAccessibleName(words.join(", "));
    setVisible(!entries_.empty());
    updateGeometry();
    update();
}

std::vector<QRect> OverlayKey::placesWithin(int width) const {
    std::vector<QRect> places;
    QPoint next(margin, padding);
    for (const Entry& entry : entries_) {
        const int length = sampleWidth + gap + fontMetrics().horizontalAdvance(entry.label) +
                           (entry.shortfall.isEmpty() ? 0 : gap) +
                           fontMetrics().horizontalAdvance(entry.shortfall);
        if (next.x() > margin && next.x() + length > width - margin) {
            next = {margin, next.y() + rowHeight};
        }
        places.emplace_back(next, QSize(length, rowHeight));
        next.rx() += length + entryGap;
    }
    return places;
}

int OverlayKey::heightForWidth(int width) const {
    return entries_.empty() ? 0 : placesWithin(width).back().bottom() + 1 + padding;
}

QSize OverlayKey::sizeHint() const {
    return {0, rowHeight + 2 * padding};
}

void OverlayKey::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const std::vector<QRect> places = placesWithin(width());
    for (std::size_t index = 0; index < entries_.size(); ++index) {
        const Entry& entry = entries_[index];
        const QRect place = places[index];
        const QColor colour(entry.colour);
        const int middle = place.center().y() + 1;
        if (entry.cell) {
            painter.setPen(colour);
            painter.setBrush(entry.filled ? QBrush(colour) : QBrush());
            painter.drawRect(place.left() + sampleWidth - 11, middle - 5, 10, 10);
        } else {
            painter.setPen(QPen(colour, 2, entry.dashed ? Qt::DotLine : Qt::SolidLine));
            painter.drawLine(place.left() + 1, middle, place.left() + sampleWidth - 1, middle);
        }
        const QRect words = place.adjusted(sampleWidth + gap, 0, 1, 0);
        painter.setPen(QColor(colours::mutedText));
        painter.drawText(words, Qt::AlignVCenter, entry.label);
        painter.setPen(QColor(colours::attention));
        painter.drawText(words, Qt::AlignVCenter | Qt::AlignRight, entry.shortfall);
    }
}

} // namespace throng::studio
