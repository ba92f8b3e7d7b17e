#include "steps.h"
#include "support/suite.h"

#include "lab/built_in.h"
#include "model/scenario_json.h"
#include "widgets/document/recent_files.h"
#include "widgets/panels/files/gallery.h"

#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QSlider>
#include <QTemporaryDir>
#include <QWindow>

namespace throng::studio::test {

class StudioFilesTest : public QObject {
    Q_OBJECT

    QString pathOf(const QString& name) const { return folder_->filePath(name); }

    QString write(const QString& name, const QByteArray& bytes) const {
        QFile file(pathOf(name));
        if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size()) {
            qFatal("Cannot write %s.", qPrintable(file.fileName()));
        }
        return file.fileName();
    }

    static QByteArray read(const QString& path) {
        QFile file(path);
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    static QByteArray bytesOf(const Scenario& scenario) {
        return QByteArray::fromStdString(toJson(scenario));
    }

    static void tune(Studio& studio) { dragSlider(studio.control<QSlider>("cohesion"), {0.5}); }

    std::optional<QTemporaryDir> folder_;

private slots:
    void init() {
        folder_.emplace();
        QSettings().clear();
    }

    void aSavedScenarioOpensEqualFromTheRecentFiles() {
        Scenario saved;
        {
            Studio studio;
            tune(studio);
            run(studio, "save", {pathOf("tuned é")});
            QVERIFY(!studio.window.isWindowModified());
            QVERIFY(!studio.control<QLabel>("cohesion").property("changed").toBool());
            saved = studio.document.scenario();
        }
        Studio studio;
        auto& recent = studio.find<QMenu>("recentFiles");
        emit qobject_cast<QMenu*>(recent.parent())->aboutToShow();
        QCOMPARE(recent.actions().size(), 1);
        recent.actions().front()->trigger();

        QCOMPARE(studio.document.path(), pathOf("tuned é.json"));
        QVERIFY(studio.document.scenario() == saved);
        QCOMPARE(studio.frame().hash, World(saved).hash());
    }

    void undoRestoresTheSavedBytes() {
        const QString path = write("town.json", bytesOf(smallTown()));
        Studio studio;
        run(studio, "open", {path});
        tune(studio);
        dragSlider(studio.control<QSlider>("population"), {0, 0.3});
        run(studio, "save", {});
        QVERIFY(read(path) != bytesOf(smallTown()));

        run(studio, "undo", {});
        run(studio, "undo", {});
        run(studio, "save", {});
        QCOMPARE(read(path), bytesOf(smallTown()));
    }

    void aBadFileIsExplainedAndTheOpenDocumentStays_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("place");
        const auto scenario = [](const QByteArray& rest) {
            return R"({"format": "throng-scenario", "arena": {"min": [0, 0, 0], "max": [9, 9, 9]}, )" + rest +
                   "}";
        };
        const QByteArray zombie = R"("version": 1, "species": [{"name": "zombie", "model": "horde")";
        QTest::newRow("cut off") << bytesOf(smallTown()).left(200) << "line";
        QTest::newRow("wrong type") << scenario(R"("version": 1, "seed": "one")") << "seed";
        QTest::newRow("out of range") << scenario(zombie + R"(, "parameters": {"radius": -1}}])") << "radius";
        QTest::newRow("newer version") << scenario(R"("version": 99)") << "version";
        QTest::newRow("a billion agents")
            << scenario(zombie + R"(}], "spawns": [{"species": "zombie", "count": 1000000000}])")
            << "spawns[0]";
    }

