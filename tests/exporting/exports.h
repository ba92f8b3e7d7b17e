#pragma once

#include "exporting/files.h"
#include "lab/built_in.h"
#include "model/scenario_json.h"
#include "support/checks.h"
#include "support/program.h"
#include "support/world_after.h"

#include <QRegularExpression>
#include <QStandardPaths>

#include <dlfcn.h>

// What the suites of exports share.
namespace throng::test {

inline Scenario yard() {
    Scenario scenario = field(20, 15);
    scenario.name = "Yard";
    scenario.species[0].behaviour.cohesion = 0.375F; // changeOneWeight() looks for it
    addObstacle(scenario, box(8, 4, 10, 11));
    addCrowd(scenario, 50);
    return scenario;
}

// By the least that a float can change.
inline void changeOneWeight(const Folder& folder, const QString& file) {
    folder.write(file, folder.read(file).replace(R"("cohesion": 0.375)", R"("cohesion": 0.37500003)"));
}

constexpr const char* hostileName =
    "../../a\"b'c</script><script>window.hacked=1</script>*/ ${x} `y` [z](w) @HASH@ \\ é\n# end";

inline Scenario hostileYard() {
    Scenario scenario = yard();
    scenario.name = scenario.species[0].name = scenario.arena.obstacles[0].name = hostileName;
    for (const char* name : {"../../../up", "/UP", "..", "日本", "NUL"}) {
        scenario.species.push_back({name, Behaviour()});
    }
    return scenario;
}

// Into the folder "out", with the real command line.
inline Outcome exportTo(const Folder& folder, const Scenario& scenario, const QString& target,
                        const QStringList& more = {"--ticks", "40"}) {
    folder.write("scene.json", QByteArray::fromStdString(toJson(scenario)));
    return folder.throng(QStringList{"export", "scene.json", "--target", target, "-o", "out"} + more);
}

inline QString hexOf(std::uint64_t hash) {
    return QString("%1").arg(hash, 16, 16, QChar('0'));
}

inline QString hashAfter(const Scenario& scenario, int ticks) {
    return hexOf(worldAfter(scenario, ticks).hash());
}

inline void addRowForEachShippedScenario() {
    QTest::addColumn<QString>("key");
    for (const std::string_view key : builtInScenarioKeys()) {
        const std::string name(key);
        QTest::newRow(name.c_str()) << QString::fromStdString(name);
    }
}

// Of a script beside the suites.
inline QString scriptPath(const QString& name) {
    return THRONG_GOLDEN_DIR "/../exporting/" + name;
}

inline bool isOnPath(const QString& program) {
    return !QStandardPaths::findExecutable(program).isEmpty();
}

// So that compiling the runtime again, after a small change, takes seconds.
inline void useCcache() {
    if (isOnPath("ccache")) {
        qputenv("CMAKE_CXX_COMPILER_LAUNCHER", "ccache");
    }
}

// Of the pattern's first group.
inline QStringList sortedMatchesOf(const QString& pattern, const QString& text) {
    QStringList found;
    for (const QRegularExpressionMatch& match : QRegularExpression(pattern).globalMatch(text)) {
        found << match.captured(1);
    }
    found.sort();
    return found;
}

inline QStringList callsInTheHeader() {
    return sortedMatchesOf(R"(\nTHRONG_API [^(]*\b(\w+)\()",
                           readFile(THRONG_GOLDEN_DIR "/../../core/capi/throng.h"));
}

} // namespace throng::test

#define THRONG_SKIP_WITHOUT(...)                                                                             \
    for (const QString& program : QStringList{__VA_ARGS__}) {                                                \
        if (!throng::test::isOnPath(program)) {                                                              \
            QSKIP(qPrintable(program + " is not installed"));                                                \
        }                                                                                                    \
    }

#define THRONG_SKIP_IF_SANITIZED()                                                                           \
    if (dlsym(RTLD_DEFAULT, "__asan_init") != nullptr) {                                                     \
        QSKIP("a sanitized libthrong works only in a sanitized program");                                    \
    }

#define THRONG_VERIFY_STATUS(outcome, expected)                                                              \
    do {                                                                                                     \
        const throng::test::Outcome& ended = outcome;                                                        \
        QVERIFY2(ended.status == (expected),                                                                 \
                 qPrintable(QString::number(ended.status) + ": " + (ended.out + ended.err).right(3000)));    \
    } while (false)
