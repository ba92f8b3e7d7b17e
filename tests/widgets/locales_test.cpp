#include "steps.h"
#include "support/checks.h"
#include "support/program.h"
#include "support/suite.h"

#include "lab/scenario_files.h"
#include "widgets/document/autosave.h"
#include "widgets/document/selection.h"
#include "widgets/panels/experiments/experiment_page.h"
#include "widgets/panels/files/recovery_offer.h"
#include "widgets/panels/plots/plot.h"
#include "widgets/panels/plots/plot_files.h"
#include "widgets/panels/properties/properties_panel.h"
#include "widgets/tools/editor.h"

#include <QCryptographicHash>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>
#include <QStandardPaths>

#include <clocale>

namespace throng::studio::test {
namespace {

using throng::test::Folder;

constexpr const char* insideVariable = "THRONG_TEST_IN_LOCALE";

// The studio in a folder whose name, like those of its files, has spaces and letters beyond ASCII. What it
// writes is compared with what the command line writes, which never takes up the user's locale.
class Abroad : public Studio {
public:
    Abroad() {
        QDir().mkpath(pathOf(""));
        qputenv("XDG_DATA_HOME", pathOf("données").toUtf8());
    }

    void typeNumbers() {
        typeInto(control<QDoubleSpinBox>("cohesion"), "0,75");
        typeInto(control<QDoubleSpinBox>("alignment"), "1.25");
        QCOMPARE(document.scenario().species[0].behaviour.cohesion, 0.75F);
        QCOMPARE(document.scenario().species[0].behaviour.alignment, 1.25F);
        QCOMPARE(control<QDoubleSpinBox>("cohesion").text(), "0.75");

        find<Editor>().bench().selection.set({{ItemKind::Obstacle, 0}});
        for (const auto& [text, metres] : {std::pair("4.5", 4.5F), {"2,25", 2.25F}}) {
            QLineEdit* height = nullptr;
            QVERIFY(eventually([&] {
                height = find<PropertiesPanel>().findChild<QLineEdit*>("height");
                return height != nullptr && height->isVisible();
            }));
            typeInto(*height, text);
            QCOMPARE(document.scenario().arena.obstacles[0].height, metres);
        }
    }

    void saveAndOpen() {
        const Scenario saved = document.scenario();
        QCOMPARE(run(*this, "saveAs", {pathOf("église")}), QStringList());
        QCOMPARE(run(*this, "savePreset", {pathOf("réglage")}), QStringList());
        QCOMPARE(run(*this, "new", {}), QStringList());
        QCOMPARE(run(*this, "loadPreset", {pathOf("réglage.json")}), QStringList());
        QVERIFY(document.scenario().species[0].behaviour == saved.species[0].behaviour);
        QCOMPARE(run(*this, "open", {pathOf("église.json"), QMessageBox::Discard}).size(), 1);
        QVERIFY(document.scenario() == saved);
        THRONG_VERIFY_CONTAINS(window.windowTitle(), "église.json");
    }

    void recover() {
        Document lost(smallTown());
        lost.replace(document.scenario(), document.path());
        {
            const Autosave untilTheCrash(lost, recoveryFolder());
            lost.edit("Widen", [](Scenario& scenario) { scenario.arena.bounds.max.x = 41.5F; });
            QVERIFY(eventually([&] { return untilTheCrash.isUpToDate(); }));
        }
        QVERIFY(recoveryFolder().startsWith(pathOf("données")));
        Document restored(smallTown());
        Autosave autosave(restored, recoveryFolder());
        const Dialogs dialogs({QMessageBox::Open});
        offerRecovery(window, autosave, recoveryFolder());
        QVERIFY(restored.scenario() == lost.scenario());
        QCOMPARE(restored.path(), pathOf("église.json"));
    }

    void record() {
        frame();
        QCOMPARE(run(*this, "record", {pathOf("prise n° 1")}), QStringList());
        frame();
        goTo(*this, 30);
        QCOMPARE(run(*this, "record", {}), QStringList());
        frame();
        QCOMPARE(run(*this, "saveRecording", {pathOf("mémoire")}), QStringList());
        for (const char* name : {"prise n° 1.throng", "mémoire.throng"}) {
            const throng::test::Outcome replay =
                folder_.throng({"replay", pathOf(name), "--verify", "--json"});
            QCOMPARE(replay.status, 0);
            QCOMPARE(replay.json()["hash"].toString().toULongLong(nullptr, 16), frame().hash.value());
        }
    }

    void exportTables() {
        QCOMPARE(
            folder_
                .throng({"run", pathOf("église.json"), "--ticks", "30", "--every", "10", "--trajectories",
                         "exportTrajectories", "--metrics", "exportMetrics", "--pedpy", "exportPedpy"})
                .status,
            0);
        const auto everyTenth = [](QDialog& dialog) {
            dialog.findChild<QSpinBox*>("every")->selectAll();
            QTest::keyClicks(dialog.findChild<QSpinBox*>("every"), "10");
            dialog.accept();
        };
        for (const QString action : {"exportTrajectories", "exportMetrics", "exportPedpy"}) {
            QCOMPARE(run(*this, action, {everyTenth, pathOf(action + " ü.txt")}), QStringList());
            QVERIFY(!folder_.read(action).isEmpty());
            QCOMPARE(read(action + " ü.txt"), folder_.read(action));
        }
    }

