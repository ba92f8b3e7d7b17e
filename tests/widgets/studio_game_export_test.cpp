#include "dialogs.h"
#include "studio.h"
#include "support/checks.h"
#include "support/program.h"
#include "support/suite.h"

#include <QAbstractButton>
#include <QDir>
#include <QLineEdit>
#include <QSlider>

using namespace throng;
using namespace throng::test;
using namespace throng::studio::test;

namespace {

// Gives what the dialog then says.
QString exportFrom(Studio& studio, const QString& target, const QString& folder) {
    QString outcome;
    const Dialogs dialogs({[&](QDialog& dialog) {
        dialog.findChild<QAbstractButton*>(target)->click();
        dialog.findChild<QLineEdit*>("folder")->setText(folder);
        QTest::keyClick(&dialog, Qt::Key_Return);
        outcome = dialog.findChild<QLabel*>("outcome")->text();
        dialog.reject();
    }});
    studio.find<QAction>("exportForGame").trigger();
    return outcome;
}

} // namespace

class StudioGameExportTest : public QObject {
    Q_OBJECT

private slots:
    void theExportHasTheTunedMotion() {
        Studio studio;
        dragSlider(studio.control<QSlider>("cohesion"), {0.2, 0.6});
        const QString hash = QString("%1").arg(studio.step(1000).hash.value(), 16, 16, QChar('0'));
        const Folder folder;
        THRONG_VERIFY_CONTAINS(exportFrom(studio, "c", QString::fromStdString(folder.pathOf("game"))), hash);
        QCOMPARE(folder.throng({"check", "game"}).status, 0);
    }

    void aUsersFileIsLeftAloneAndNamed() {
        Studio studio;
        const Folder folder;
        folder.write("README.md", "mine");
        THRONG_VERIFY_CONTAINS(exportFrom(studio, "json", QString::fromStdString(folder.pathOf("."))),
                               "not its own: README.md");
        QCOMPARE(folder.files(), QStringList{"README.md"});
        QCOMPARE(folder.read("README.md"), QByteArray("mine"));
    }
};

THRONG_TEST_SUITE(StudioGameExportTest)
#include "studio_game_export_test.moc"
