#include "studio.h"
#include "support/program.h"
#include "support/suite.h"

#include "lab/scenario_files.h"

#include <QDirIterator>
#include <QProcess>
#include <QScopeGuard>
#include <QTemporaryDir>

#include <csignal>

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

    // Waits for a window with such a title, and gives its id. The search is repeated, and not left to --sync,
    // because xdotool dies if a window closes during it, as Qt's hidden ones do while a program starts.
    static QString windowCalled(const QString& pattern) {
        QString id;
        const bool found = eventually([&] {
            if (id.isEmpty()) {
                id = xdotool({"search", "--onlyvisible", "--name", pattern}).output.section('\n', 0, 0);
            }
            return !id.isEmpty();
        });
        return found ? id : QString();
    }

    // Presses the keys again and again, since a window drops them until it has the focus.
    [[nodiscard]] static bool pressUntil(const QString& window, const QString& keys,
                                         const std::function<bool()>& done) {
        return eventually([&] {
            xdotool({"windowfocus", window, "key", keys});
            return QTest::qWaitFor(done, 500);
        });
    }

    static bool isOnScreen(const QString& pattern) {
        return xdotool({"search", "--onlyvisible", "--name", pattern}).exitCode == 0;
    }

    static Scenario scenarioIn(const QString& path) {
        Warnings warnings;
        return loadScenario(path.toStdString(), warnings);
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

        const QString window = windowCalled("^town.json");
        QVERIFY(!window.isEmpty());
        QVERIFY(eventually([&] {
            xdotool({"windowfocus", window, "key", "ctrl+q"});
            return studio.waitForFinished(500) || studio.state() == QProcess::NotRunning;
        }));
        const Outcome outcome = outcomeOf(studio);
        QCOMPARE(outcome.exitCode, 0);
        QCOMPARE(outcome.errors, "");
    }

    void itOpensARecordingAndLeavesItAsItWas() {
        const throng::test::Folder folder;
        QCOMPARE(folder.throng({"run", "ziggurat", "--ticks", "20", "--record", "run.throng"}).status, 0);
        const QByteArray bytes = folder.read("run.throng");
        QProcess studio;
        studio.start(THRONG_STUDIO_PROGRAM, {QString::fromStdString(folder.pathOf("run.throng"))});
        const QString window = windowCalled("^run.throng");
        QVERIFY(!window.isEmpty());
        QVERIFY(pressUntil(window, "ctrl+q", [&] { return studio.state() == QProcess::NotRunning; }));
        QCOMPARE(outcomeOf(studio).exitCode, 0);
        QCOMPARE(folder.read("run.throng"), bytes);
        QCOMPARE(folder.files(), QStringList("run.throng"));
    }

    void itOpensABuiltInScenarioByName() {
        QProcess studio;
        studio.start(THRONG_STUDIO_PROGRAM, {"ziggurat"});
        const QString window = windowCalled("^Ziggurat");
        QVERIFY(!window.isEmpty());
        QVERIFY(pressUntil(window, "ctrl+q", [&] { return studio.state() == QProcess::NotRunning; }));
        QCOMPARE(outcomeOf(studio).exitCode, 0);
    }

    void aStudioKilledInMidEditOffersTheWorkBack() {
        const QTemporaryDir home;
        const QString path = home.filePath("town.json");
        saveScenario(path.toStdString(), smallTown());
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("XDG_DATA_HOME", home.path());
        environment.insert("XDG_CONFIG_HOME", home.path());
        QProcess studio;
        studio.setProcessEnvironment(environment);
        const auto copies = [&] {
            QStringList files;
            for (QDirIterator entry(home.path(), {"*.autosave"}, QDir::Files, QDirIterator::Subdirectories);
                 entry.hasNext();) {
                files << entry.next();
            }
            return files;
        };

        // An edit and its undo show that keys arrive. Then one box is drawn, and a second is begun.
        studio.start(THRONG_STUDIO_PROGRAM, {path});
        const QString first = windowCalled("^town.json");
        QVERIFY(pressUntil(first, "ctrl+shift+r", [] { return isOnScreen("^[*]town.json"); }));
        QVERIFY(pressUntil(first, "ctrl+z", [] { return isOnScreen("^town.json"); }));
        const auto drawBox = [&](const QString& from, const QString& to) {
            const QString script =
                "key Escape key b mousemove %1 330 mousedown 1 mousemove %2 360 mousemove %2 380";
            return xdotool(script.arg(from, to).split(' ')).exitCode == 0;
        };
        const auto release = qScopeGuard([] { xdotool({"mouseup", "1"}); });
        QVERIFY(eventually([&] { return copies().empty(); }));
        QVERIFY(drawBox("520", "570"));
        xdotool({"mouseup", "1"});
        QVERIFY(eventually([&] { return copies().size() == 1; }));
        QVERIFY(drawBox("600", "650"));
        QCOMPARE(::kill(static_cast<pid_t>(studio.processId()), SIGKILL), 0);
        QCOMPARE(outcomeOf(studio).exitCode, -1);
        xdotool({"mouseup", "1"});
        QVERIFY(scenarioIn(path) == smallTown());

        studio.start(THRONG_STUDIO_PROGRAM, QStringList());
        QVERIFY(pressUntil(windowCalled("^Recover Unsaved Work"), "Return",
                           [] { return isOnScreen("^[*]town.json"); }));
        QVERIFY(scenarioIn(path) == smallTown());
        const QString second = windowCalled("^[*]town.json");
        QVERIFY(pressUntil(second, "ctrl+s", [] { return isOnScreen("^town.json"); }));

        Scenario restored = scenarioIn(path);
        QCOMPARE(restored.arena.obstacles.size(), 2U);
        QCOMPARE(restored.arena.obstacles.back().polygon.size(), 4U);
        restored.arena.obstacles.pop_back();
        QVERIFY(restored == smallTown());
        QVERIFY(pressUntil(second, "ctrl+q", [&] { return studio.state() == QProcess::NotRunning; }));
        QCOMPARE(outcomeOf(studio).exitCode, 0);
        QCOMPARE(copies(), QStringList());
    }
};

THRONG_TEST_SUITE(StudioProgramTest)

} // namespace throng::studio::test

#include "studio_program_test.moc"