    void exportPictures() {
        QCOMPARE(run(*this, "exportPicture", {pathOf("vue d'été")}), QStringList());
        QVERIFY(!QImage(pathOf("vue d'été.png")).isNull());
        savePlot(find<Plot>(), PlotFormat::Png, pathOf("tracé.png"));
        savePlot(find<Plot>(), PlotFormat::Svg, pathOf("tracé.svg"));
        savePlot(find<Plot>(), PlotFormat::Csv, pathOf("tracé.csv"));
        QVERIFY(!QImage(pathOf("tracé.png")).isNull());
        QVERIFY(read("tracé.svg").contains("<svg"));
    }

    void exportAVideo() {
        if (QStandardPaths::findExecutable("ffmpeg").isEmpty()) {
            qWarning("ffmpeg is not installed, so no video is made.");
            return;
        }
        const auto twoFrames = [](QDialog& dialog) {
            dialog.findChild<QSpinBox*>("to")->setValue(2);
            dialog.accept();
        };
        QCOMPARE(run(*this, "exportVideo", {twoFrames, pathOf("vidéo")}), QStringList());
        QVERIFY(read("vidéo.mp4").contains("ftyp"));
    }

    void exportForAGame() {
        const auto intoItsFolder = [this](QDialog& dialog) {
            dialog.findChild<QAbstractButton*>("json")->click();
            dialog.findChild<QLineEdit*>("folder")->setText(pathOf("jeu vidéo"));
            dialog.findChild<QPushButton*>("accept")->click();
        };
        QCOMPARE(run(*this, "exportForGame", {intoItsFolder}), QStringList());
        QCOMPARE(folder_.throng({"check", pathOf("jeu vidéo")}).status, 0);
    }

    void sweep() {
        write("étude.json",
              QByteArray("{'format': 'throng-study', 'version': 1, 'scenario': 'église.json', 'ticks': 6, "
                         "'warmup': 2, 'seeds': 2, 'vary': {'zombie.cohesion': [0.25, 1.5]}}")
                  .replace('\'', '"'));
        const auto finishes = [this] {
            return eventually([this] {
                return std::ranges::none_of(window.findChildren<ExperimentPage*>(),
                                            &ExperimentPage::isRunning);
            });
        };
        QCOMPARE(run(*this, "openStudy", {pathOf("étude.json")}), QStringList());
        QCOMPARE(run(*this, "runSweep", {}), QStringList());
        QVERIFY(finishes());
        QCOMPARE(run(*this, "saveStudy", {pathOf("étude sauvée")}), QStringList());
        QCOMPARE(run(*this, "saveResults", {pathOf("résultats")}), QStringList());
        QVERIFY(finishes());
        QCOMPARE(folder_.throng({"sweep", pathOf("étude sauvée.json"), "-o", "theirs"}).status, 0);
        QCOMPARE(read("résultats/runs.csv"), folder_.read("theirs/runs.csv"));
    }

    void openTheRecording() {
        QCOMPARE(run(*this, "open", {pathOf("prise n° 1.throng")}), QStringList());
        frame();
        QCOMPARE(simulation.timeline().range.last, 30U);
        THRONG_VERIFY_CONTAINS(window.windowTitle(), "prise n° 1.throng");
    }

    void importALevel() {
        write("forêt.wkt", "POLYGON ((0 0, 20.5 0, 20.5 12.25, 0 12.25, 0 0))");
        const auto halved = [](QDialog& dialog) {
            dialog.findChild<QDoubleSpinBox*>("scale")->selectAll();
            QTest::keyClicks(dialog.findChild<QDoubleSpinBox*>("scale"), "0,5");
            dialog.accept();
        };
        QCOMPARE(run(*this, "import", {pathOf("forêt.wkt"), halved}), QStringList());
        QCOMPARE(
            folder_.throng({"import", pathOf("forêt.wkt"), "--cell-size", "0.5", "-o", "forest.json"}).status,
            0);
        Warnings warnings;
        QVERIFY(document.scenario() == loadScenario(folder_.pathOf("forest.json"), warnings));
    }

    // Of the texts that the command line cannot write.
    QByteArray digest() const {
        return QCryptographicHash::hash(read("église.json") + read("réglage.json") + read("tracé.csv"),
                                        QCryptographicHash::Sha1)
            .toHex();
    }

private:
    static QString inside(const QString& name) { return "Mes scènes 群れ/" + name; }
    QString pathOf(const QString& name) const { return QString::fromStdString(folder_.pathOf(inside(name))); }
    QByteArray read(const QString& name) const { return folder_.read(inside(name)); }
    void write(const QString& name, const QByteArray& bytes) const { folder_.write(inside(name), bytes); }

