#pragma once

#include <QStringList>

#include <vector>

namespace throng::studio::test {

// What the process holds.
struct Footprint {
    double heapMegabytes = 0; // in use, as malloc counts it; 0 under a sanitizer
    double objects = 0;       // QObjects of the windows
    double threads = 0;
    double files = 0;

    static Footprint now();
    QString text() const;
};

// Empty unless something has grown over these footprints, which are of like states and evenly spread. The
// first third is left out, in which caches fill. Of the other two the lowest figures are compared, since a
// leak raises them all, while a panel that happens to be open does not.
QStringList growthIn(const std::vector<Footprint>& footprints);

} // namespace throng::studio::test
