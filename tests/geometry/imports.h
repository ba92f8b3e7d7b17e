#pragma once

#include "geometry/import/level.h"
#include "plain_geometry.h"

#include <QString>

namespace throng::test {

// The content decides the format, so the file needs no extension.
inline Import imported(const QByteArray& content, const ImportOptions& options = {}) {
    return importLevel(readLevel(content.toStdString(), "level", {}), options);
}

inline QString notesOf(const Import& result) {
    QString all;
    for (const std::string& note : result.notes) {
        all += QString::fromStdString(note) + '\n';
    }
    return all;
}

inline bool isWall(const Import& result, glm::dvec2 point) {
    return countCovering(result.scenario.arena.obstacles, point) > 0;
}

} // namespace throng::test
