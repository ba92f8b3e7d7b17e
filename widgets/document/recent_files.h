#pragma once

#include <QSettings>
#include <QStringList>

namespace throng::studio {

// Absolute paths, newest first. They are kept in the user's settings, so all windows share them.
inline QStringList recentFiles() {
    return QSettings().value("recentFiles").toStringList();
}

inline void rememberRecentFile(const QString& path) {
    constexpr qsizetype kept = 10;
    QStringList paths = recentFiles();
    paths.removeAll(path);
    paths.prepend(path);
    QSettings().setValue("recentFiles", paths.mid(0, kept));
}

} // namespace throng::studio
