#include "exporting/export_folder.h"
#include "exporting/exports.h"
#include "exporting/manifest.h"
#include "support/suite.h"

#include <sys/resource.h>

#include <csignal>

using namespace throng;
using namespace throng::test;
namespace fs = std::filesystem;

namespace {

// With folders and links, and without following those.
Files contentsOf(const Folder& folder) {
    Files contents;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder.pathOf("."))) {
        contents[entry.path()] = entry.is_symlink()     ? "link to " + fs::read_symlink(entry).string()
                                 : entry.is_directory() ? "folder"
                                                        : readBytes(entry);
    }
    return contents;
}

ExportResult writeOut(const Folder& folder, const Files& files) {
    return writeFolder(folder.pathOf("out"), files, {}, {});
}

} // namespace

class ExportFolderTest : public QObject {
    Q_OBJECT

private slots:
    void aLaterExportReplacesItsOwnFilesAndNoOthers() {
        const Folder folder;
        writeOut(folder, {{"a", "1"}, {"same", "1"}, {"old/gone", "1"}, {"shared/gone", "1"}, {"lost", "1"}});
        folder.write("out/shared/mine", "mine");
        fs::remove(folder.pathOf("out/lost"));
        const auto longAgo = fs::last_write_time(folder.pathOf("out/same")) - std::chrono::hours(1);
        fs::last_write_time(folder.pathOf("out/same"), longAgo);

        const ExportResult result =
            writeOut(folder, {{"a", "2"}, {"same", "1"}, {"new/b", "2"}, {"lost", "2"}});
        QVERIFY(result.warnings.empty());
        QCOMPARE(result.files, (std::vector<std::string>{"a", "lost", "new/b", "same", manifestName}));
        Files found = readFiles(folder.pathOf("out"));
        QCOMPARE(result.bytes, 4 + found.at(manifestName).size());
        found.erase(manifestName);
        QCOMPARE(found,
                 (Files{{"a", "2"}, {"lost", "2"}, {"new/b", "2"}, {"same", "1"}, {"shared/mine", "mine"}}));
        QVERIFY(!fs::exists(folder.pathOf("out/old")));
        QVERIFY(fs::last_write_time(folder.pathOf("out/same")) == longAgo);
    }

    void whatIsNotItsOwnStopsAnExportAndNothingChanges() {
        using Meddling = std::function<void(const Folder&)>;
        const auto link = [](const char* target, const char* path) -> Meddling {
            return [=](const Folder& folder) {
                fs::remove_all(folder.pathOf(path));
                fs::create_symlink(folder.pathOf(target), folder.pathOf(path));
            };
        };
        const auto put = [](const char* path, const char* text) -> Meddling {
            return [=](const Folder& folder) { folder.write(path, text); };
        };
        const std::pair<const char*, Meddling> cases[] = {
            {"b was not written by an export", put("out/b", "mine")},
            {"b was not written by an export", put("out/b", "2")},
            {"a has been changed since", put("out/a", "mine")},
            {"new is not a folder", put("out/new", "mine")},
            {"b is not a plain file",
             [](const Folder& folder) { fs::create_directory(folder.pathOf("out/b")); }},
            {"a is a symbolic link", link("elsewhere/c", "out/a")},
            {"b is a symbolic link", link("elsewhere/absent", "out/b")},
            {"sub is a symbolic link", link("elsewhere", "out/sub")},
            {"throng-export.json is a symbolic link", link("elsewhere/c", "out/throng-export.json")},
            {"throng-export.json: was not written by an export", put("out/throng-export.json", "{}")},
            {"a was not written",
             [](const Folder& folder) { fs::remove(folder.pathOf("out/throng-export.json")); }},
            {"or has been changed since", [](const Folder& folder) {
                 folder.write("out/throng-export.json", "\n" + folder.read("out/throng-export.json"));
             }}};
        for (const auto& [complaint, meddle] : cases) {
            const Folder folder;
            writeNewFile(folder.pathOf("elsewhere/c"), "1", "c");
            writeOut(folder, {{"a", "1"}, {"sub/c", "1"}, {"stale", "1"}});
            meddle(folder);
            const Files before = contentsOf(folder);
            const Files next{{"a", "2"}, {"b", "2"}, {"new/d", "2"}, {"sub/c", "2"}};
            THRONG_VERIFY_CONTAINS(errorOf([&] { writeOut(folder, next); }), complaint);
            QCOMPARE(contentsOf(folder), before);
        }
    }

