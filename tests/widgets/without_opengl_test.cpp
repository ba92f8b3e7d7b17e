#include "support/checks.h"
#include "support/program.h"
#include "support/suite.h"

#include <QDeadlineTimer>

namespace throng::studio::test {

// The suite studio_program has the start without any display.
class WithoutOpenGlTest : public QObject {
    Q_OBJECT

private slots:
    void theStudioSaysSoAndEndsInOrder_data() {
        QTest::addColumn<QStringList>("variables");
        QTest::newRow("none") << QStringList{"QT_XCB_GL_INTEGRATION=none"};
        QTest::newRow("version 2.1") << QStringList{"MESA_GL_VERSION_OVERRIDE=2.1"};
        QTest::newRow("version 3.2") << QStringList{"MESA_GL_VERSION_OVERRIDE=3.2"};
        QTest::newRow("no driver") << QStringList{"LIBGL_DRIVERS_PATH=/nowhere",
                                                  "__GLX_VENDOR_LIBRARY_NAME=none", "LIBGL_ALWAYS_SOFTWARE=1",
                                                  "GALLIUM_DRIVER=none"};
    }

    void theStudioSaysSoAndEndsInOrder() {
        QFETCH(const QStringList, variables);
        const throng::test::Folder folder;
        QProcess studio;
        studio.start("env", variables + QStringList{THRONG_STUDIO_PROGRAM});

        bool showedAMessage = false;
        for (const QDeadlineTimer limit(60'000); !studio.waitForFinished(200) && !limit.hasExpired();) {
            const QString box =
                folder.run("xdotool", {"search", "--onlyvisible", "--name", "^Throng Studio$"}).out.trimmed();
            if (!box.isEmpty()) {
                showedAMessage = true;
                folder.run("xdotool", {"windowfocus", box, "key", "Return"});
            }
        }
        THRONG_VERIFY_CONTAINS(QString::fromUtf8(studio.readAllStandardError()), "has no OpenGL 3.3");
        QCOMPARE(studio.state(), QProcess::NotRunning);
        QCOMPARE(studio.exitStatus(), QProcess::NormalExit);
        QCOMPARE(studio.exitCode(), 2);
        QVERIFY(showedAMessage);
    }
};

THRONG_TEST_SUITE(WithoutOpenGlTest)

} // namespace throng::studio::test

#include "without_opengl_test.moc"
