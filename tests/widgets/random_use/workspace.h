#pragma once

#include "model/scenario.h"

#include <QObject>
#include <QTemporaryDir>
#include <QUrl>

namespace throng::studio::test {

// Leaves a crowd that is quick to draw.
void thinOut(Scenario& scenario);

// A temporary folder with a file of each kind that the studio opens, sound or damaged. While it lives it is
// the working folder and the home, and what the studio asks the desktop to open goes nowhere.
class Workspace : public QObject {
    Q_OBJECT

public:
    Workspace();
    ~Workspace() override;

    QString pathOf(const QString& name) const { return folder_.filePath(name); }
    // With all that has been saved since.
    QStringList files(const QStringList& patterns) const;
    QStringList folders() const;
    void keep() { folder_.setAutoRemove(false); }

private slots:
    void ignore(const QUrl& /*address*/) {}

private:
    QTemporaryDir folder_;
    QString usualFolder_;
    QByteArray usualHome_;
};

} // namespace throng::studio::test
