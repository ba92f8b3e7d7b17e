#pragma once

#include <QStringList>

// Each sweep is written to a folder of the studio's own as it goes, so that it outlives a crash or a closed
// window. Only the latest are kept.
namespace throng::studio {

constexpr int sweepsKept = 10;

QStringList keptSweeps();                        // their folders, latest first
QString keptSweepCaption(const QString& folder); // "2025-03-14 09:30  old-town"
// Makes an empty one, and deletes the oldest that is then too many. Empty if none can be made.
QString newSweepFolder(const QString& scenarioName);

} // namespace throng::studio
