#include "exporting/cached_build.h"
#include "exporting/exports.h"
#include "exporting/progress.h"
#include "support/suite.h"

#include <QDir>

using namespace throng;
using namespace throng::test;

namespace {

// A folder that is the user's cache while it lasts, and a recipe that runs a script.
struct Kitchen : Folder {
    Kitchen() {
        qputenv("XDG_CACHE_HOME", pathOf("cache").c_str());
        write("source", "flour");
    }
    ~Kitchen() { qputenv("XDG_CACHE_HOME", usualCache); }

    // The script has this folder as $1, and the build's as $2.
    Recipe recipe(const std::string& script) const {
        return {.key = "cake",
                .purpose = "Baking",
                .tools = {{"sh", "A shell", "dash"}},
                .sources = {pathOf("source")},
                .commands = {{"sh", "-c", script, "sh", pathOf("."), "BUILD"}},
                .outputs = {"cake"}};
    }

    QStringList cached() const {
        return QDir(pathOf("cache/throng").c_str())
            .entryList(QDir::Dirs | QDir::Hidden | QDir::NoDotAndDotDot);
    }

    QByteArray usualCache = qgetenv("XDG_CACHE_HOME");
};

} // namespace

class ExportToolsTest : public QObject {
    Q_OBJECT

private slots:
    void aBuildIsRepeatedOnlyForOtherSourcesOrCommandsOrADamagedCache() {
        const Kitchen kitchen;
        const std::string script = R"(mkdir "$2" && cp "$1/source" "$2/cake" && printf x >> "$1/runs")";
        const auto bake = [&](const std::string& how) { return outputsOf(kitchen.recipe(how), {}); };
        QCOMPARE(bake(script), (Files{{"cake", "flour"}}));
        QCOMPARE(bake(script), (Files{{"cake", "flour"}}));
        QCOMPARE(kitchen.read("runs"), "x");

        kitchen.write("cache/throng/" + kitchen.cached().at(0) + "/cake", "mould");
        QCOMPARE(bake(script), (Files{{"cake", "flour"}}));
        kitchen.write("source", "sugar");
        QCOMPARE(bake(script), (Files{{"cake", "sugar"}}));
        bake(script + " ");
        bake(script);
        QCOMPARE(kitchen.read("runs"), "xxxx");
    }

    void aFailedBuildShowsItsOutputAndIsNotKept() {
        const Kitchen kitchen;
        const QString error =
            errorOf([&] { outputsOf(kitchen.recipe("seq 5000; echo burnt >&2; exit 3"), {}); });
        QVERIFY(error.startsWith("Baking: sh failed"));
        QVERIFY(error.endsWith("5000\nburnt\n"));
        THRONG_VERIFY_BELOW(error.size(), 4000);
        QCOMPARE(kitchen.cached(), QStringList());
    }

    void cancellingEndsTheBuildAndItsChildren() {
        const Kitchen kitchen;
        const Recipe recipe =
            kitchen.recipe(R"(sleep 900 & echo $! > "$1/child"; echo "[ 45%] mixing"; wait)");
        QVERIFY_THROWS_EXCEPTION(ExportCancelled, outputsOf(recipe, [](const ExportProgress& progress) {
                                     return progress.fraction != 0.45;
                                 }));
        QCOMPARE(kitchen.cached(), QStringList());
        const QString child = kitchen.read("child").trimmed();
        QVERIFY(child.toInt() > 0);
        QTRY_VERIFY_WITH_TIMEOUT(readFile("/proc/" + child + "/cmdline").isEmpty(), 60'000);
    }

    void aMissingToolchainIsNamedWithItsPackage() {
        const Kitchen kitchen;
        const std::pair<QStringList, const char*> cases[] = {
            {{"web"}, "needs Emscripten (emcmake is not on PATH)"},
            {{"web"}, "apt-get install emscripten cmake ninja-build"},
            {{"c", "--platform", "windows-x64"}, "apt-get install g++-mingw-w64-x86-64-posix"}};
        const QStringList bare{"PATH=/nowhere", THRONG_PROGRAM, "export", "scent-maze", "-o",
                               "out",           "--target"};
        for (const auto& [arguments, complaint] : cases) {
            const Outcome outcome = kitchen.run("env", bare + arguments);
            QCOMPARE(outcome.status, 2);
            THRONG_VERIFY_CONTAINS(outcome.err, complaint);
            QVERIFY(!kitchen.files().contains("out"));
        }
        THRONG_VERIFY_STATUS(kitchen.run("env", bare + QStringList{"c", "--ticks", "0"}), 0);
    }

    void aProgramThatIsMovedAloneSaysWhatItLacks() {
        const Folder folder;
        std::filesystem::create_directory(folder.pathOf("bin"));
        std::filesystem::copy_file(THRONG_PROGRAM, folder.pathOf("bin/throng"));
        const Outcome outcome = folder.run(folder.pathOf("bin/throng").c_str(),
                                           {"export", "reef", "--target", "json", "-o", "out"});
        QCOMPARE(outcome.status, 2);
        THRONG_VERIFY_CONTAINS(outcome.err, "share/throng/targets/json/layout.json is missing");
    }
};

THRONG_TEST_SUITE(ExportToolsTest)
#include "export_tools_test.moc"
