#include "capi/throng.h"
#include "capi/trace.h"
#include "exporting/export.h"
#include "exporting/exports.h"
#include "support/aquarium.h"
#include "support/hunts.h"
#include "support/suite.h"
#include "support/uneven.h"

#include <QScopeGuard>
#include <QThread>

#include <deque>

using namespace throng;
using namespace throng::test;
namespace fs = std::filesystem;

namespace {

// An export's data, and what its check must end with.
struct Trial {
    QString folder;
    QString verdict;
};

// Runs them side by side, one on each core, with no limit on their time.
std::vector<Outcome> runAll(const Folder& folder, const std::vector<QStringList>& commands) {
    std::deque<QProcess> processes(commands.size());
    std::size_t started = 0;
    const auto running = [&] {
        return std::ranges::count_if(processes, [](QProcess& process) {
            return process.state() != QProcess::NotRunning && !process.waitForFinished(20);
        });
    };
    for (auto busy = running(); busy > 0 || started < commands.size(); busy = running()) {
        if (started < commands.size() && busy < QThread::idealThreadCount()) {
            processes[started].setWorkingDirectory(folder.pathOf(".").c_str());
            processes[started].start("env", commands[started]);
            ++started;
        }
    }
    std::vector<Outcome> outcomes;
    outcomes.reserve(processes.size());
    for (QProcess& process : processes) {
        outcomes.push_back({process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
                            process.readAllStandardOutput(), process.readAllStandardError()});
    }
    return outcomes;
}

// Exports into "out", and builds the project in conform/ against it.
void buildGame(const Folder& folder, const std::vector<std::string>& platforms, const QStringList& options) {
    const QString error = errorOf([&] { exportForGame(yard(), {"c", folder.pathOf("out"), platforms, 0}); });
    QVERIFY2(error == "no error", qPrintable(error));
    fs::copy(scriptPath("conform").toStdString(), folder.pathOf("."));
    const QString shared = QString("CCACHE_BASEDIR=") + folder.pathOf("").c_str(); // between runs
    for (const QStringList& command : {QStringList{"cmake", "-G", "Ninja", "-B", "build"} + options,
                                       QStringList{shared, "cmake", "--build", "build", "--parallel",
                                                   QString::number(QThread::idealThreadCount())}}) {
        const std::vector<Outcome> outcomes = runAll(folder, {command});
        THRONG_VERIFY_STATUS(outcomes.at(0), 0);
    }
}

} // namespace

// Each toolchain runs the trace of each shipped scenario: 1,000 ticks alone, and 200 with a game's commands.
class SlowExportToolchainsTest : public QObject {
    Q_OBJECT

    Folder exports_;
    std::vector<Trial> shipped_;
    std::vector<Trial> small_; // for each narrower instruction set, and the static library

    Trial trialOf(const Scenario& scenario, const QString& name, int ticks) {
        const std::string folder = exports_.pathOf(name);
        const std::uint64_t hash =
            exportForGame(scenario, {"c", folder, {}, static_cast<std::uint64_t>(ticks)})->hash;
        const Trace trace = traceFromJson(readBytes(folder + "/data/conformance.json"));
        QTest::qCompare(hexOf(trace.hashes.at(ticks)), hashAfter(scenario, ticks), "the trace's hash",
                        "the studio's", __FILE__, __LINE__);
        QTest::qCompare(trace.hashes.at(ticks), hash, "the trace's hash", "the export's", __FILE__, __LINE__);
        const auto [tick, last] = *trace.hashes.rbegin();
        return {(folder + "/data").c_str(), QString("up to %1 at tick %2").arg(hexOf(last)).arg(tick)};
    }

    void verifyEveryTrace(const Folder& folder, const QStringList& launcher, const QString& ending = {}) {
        std::vector<QStringList> commands;
        QStringList verdicts;
        const auto add = [&](const std::vector<Trial>& trials, const QString& program, int simd) {
            for (const Trial& trial : trials) {
                commands.push_back(launcher +
                                   QStringList{program + ending, trial.folder, QString::number(simd)});
                verdicts << trial.verdict;
            }
        };
        // The quick ones come first, and may show that the rest are not worth waiting for.
        const auto verify = [&] {
            const std::vector<Outcome> outcomes = runAll(folder, commands);
            for (std::size_t i = 0; i < outcomes.size(); ++i) {
                QVERIFY2(outcomes[i].status == 0 && outcomes[i].out.contains(verdicts[i]),
                         qPrintable(commands[i].join(' ') + ": " + outcomes[i].out + outcomes[i].err));
            }
            commands.clear();
            verdicts.clear();
        };
        for (const int simd : {THRONG_SIMD_NONE, THRONG_SIMD_128, THRONG_SIMD_256}) {
            add(small_, "build/with_throng", simd);
        }
        verify();
        if (!QTest::currentTestFailed()) {
            add(shipped_, "build/with_shared", THRONG_SIMD_BEST);
            verify();
        }
    }

public:
    // Without CTest too: QtTest would otherwise end a function after five minutes.
    SlowExportToolchainsTest() { qputenv("QTEST_FUNCTION_TIMEOUT", "7200000"); }

private slots:
    void initTestCase() {
        useCcache();
        for (const BuiltInScenario& shipped : builtInScenarios()) {
            shipped_.push_back(trialOf(shipped.scenario, shipped.key.c_str(), 1000));
        }
        Scenario particles = yard();
        particles.species = {{"bird", Behaviour(Model::Vicsek)}, {"fish", Behaviour(Model::Couzin)}};
        addCrowd(particles, 20, {}, 1);
        for (const Scenario& scenario :
             {withRandomHunt(yard(), 1), withRandomFish(randomUnevenScenario(1)), particles}) {
            small_.push_back(trialOf(scenario, QString::number(small_.size()), 20));
        }
    }

