#include "lab/csv.h"
#include "lab/scenario_files.h"
#include "model/limits.h"
#include "model/scenario_json.h"
#include "support/checks.h"
#include "support/program.h"
#include "support/scenes.h"
#include "support/suite.h"

#include <QStringEncoder>

#include <sys/resource.h>

#include <csignal>

using namespace throng;
using namespace throng::test;

namespace {

namespace fs = std::filesystem;

} // namespace

class FilesTest : public QObject {
    Q_OBJECT

private slots:
    void anyUsualEncodingReadsAsTheCleanFile() {
        Scenario scenario = randomScenario(4);
        scenario.name = "Café 群れ 🧟";
        const QString text = QString::fromStdString(toJson(scenario)).replace("\n", "\r\n");
        const Folder folder;
        for (const auto encoding :
             {QStringConverter::Utf8, QStringConverter::Utf16LE, QStringConverter::Utf16BE}) {
            for (const auto mark : {QStringConverter::Flag::Default, QStringConverter::Flag::WriteBom}) {
                folder.write("a é.json", QStringEncoder(encoding, mark).encode(text));
                Warnings warnings;
                QVERIFY(loadScenario(folder.pathOf("a é.json"), warnings) == scenario);
            }
        }
    }

    void whatCannotBeReadIsNamedWithTheCause() {
        const Folder folder;
        const auto errorFor = [&](const QString& name) {
            Warnings warnings;
            return errorOf([&] { loadScenario(folder.pathOf(name), warnings); });
        };
        THRONG_VERIFY_CONTAINS(errorFor("absent.json"), "absent.json: cannot be read");
        THRONG_VERIFY_CONTAINS(errorFor("."), "cannot be read");
        folder.write("huge.json", "{");
        fs::resize_file(folder.pathOf("huge.json"), limits::fileBytes + 1);
        THRONG_VERIFY_CONTAINS(errorFor("huge.json"), "huge.json: the file is larger than 256 MB");
    }

    void aSaveThatFailsHalfwayLeavesTheOldFile() {
        const Folder folder;
        folder.write("scene.json", "old");
        rlimit before{};
        getrlimit(RLIMIT_FSIZE, &before);
        const rlimit small{500, before.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &small);
        const QString error = errorOf([&] { saveScenario(folder.pathOf("scene.json"), randomScenario(4)); });
        setrlimit(RLIMIT_FSIZE, &before);
        THRONG_VERIFY_CONTAINS(error, "scene.json: cannot be written");
        QCOMPARE(folder.read("scene.json"), "old");
        QCOMPARE(folder.files(), QStringList{"scene.json"});
    }

    void whatCouldNotBeOpenedAgainIsNotSaved() {
        const Folder folder;
        folder.write("scene.json", "old");
        Scenario scenario = field(10, 10);
        scenario.name.assign(limits::fileBytes / 6 + 1, '\1'); // each takes six bytes in JSON
        THRONG_VERIFY_CONTAINS(errorOf([&] { saveScenario(folder.pathOf("scene.json"), scenario); }),
                               "scene.json: cannot be written: it would be larger than 256 MB");
        QCOMPARE(folder.read("scene.json"), "old");
    }

    void aSaveKeepsLinksAndPermissions() {
        const Folder folder;
        folder.write("real.json", "old");
        const fs::perms mine = fs::perms::owner_read | fs::perms::owner_write;
        fs::permissions(folder.pathOf("real.json"), mine);
        fs::create_symlink("real.json", folder.pathOf("link.json"));
        savePreset(folder.pathOf("link.json"), {"New", Behaviour()});
        QVERIFY(fs::is_symlink(folder.pathOf("link.json")));
        QVERIFY(fs::status(folder.pathOf("real.json")).permissions() == mine);
        Warnings warnings;
        QCOMPARE(loadPreset(folder.pathOf("real.json"), warnings).name, "New");
    }

    void namesStayTextInCsv() {
        QCOMPARE(csvField("zombie"), "zombie");
        QCOMPARE(csvField("big, \"slow\"\none"), "\"big, \"\"slow\"\"\none\"");
        QCOMPARE(csvField("=1+1"), "'=1+1");
        QCOMPARE(csvField("@a,b"), "\"'@a,b\"");
    }
};

THRONG_TEST_SUITE(FilesTest)
#include "files_test.moc"