    Folder folder_;
};

} // namespace

// A process takes its locale as it starts, so each row runs in one of its own.
class LocalesTest : public QObject {
    Q_OBJECT

    // As arguments for `env`. Empty if the locale is not there and cannot be made.
    QStringList variablesFor(const QString& locale) const {
        if (locale.startsWith('C')) {
            return {"LC_ALL=" + locale};
        }
        const QString path = QString::fromStdString(locales_.pathOf(locale));
        if (!QFile::exists(path + "/LC_NUMERIC") &&
            locales_.run("localedef", {"-i", locale.section('.', 0, 0), "-f", "UTF-8", path}).status != 0) {
            return {};
        }
        return {"LC_ALL=" + locale, "LOCPATH=" + QFileInfo(path).path()};
    }

    static void useEveryKindOfFile(const QString& decimalPoint) {
        QCOMPARE(std::localeconv()->decimal_point, decimalPoint);
        QCOMPARE(QLocale().decimalPoint(), decimalPoint);
        Abroad studio;
        for (const auto step :
             {&Abroad::typeNumbers, &Abroad::saveAndOpen, &Abroad::recover, &Abroad::record,
              &Abroad::exportTables, &Abroad::exportPictures, &Abroad::exportAVideo, &Abroad::exportForAGame,
              &Abroad::sweep, &Abroad::openTheRecording, &Abroad::importALevel}) {
            if (!QTest::currentTestFailed()) {
                (studio.*step)();
            }
        }
        qInfo("digest %s", studio.digest().constData());
    }

    Folder locales_;
    QString firstDigest_;

private slots:
    void numbersAndPathsWorkAlike_data() {
        QTest::addColumn<QString>("decimalPoint");
        QTest::newRow("C") << ".";
        QTest::newRow("C.UTF-8") << ".";
        QTest::newRow("de_DE.UTF-8") << ",";
    }

    void numbersAndPathsWorkAlike() {
        QFETCH(const QString, decimalPoint);
        if (qEnvironmentVariableIsSet(insideVariable)) {
            useEveryKindOfFile(decimalPoint);
            return;
        }
        const QString locale = QTest::currentDataTag();
        const QStringList variables = variablesFor(locale);
        if (variables.isEmpty()) {
            QSKIP("The locale cannot be made without Debian's package locales.");
        }
        const throng::test::Outcome outcome = locales_.run(
            "env",
            variables + QStringList{QString(insideVariable) + "=1", QCoreApplication::applicationFilePath(),
                                    "locales", QString(QTest::currentTestFunction()) + ":" + locale});
        QVERIFY2(outcome.status == 0, qUtf8Printable(outcome.out + outcome.err));
        const QString digest = outcome.out.section("digest ", 1).left(40);
        QCOMPARE(digest.size(), 40);
        firstDigest_ = firstDigest_.isEmpty() ? digest : firstDigest_;
        QCOMPARE(digest, firstDigest_);
    }

    // Pashto's decimal point takes two bytes, which few libraries expect.
    void theProgramOpensTheFileThatItIsGiven_data() {
        QTest::addColumn<QString>("locale");
        for (const char* locale : {"C", "C.UTF-8", "de_DE.UTF-8", "ps_AF.UTF-8"}) {
            QTest::newRow(locale) << locale;
        }
    }

    void theProgramOpensTheFileThatItIsGiven() {
        QFETCH(const QString, locale);
        const QStringList variables = variablesFor(locale);
        if (variables.isEmpty()) {
            QSKIP("The locale cannot be made without Debian's package locales.");
        }
        const Folder folder;
        const QDir home(QString::fromStdString(folder.pathOf("chez Zoë")));
        QVERIFY(home.mkpath("."));
        saveScenario(home.filePath("l'église 群れ.json").toStdU16String(), smallTown());

        QProcess studio;
        studio.setWorkingDirectory(home.path());
        studio.start("env", variables + QStringList{"XDG_CONFIG_HOME=" + home.path(), THRONG_STUDIO_PROGRAM,
                                                    "l'église 群れ.json"});
        // Only a file that has opened is listed.
        const auto recentFiles = [&] {
            return QSettings(home.filePath("Throng/throng-studio.conf"), QSettings::IniFormat)
                .value("recentFiles")
                .toStringList();
        };
        QVERIFY(
            eventually([&] { return studio.state() == QProcess::NotRunning || !recentFiles().isEmpty(); }));
        studio.kill();
        studio.waitForFinished();
        QVERIFY2(recentFiles() == QStringList{QDir(home.canonicalPath()).filePath("l'église 群れ.json")},
                 studio.readAllStandardError().constData());
    }
};

THRONG_TEST_SUITE(LocalesTest)

} // namespace throng::studio::test

#include "locales_test.moc"
