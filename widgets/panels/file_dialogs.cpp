#include "widgets/panels/file_dialogs.h"

#include "model/input_error.h"
#include "widgets/document/recent_files.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QFileDialog>
#include <QRegularExpression>
#include <QSettings>

namespace throng::studio {

int ask(QWidget* window, const QString& text, QMessageBox::StandardButtons buttons) {
    QMessageBox box(window);
    box.setWindowTitle(QObject::tr("Throng Studio"));
    box.setIconPixmap(icon("warning").pixmap(36));
    box.setTextFormat(Qt::PlainText);
    box.setText(text);
    box.setTextInteractionFlags(Qt::TextSelectableByMouse);
    box.setStandardButtons(buttons);
    box.setDefaultButton(buttons.testFlag(QMessageBox::Save) ? QMessageBox::Save : QMessageBox::Ok);
    return box.exec();
}

bool attempt(QWidget* window, const QString& failure, const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const InputError& error) {
        ask(window, failure + "\n\n" + toQString(error.what()));
        return false;
    }
}

QString fileStemFor(const QString& name) {
    const QRegularExpression unsafe("\\W+", QRegularExpression::UseUnicodePropertiesOption);
    const QString stem = name.toLower().split(unsafe, Qt::SkipEmptyParts).join('-').left(60);
    return stem.isEmpty() ? "untitled" : stem;
}

QString fileNameFor(const QString& name, const QString& suffix) {
    return fileStemFor(name) + "." + suffix;
}

QString askFileToSave(QWidget* window, const QString& title, const QString& folder,
                      const QString& suggestedName, const FileKind& kind) {
    QFileDialog dialog(window, title, folder,
                       QObject::tr("%1 (*.%2);;All files (*)").arg(kind.description, kind.suffix));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    // The dialog adds the suffix itself, so that it also asks before that file is overwritten.
    dialog.setDefaultSuffix(kind.suffix);
    dialog.selectFile(suggestedName);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

QString askFileToExport(QWidget* window, const QString& title, const QString& subject, const FileKind& kind) {
    QSettings settings;
    QString folder = settings.value("exports/folder").toString();
    if (folder.isEmpty() || !QFileInfo(folder).isDir()) {
        folder = recentFiles().isEmpty() ? QDir::currentPath() : QFileInfo(recentFiles()[0]).absolutePath();
    }
    QString path = askFileToSave(window, title, folder, fileNameFor(subject, kind.suffix), kind);
    if (!path.isEmpty()) {
        settings.setValue("exports/folder", QFileInfo(path).absolutePath());
    }
    return path;
}

} // namespace throng::studio
