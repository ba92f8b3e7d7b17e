#include "exporting/exports.h"
#include "support/suite.h"

#include <QRegularExpression>

using namespace throng;
using namespace throng::test;

namespace {

// As the README says, with no CMake. The program is "out/NAME".
Outcome compile(const Folder& folder, const QString& name) {
    return folder.run("sh",
                      {"-c", QString("cd out && cc -std=c99 -Wall -Wextra -pedantic -Werror example/%1.c "
                                     "example/data_file.c -I include lib/*/libthrong.a -lstdc++ -lm -o %1")
                                 .arg(name)});
}

} // namespace

class ExportCTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { THRONG_SKIP_IF_SANITIZED(); }

    // The suite slow_export_toolchains runs every shipped scenario.
    void aCProgramReachesTheStudiosHashAfterAThousandTicks() {
        const Folder folder;
        THRONG_VERIFY_STATUS(folder.throng({"export", "scent-maze", "--target", "c", "-o", "out"}), 0);
        THRONG_VERIFY_STATUS(compile(folder, "check"), 0);
        const Outcome outcome = folder.run("out/check", {"out/data"});
        THRONG_VERIFY_STATUS(outcome, 0);
        THRONG_VERIFY_CONTAINS(outcome.out,
                               "hash after 1000 ticks: " + hashAfter(builtInScenario("scent-maze"), 1000));
    }

    void theExampleBuildsAndPlaysWhereverTheFolderIsMoved() {
        const Folder folder;
        THRONG_VERIFY_STATUS(exportTo(folder, hostileYard(), "c"), 0);
        std::filesystem::rename(folder.pathOf("out"), folder.pathOf("my game"));
        const Outcome outcome = folder.run(
            "sh", {"-ec", "cd 'my game'; cmake -S . -B build; cmake --build build; build/check; build/game"});
        THRONG_VERIFY_STATUS(outcome, 0);
        THRONG_VERIFY_CONTAINS(outcome.out,
                               QRegularExpression("10.0 s: \\d+ agents, [1-9]\\d* began a chase, "
                                                  "[1-9]\\d* reached the hero, [1-9]\\d* shot"));
    }

    void aProjectInCAloneFindsThePackageAndLinksEitherLibrary() {
        const Folder folder;
        THRONG_VERIFY_STATUS(exportTo(folder, yard(), "c"), 0);
        folder.write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.22)
            project(mine C)
            find_package(throng 0.1 REQUIRED PATHS out)
            foreach(kind throng shared)
                add_executable(with_${kind} out/example/check.c out/example/data_file.c)
                target_link_libraries(with_${kind} PRIVATE throng::${kind})
            endforeach())");
        THRONG_VERIFY_STATUS(folder.run("sh", {"-ec", "cmake -B build; cmake --build build"}), 0);
        for (const char* program : {"build/with_throng", "build/with_shared"}) {
            THRONG_VERIFY_CONTAINS(folder.run(program, {"out/data"}).out, hashAfter(yard(), 40));
        }
        THRONG_VERIFY_CONTAINS(folder.run("ldd", {"build/with_shared"}).out, "/out/lib/");
    }

    void theExportSaysWhatItHoldsAndNamesNoPathOfOurs() {
        const Folder folder;
        const Outcome outcome = exportTo(folder, yard(), "c");
        THRONG_VERIFY_CONTAINS(outcome.out, "with binaries for linux-");
        const QString readme = folder.read("out/README.md");
        THRONG_VERIFY_CONTAINS(readme, "| In `lib/linux-");
        THRONG_VERIFY_CONTAINS(readme,
                               "| Windows on x86-64 | Not included | Export with `--platform windows-x64`");
        const std::string checkout =
            std::filesystem::canonical(THRONG_GOLDEN_DIR "/../..").string() + "/core";
        for (const auto& [path, bytes] : readFiles(folder.pathOf("out"))) {
            QVERIFY2(path.starts_with("lib/") || bytes.find(checkout) == std::string::npos, path.c_str());
        }
        QCOMPARE(readFiles(folder.pathOf("out/licences")).size(), 4U); // ours, GLM's, Highway's and JSON's
    }

    void changingOneWeightFailsTheCheck() {
        const Folder folder;
        THRONG_VERIFY_STATUS(exportTo(folder, yard(), "c"), 0);
        THRONG_VERIFY_STATUS(compile(folder, "check"), 0);
        THRONG_VERIFY_STATUS(compile(folder, "game"), 0); // with no warning
        for (const char* file : {"out/data/scenario.json", "out/data/presets/zombie.json"}) {
            THRONG_VERIFY_STATUS(folder.run("out/check", {"out/data"}), 0);
            const QByteArray original = folder.read(file);
            changeOneWeight(folder, file);
            THRONG_VERIFY_STATUS(folder.run("out/check", {"out/data"}), 1);
            folder.write(file, original);
        }
    }
};

THRONG_TEST_SUITE(ExportCTest)
#include "export_c_test.moc"