    void aBadFileIsExplainedAndTheOpenDocumentStays() {
        const QFETCH(QByteArray, bytes);
        const QFETCH(QString, place);
        const QString path = write("bad.json", bytes);
        Studio studio;
        tune(studio);
        const Scenario tuned = studio.document.scenario();
        const auto hash = studio.step(5).hash;

        const QString message = run(studio, "open", {path, QMessageBox::Discard, QMessageBox::Ok}).value(1);
        QVERIFY2(message.contains("bad.json") && message.contains(place), qPrintable(message));
        QVERIFY(studio.document.scenario() == tuned && studio.document.isModified());
        QCOMPARE(studio.document.history().count(), 1);
        QCOMPARE(studio.frame().hash, hash);
        QCOMPARE(read(path), bytes);
        QVERIFY(recentFiles().isEmpty());
    }

    void aFailedSaveIsExplainedAndKeepsTheWindowOpen() {
        QVERIFY(QDir(folder_->path()).mkdir("levels"));
        Studio studio;
        run(studio, "open", {write("levels/town.json", bytesOf(smallTown()))});
        tune(studio);
        QVERIFY(QDir(folder_->path()).rename("levels", "moved"));

        const Dialogs dialogs({QMessageBox::Save, QMessageBox::Ok});
        QVERIFY(!studio.window.close());
        QVERIFY(dialogs.messages().value(1).contains("levels/town.json"));
        QVERIFY(studio.window.isVisible() && studio.document.isModified());
        QCOMPARE(read(pathOf("moved/town.json")), bytesOf(smallTown()));
    }

    void unsavedChangesGoOnlyWithConsent() {
        const QString other = write("other.json", bytesOf({.name = "Other"}));
        Studio studio;
        tune(studio);
        const Scenario tuned = studio.document.scenario();

        run(studio, "open", {other, QMessageBox::Cancel});
        QVERIFY(studio.document.scenario() == tuned);
        {
            const Dialogs dialogs({QMessageBox::Cancel, QMessageBox::Cancel});
            studio.find<QMenu>("examples").actions().front()->trigger();
            QVERIFY(!studio.window.close());
            QVERIFY(dialogs.allAnswered() && studio.document.scenario() == tuned);
        }
        run(studio, "open", {other, QMessageBox::Save, pathOf("kept.json")});
        QCOMPARE(read(pathOf("kept.json")), bytesOf(tuned));
        QCOMPARE(studio.document.scenario().name, "Other");

        studio.document.edit("", [](Scenario& scenario) { scenario.seed = 2; });
        const Dialogs dialogs({QMessageBox::Discard});
        QVERIFY(studio.window.close());
        QCOMPARE(read(other), bytesOf({.name = "Other"}));
    }

    void aPresetCarriesABehaviourToAnotherSpecies() {
        Studio studio;
        tune(studio);
        run(studio, "savePreset", {pathOf("clingy.json")});
        studio.find<QComboBox>("species").setCurrentIndex(1);
        run(studio, "loadPreset", {pathOf("clingy.json")});

        const std::vector<Species> species = studio.frame().scenario->species;
        QVERIFY(species[1].behaviour == species[0].behaviour);
        QCOMPARE(species[1].name, "runner");
        studio.document.undo();
        QVERIFY(studio.document.scenario().species[1] == smallTown().species[1]);
    }

