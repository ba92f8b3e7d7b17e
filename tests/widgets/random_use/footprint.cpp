#include "footprint.h"

#include <QApplication>
#include <QDir>
#include <QPixmapCache>
#include <QWidget>

#include <malloc.h>

#include <algorithm>
#include <span>

namespace throng::studio::test {
namespace {

struct Measure {
    double Footprint::*figure;
    const char* unit;
    double allowedGrowth;
};

constexpr Measure measures[] = {{&Footprint::heapMegabytes, "MB of heap", 8},
                                {&Footprint::objects, "objects", 400},
                                {&Footprint::threads, "threads", 4},
                                {&Footprint::files, "open files", 4}};

double entriesIn(const QString& folder) {
    return QDir(folder).entryList(QDir::AllEntries | QDir::System | QDir::NoDotAndDotDot).size();
}

} // namespace

Footprint Footprint::now() {
    QPixmapCache::clear(); // it is bounded, but takes long to fill
    const struct mallinfo2 heap = mallinfo2();
    Footprint footprint{.heapMegabytes = static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6,
                        .threads = entriesIn("/proc/self/task"),
                        .files = entriesIn("/proc/self/fd")};
    for (const QWidget* window : QApplication::topLevelWidgets()) {
        footprint.objects += window->parent() == nullptr ? 1 + window->findChildren<QObject*>().size() : 0;
    }
    return footprint;
}

QString Footprint::text() const {
    QStringList parts;
    for (const Measure& measure : measures) {
        parts.append(QString("%1 %2").arg(this->*measure.figure, 0, 'g', 4).arg(measure.unit));
    }
    return parts.join(", ");
}

QStringList growthIn(const std::vector<Footprint>& footprints) {
    const std::size_t third = footprints.size() / 3;
    QStringList growth;
    for (const Measure& measure : third > 0 ? std::span(measures) : std::span<const Measure>()) {
        const auto lowestFrom = [&](std::size_t start) {
            return std::ranges::min(std::span(footprints).subspan(start, third), {}, measure.figure).*
                   measure.figure;
        };
        const double before = lowestFrom(footprints.size() - 2 * third);
        const double after = lowestFrom(footprints.size() - third);
        if (after > before + measure.allowedGrowth) {
            growth.append(QString("%1 %2 have grown to %3.").arg(before).arg(measure.unit).arg(after));
        }
    }
    return growth;
}

} // namespace throng::studio::test
