#include "capi/throng.h"
#include "exporting/exports.h"
#include "support/suite.h"

#include <QRegularExpression>

#include <cstddef>

using namespace throng::test;

// Bindings in other languages lay these out for themselves.
static_assert(sizeof(throng_vec3) == 12 && sizeof(throng_status) == 64 && sizeof(throng_agent) == 48);
static_assert(sizeof(throng_hit) == 20 && sizeof(throng_event) == 32 && sizeof(throng_player) == 52);
static_assert(sizeof(throng_species) == 12 && offsetof(throng_options, parallel_for) == 24);

namespace {

const QString core = THRONG_GOLDEN_DIR "/../../core";

QStringList symbolsOfTheLibrary(const QString& which) {
    const QString library = QString(THRONG_PROGRAM).section('/', 0, -3) + "/lib/libthrong.so";
    QStringList names =
        Folder().run("nm", {"--dynamic", "--format=just-symbols", which, library}).out.split('\n');
    names.removeAll("");
    names.sort();
    return names;
}

} // namespace

class CapiLibraryTest : public QObject {
    Q_OBJECT

private slots:
    void theLibraryExportsTheHeadersCallsAndNothingElse() {
        QVERIFY(callsInTheHeader().size() >= 40);
        QCOMPARE(symbolsOfTheLibrary("--defined-only"), callsInTheHeader());
    }

    void theLibraryUsesNoFileThreadClockEnvironmentOrTrigonometry() {
        const QStringList needed = symbolsOfTheLibrary("--undefined-only");
        QVERIFY(!needed.filter("memcpy").isEmpty());
        const QRegularExpression forbidden(
            "^(f?open|f?printf|pthread_|getenv|clock|time|rand|(a?(sin|cos|tan)2?|"
            "sincos|exp|log|pow|hypot|cbrt|fma)f?@)|fstream|cout|cerr|thread[A-Z0-9]");
        QCOMPARE(needed.filter(forbidden), QStringList());
    }

    void theHeaderIsStrictC99AndAnyCpp() {
        const Folder folder;
        folder.write("use.c", "#include <throng.h>\n#include <throng.h>\n"
                              "throng_options options = THRONG_DEFAULT_OPTIONS;\n");
        const QStringList strict{"-pedantic-errors", "-Wall",         "-Wextra",
                                 "-Wconversion",     "-Wundef",       "-Wshadow",
                                 "-Werror",          "-fsyntax-only", "-I" + core + "/capi"};
        for (const QStringList& language : {QStringList{"-std=c99", "-Wstrict-prototypes", "use.c"},
                                            QStringList{"-std=c++11", "-xc++", "use.c"}}) {
            THRONG_VERIFY_STATUS(folder.run("cc", strict + language), 0);
        }
    }

    void flagsThatChangeTheArithmeticAreNoticed() {
        const Folder folder;
        folder.write("probe.cpp", "#include \"capi/arithmetic.cpp\"\n#include <cstdio>\nint main() {\n"
                                  "const char* fault = throng::faultInArithmetic();\n"
                                  "std::puts(fault ? fault : \"sound\"); }\n");
        const auto verdictOn = [&](const QString& flags) {
            const Outcome outcome = folder.run(
                "sh", {"-ec", "c++ -O2 -I\"$1\" " + flags + " probe.cpp -o probe; ./probe", "sh", core});
            return outcome.out + outcome.err;
        };
        QCOMPARE(verdictOn("-ffp-contract=off"), "sound\n");
        THRONG_VERIFY_CONTAINS(verdictOn("-ffp-contract=off -ffast-math"), "other results with fast-math");
        // Where the processor cannot fuse, the flag does no harm.
        const bool canFuse = QString(readFile("/proc/cpuinfo")).contains(QRegularExpression(" (fma|asimd) "));
        THRONG_VERIFY_CONTAINS(verdictOn("-ffp-contract=fast"), canFuse ? "built to fuse" : "sound");
    }
};

THRONG_TEST_SUITE(CapiLibraryTest)
#include "capi_library_test.moc"
