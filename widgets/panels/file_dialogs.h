#pragma once

#include <QMessageBox>

#include <functional>

// The questions and messages around writing a file.
namespace throng::studio {

struct FileKind {
    QString description; // "CSV tables"
    QString suffix;      // "csv"
};

// Shows the text as written, and returns the button that was pressed.
int ask(QWidget* window, const QString& text, QMessageBox::StandardButtons buttons = QMessageBox::Ok);

// Runs `work`, and shows its InputError under `failure`. True if it succeeded.
bool attempt(QWidget* window, const QString& failure, const std::function<void()>& work);

// "Old Town" and "csv" give "old-town.csv".
QString fileNameFor(const QString& name, const QString& suffix);
QString fileStemFor(const QString& name); // "old-town"

// These are empty if the user cancels. The second starts in the folder of the last export, and suggests a
// name after `subject`.
QString askFileToSave(QWidget* window, const QString& title, const QString& folder,
                      const QString& suggestedName, const FileKind& kind);
QString askFileToExport(QWidget* window, const QString& title, const QString& subject, const FileKind& kind);

} // namespace throng::studio