    void aFileThatIsNoLongerExportedStaysIfItWasChangedOrLiesBehindALink() {
        const Folder folder;
        writeOut(folder, {{"edited", "1"}, {"sub/c", "1"}});
        folder.write("out/edited", "mine");
        fs::rename(folder.pathOf("out/sub"), folder.pathOf("elsewhere"));
        fs::create_symlink("../elsewhere", folder.pathOf("out/sub"));
        QCOMPARE(writeOut(folder, {{"a", "2"}}).warnings.size(), 2U);
        QCOMPARE(folder.read("out/edited"), "mine");
        QCOMPARE(folder.read("elsewhere/c"), "1");
    }

    void aManifestCannotReachOutOfItsFolder() {
        const Folder folder;
        writeOut(folder, {});
        folder.write("precious", "1");
        for (const std::string& path : {std::string("../precious"), folder.pathOf("precious")}) {
            folder.write("out/throng-export.json", manifestText({}, {{path, fingerprintOf("1")}}).c_str());
            THRONG_VERIFY_CONTAINS(errorOf([&] { writeOut(folder, {}); }), "which no export writes");
            QCOMPARE(folder.read("precious"), "1");
        }
    }

    void aFailureAmongTheLastRenamesIsTakenBack() {
        const Folder folder;
        writeOut(folder, {{"a", "1"}, {"stale/b", "1"}});
        const Files before = contentsOf(folder);
        // Nothing stands in the way of the last until the one before it is in place.
        const Files clashing{{"a", "2"}, {"new/c", "2"}, {"z", "2"}, {"z/under", "2"}};
        THRONG_VERIFY_CONTAINS(errorOf([&] { writeOut(folder, clashing); }), "out/z: cannot be written");
        QCOMPARE(contentsOf(folder), before);
    }

    void aWriteThatFailsLeavesNoFolderBehind() {
        const Folder folder;
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit small{1000, usual.rlim_max};
        const auto handler = std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &small);
        const QString error = errorOf([&] {
            writeFolder(folder.pathOf("deep/out/"), {{"a", "1"}, {"large", std::string(2000, 'x')}}, {}, {});
        });
        setrlimit(RLIMIT_FSIZE, &usual);
        std::signal(SIGXFSZ, handler);
        THRONG_VERIFY_CONTAINS(error, "out/large: cannot be written: File too large");
        QCOMPARE(folder.files(), QStringList());
    }

    void cancellingAtAnyStageLeavesTheFolderAsItWas() {
        const Folder folder;
        const ExportRequest request{.target = "json", .folder = folder.pathOf("out"), .ticks = 10};
        std::vector<std::string> stages;
        QVERIFY(exportForGame(yard(), request, [&](const ExportProgress& progress) {
            stages.emplace_back(progress.stage);
            return progress.fraction >= 0 && progress.fraction <= 1;
        }));
        const Files before = contentsOf(folder);
        for (std::size_t last = 0; last < stages.size(); last += last + 12 < stages.size() ? 11 : 1) {
            std::size_t calls = 0;
            Scenario other = yard();
            other.seed = 2;
            QVERIFY(!exportForGame(other, request, [&](const ExportProgress&) { return calls++ < last; }));
            QCOMPARE(contentsOf(folder), before);
        }
        QCOMPARE(stages.back(), "Writing the files");
    }

    void aClashIsFoundBeforeTheSlowWork() {
        const Folder folder;
        writeNewFile(folder.pathOf("out/README.md"), "mine", "README.md");
        bool worked = false;
        const auto watch = [&](const ExportProgress&) { return worked = true; };
        THRONG_VERIFY_CONTAINS(errorOf([&] {
                                   exportForGame(yard(), {"c", folder.pathOf("out")}, watch);
                               }),
                               "README.md was not written by an export");
        QVERIFY(!worked);
    }

    void badRequestsNameTheirCauseAndWriteNothing() {
        const Folder folder;
        folder.write("file", "mine");
        const std::pair<QStringList, const char*> cases[] = {
            {{"--target", "unty", "-o", "out"}, R"(unknown target "unty"; did you mean "unity"?)"},
            {{"--target", "c", "-o", "out", "--platform", "windows-x86"}, R"(did you mean "windows-x64"?)"},
            {{"--target", "json", "-o", "out", "--platform", "windows-x64"}, "holds no native binaries"},
            {{"--target", "json", "-o", "file"}, "file: is not a folder"},
            {{"--target", "json", "-o", "file/out", "--ticks", "0"}, "file: cannot be written"},
            {{"--target", "json", "-o", ""}, "--output: must not be empty"},
            {{"--target", "json"}, "--output is required"}};
        for (const auto& [arguments, complaint] : cases) {
            const Outcome outcome = folder.throng(QStringList{"export", "scent-maze"} + arguments);
            QCOMPARE(outcome.status, 2);
            THRONG_VERIFY_CONTAINS(outcome.err, complaint);
            QCOMPARE(folder.files(), QStringList{"file"});
        }
    }
};

THRONG_TEST_SUITE(ExportFolderTest)
#include "export_folder_test.moc"
