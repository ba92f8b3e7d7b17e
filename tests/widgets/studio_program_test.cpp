#include "studio.h"
#include "support/suite.h"

#include "lab/scenario_files.h"

#include <QProcess>
#include <QTemporaryDir>

namespace throng::studio::test {

// The program itself, in a process of its own.
class StudioProgramTest : public QObject {
    Q_OBJECT

    struct Outcome {
        int exitCode = -1; // -1 after a crash
        QString output;
        QString errors;
    };

    static Outcome outcomeOf(QProcess& process) {
        const bool ended = eventually([&] { return process.state() == QProcess::NotRunning; });
        const bool clean = ended && process.exitStatus() == QProcess::NormalExit;
        return {clean ? process.exitCode() : -1, process.readAllStandardOutput(),
                process.readAllStandardError()};
    }

    static Outcome runWithoutDisplay(const QStringList& arguments) {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.remove("DISPLAY");
        QProcess process;
        process.setProcessEnvironment(environment);
        process.start(THRONG_STUDIO_PROGRAM, arguments);
        return outcomeOf(process);
    }

    static Outcome xdotool(const QStringList& arguments) {
        QProcess process;
        process.start("xdotool", arguments);
        return outcomeOf(process);
    }

private slots:
    void helpAndVersionNeedNoDisplay() {
        const Outcome help = runWithoutDisplay({"--help"});
        QCOMPARE(help.exitCode, 0);
        QVERIFY(help.output.contains("[FILE]"));

        const Outcome version = runWithoutDisplay({"--version"});
        QCOMPARE(version.exitCode, 0);
        QVERIFY(version.output.contains(QRegularExpression(R"(^throng-studio \d+\.\d+\.\d+\n$)")));
    }

    void aMissingDisplayGetsAMessageInsteadOfAnAbort() {
        const Outcome outcome = runWithoutDisplay({});
        QCOMPARE(outcome.exitCode, 2);
        QVERIFY(outcome.errors.contains("cannot open a display") && outcome.errors.contains("throng run"));
    }

    void anUnknownOptionIsNamed() {
        const Outcome outcome = runWithoutDisplay({"--fullscreen"});
        QCOMPARE(outcome.exitCode, 2);
        QVERIFY(outcome.errors.contains("fullscreen"));
    }

    void itOpensItsFileAndExitsCleanlyWhileRunning() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("town.json");
        saveScenario(path.toStdString(), smallTown());
        QProcess studio;
        studio.start(THRONG_STUDIO_PROGRAM, {path});

        const Outcome search = xdotool({"search", "--sync", "--onlyvisible", "--name", "^town.json"});
        QCOMPARE(search.exitCode, 0);
        QVERIFY(eventually([&] {
            xdotool({"windowfocus", search.output.trimmed(), "key", "ctrl+q"});
            return studio.waitForFinished(500) || studio.state() == QProcess::NotRunning;
        }));
        const Outcome outcome = outcomeOf(studio);
        QCOMPARE(outcome.exitCode, 0);
        QCOMPARE(outcome.errors, "");
    }
};

THRONG_TEST_SUITE(StudioProgramTest)

} // namespace throng::studio::test

#include "studio_program_test.moc"