    void theExportedBinariesReachTheStudiosHash() {
        const Folder folder;
        buildGame(folder, {}, {});
        if (!QTest::currentTestFailed()) {
            verifyEveryTrace(folder, {});
        }
    }

    void aBuildFromSourceReachesTheStudiosHash_data() {
        QTest::addColumn<QString>("c");
        QTest::addColumn<QString>("cpp");
        QTest::addColumn<QString>("flags");
        // The rest are a game's own flags, which must not reach the runtime's arithmetic.
        const QString fast = "-O3 -march=native -ffast-math -ffp-contract=fast";
        QTest::newRow("gcc-O3") << "gcc"
                                << "g++" << fast;
        QTest::newRow("clang-O3") << "clang"
                                  << "clang++" << fast;
        QTest::newRow("gcc-O0") << "gcc"
                                << "g++"
                                << "-O0";
        QTest::newRow("clang-O0") << "clang"
                                  << "clang++"
                                  << "-O0";
    }

    void aBuildFromSourceReachesTheStudiosHash() {
        QFETCH(const QString, c);
        QFETCH(const QString, cpp);
        QFETCH(const QString, flags);
        THRONG_SKIP_WITHOUT(c, cpp);
        const Folder folder;
        buildGame(folder, {},
                  {"-DTHRONG_FROM_SOURCE=ON", "-DCMAKE_UNITY_BUILD=ON", "-DCMAKE_C_COMPILER=" + c,
                   "-DCMAKE_CXX_COMPILER=" + cpp, "-DCMAKE_C_FLAGS=" + flags, "-DCMAKE_CXX_FLAGS=" + flags});
        if (!QTest::currentTestFailed()) {
            QVERIFY(fs::exists(folder.pathOf("build/throng-runtime/lib/libthrong.so")));
            verifyEveryTrace(folder, {});
        }
    }

    void armReachesTheStudiosHashUnderQemu() {
        THRONG_SKIP_WITHOUT("aarch64-linux-gnu-g++", "qemu-aarch64");
        const Folder folder;
        buildGame(folder, {"linux-arm64"}, {"--toolchain", "out/runtime/toolchains/aarch64-linux.cmake"});
        if (!QTest::currentTestFailed()) {
            verifyEveryTrace(folder, {"qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"});
        }
    }

    void theWindowsDllReachesTheStudiosHashUnderWine() {
        THRONG_SKIP_WITHOUT("x86_64-w64-mingw32-g++-posix", "wine", "wineserver");
        const Folder folder;
        buildGame(folder, {"windows-x64"}, {"--toolchain", "out/runtime/toolchains/windows-mingw.cmake"});
        if (QTest::currentTestFailed()) {
            return;
        }
        fs::copy(folder.pathOf("out/lib/windows-x64/throng.dll"), folder.pathOf("build"));
        const QString tables = folder.run("x86_64-w64-mingw32-objdump", {"-p", "build/throng.dll"}).out;
        QCOMPARE(sortedMatchesOf(R"(\n\t\[ *\d+\] (\w+)(?=\n))", tables), callsInTheHeader());
        QCOMPARE(sortedMatchesOf(R"(DLL Name: (\S+))", tables), (QStringList{"KERNEL32.dll", "msvcrt.dll"}));

        const QStringList own{QString("WINEPREFIX=") + folder.pathOf("wine").c_str(), "WINEDEBUG=-all",
                              "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=", "DISPLAY="};
        const auto stop = qScopeGuard([&] { folder.run("env", own + QStringList{"wineserver", "-k"}); });
        THRONG_VERIFY_STATUS(folder.run("env", own + QStringList{"wine", "wineboot", "--init"}), 0);
        verifyEveryTrace(folder, own + QStringList{"wine"}, ".exe");
    }
};

THRONG_TEST_SUITE(SlowExportToolchainsTest)
#include "slow_export_toolchains_test.moc"
