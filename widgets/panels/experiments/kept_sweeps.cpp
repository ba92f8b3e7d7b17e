#include "widgets/panels/experiments/kept_sweeps.h"

#include "widgets/panels/file_dialogs.h"

#include <QDateTime>
#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>

namespace throng::studio {
namespace {

QDir home() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/sweeps";
}

} // namespace

QStringList keptSweeps() {
    // Whatever else somebody has put there is neither listed nor deleted.
    const QRegularExpression ours(R"(^\d{4}-\d\d-\d\d \d\d\.\d\d\.\d\d\.\d{3} )");
    QStringList folders;
    for (const QString& name :
         home().entryList(QDir::Dirs | QDir::NoSymLinks, QDir::Name | QDir::Reversed).filter(ours)) {
        folders << home().filePath(name);
    }
    return folders;
}

QString keptSweepCaption(const QString& folder) {
    const QString name = QFileInfo(folder).fileName();
    return name.section('.', 0, 1).replace('.', ':') + "  " + name.section(' ', 2);
}

QString newSweepFolder(const QString& scenarioName) {
    for (const QString& old : keptSweeps().mid(sweepsKept - 1)) {
        QDir(old).removeRecursively();
    }
    const QString folder = home().filePath(QDateTime::currentDateTime().toString("yyyy-MM-dd HH.mm.ss.zzz ") +
                                           fileStemFor(scenarioName));
    return QDir().mkpath(folder) ? folder : QString();
}

} // namespace throng::studio