    void aBadPresetIsExplainedAndChangesNothing() {
        Studio studio;
        const QString path =
            write("preset.json", R"({"format": "throng-preset", "version": 1, "model": "horde",
                                                      "parameters": {"cohesion": 1, "drag": "much"}})");
        const QString message = run(studio, "loadPreset", {path, QMessageBox::Ok}).value(0);
        QVERIFY2(message.contains("preset.json") && message.contains("drag"), qPrintable(message));
        QVERIFY(studio.document.scenario() == smallTown());
    }

    void aMisspeltKeyIsShownAsAWarning() {
        Studio studio;
        run(studio, "open",
            {write("typo.json", bytesOf(smallTown()).replace("\"cohesion\"", "\"cohesian\""))});
        const auto& notices = studio.find<QLabel>("notices");
        QVERIFY(notices.isVisible() && notices.text().contains("cohesian"));
    }

    void namesWithMarkupAppearAsWritten() {
        const QString name = "<b>R&D [*] %1.json";
        Studio studio;
        run(studio, "open", {write(name, bytesOf(smallTown()))});
        QCOMPARE(studio.window.windowHandle()->title(), name + " — Throng Studio");

        auto& recent = studio.find<QMenu>("recentFiles");
        emit qobject_cast<QMenu*>(recent.parent())->aboutToShow();
        QVERIFY(recent.actions().front()->text().endsWith("<b>R&&D [*] %1.json"));

        const Preset preset{"Hide & seek", smallTown().species[1].behaviour};
        run(studio, "loadPreset", {write("preset.json", QByteArray::fromStdString(toJson(preset)))});
        QCOMPARE(studio.find<QAction>("undo").text(), "&Undo Apply Hide && seek");

        const Dialogs dialogs({QMessageBox::Cancel});
        studio.window.close();
        QVERIFY(dialogs.messages().value(0).contains(name));
    }

    void theGalleryHasAPictureOfEveryExampleAndOpensTheOneThatIsClicked() {
        Studio studio;
        const Dialogs dialogs({[](QDialog& gallery) {
            QVERIFY(gallery.width() <= 1366 && gallery.height() <= 700);
            for (const std::string_view key : builtInScenarioKeys()) {
                const auto* card = gallery.findChild<QPushButton*>(QString::fromStdString(std::string(key)));
                QVERIFY2(card != nullptr && !card->findChild<QLabel*>()->pixmap().isNull(), key.data());
                const QLabel* caption = card->findChildren<QLabel*>().back();
                QVERIFY2(caption->heightForWidth(caption->width()) <= caption->height(), key.data());
            }
            QTest::mouseClick(gallery.findChild<QPushButton*>("scent-maze"), Qt::LeftButton);
        }});
        studio.find<QAction>("gallery").trigger();
        QVERIFY(studio.document.scenario() == builtInScenario("scent-maze"));
        QVERIFY(studio.simulation.isPlaying());
    }

    void theGalleryLiesInTheMiddleOfAnyScreenAndShowsTheOpenExample() {
        Studio studio;
        for (const QRect room : {QRect(0, 0, 1366, 768), QRect(100, 40, 1024, 600), QRect(0, 0, 640, 480)}) {
            Gallery gallery(&studio.window, room, "Ziggurat");
            gallery.show();
            QVERIFY(QTest::qWaitForWindowExposed(&gallery));
            QCoreApplication::processEvents();
            QVERIFY(room.contains(gallery.frameGeometry()));
            QVERIFY((gallery.geometry().center() - room.center()).manhattanLength() <= 2);
            for (const QPushButton* card : gallery.findChildren<QPushButton*>()) {
                QVERIFY(card->mapTo(&gallery, card->rect().topRight()).x() < gallery.width());
            }
            const auto* open = gallery.findChild<QPushButton*>("ziggurat");
            QCOMPARE(gallery.focusWidget(), open);
            QCOMPARE(open->visibleRegion().boundingRect(), open->rect());
        }
    }

    void everyExampleOpensAndRuns() {
        Studio studio;
        const QList<QAction*> actions = studio.find<QMenu>("examples").actions();
        const std::vector<BuiltInScenario> examples = builtInScenarios();
        QCOMPARE(static_cast<std::size_t>(actions.size()), examples.size());
        for (std::size_t index = 0; index < examples.size(); ++index) {
            actions[static_cast<qsizetype>(index)]->trigger();
            QVERIFY(studio.simulation.isPlaying());
            studio.simulation.setPlaying(false);
            studio.simulation.restart();
            QCOMPARE(studio.step(3).hash, unwatched(examples[index].scenario, 3).hash());
        }
    }
};

THRONG_TEST_SUITE(StudioFilesTest)

} // namespace throng::studio::test

#include "studio_files_test.moc"
