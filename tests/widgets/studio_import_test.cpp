#include "steps.h"
#include "support/suite.h"

#include "geometry/plain_png.h"
#include "lab/scenario_files.h"
#include "widgets/panels/importing/import_picture.h"
#include "widgets/theme/colours.h"
#include "widgets/viewport/viewport.h"

#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QDropEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTemporaryDir>
#include <QTreeWidget>
#include <QWindow>

namespace throng::studio::test {
namespace {

using Preview = std::function<void(QDialog&)>;

// Its only wall is in the north-west corner.
constexpr const char* corner = "type octile\nheight 3\nwidth 4\nmap\n@...\n....\n....\n";

void type(QDialog& preview, const QString& field, const QString& text) {
    auto* box = preview.findChild<QDoubleSpinBox*>(field);
    box->selectAll();
    QTest::keyClicks(box, text);
}

void confirm(QDialog& preview) {
    QTest::mouseClick(preview.findChild<QPushButton*>("accept"), Qt::LeftButton);
}

QString summaryIn(const QDialog& preview) {
    return preview.findChild<QLabel*>("summary")->text();
}

// Whether the target took it, as a copy.
bool drop(QObject& target, const QList<QUrl>& urls) {
    QMimeData content;
    content.setUrls(urls);
    const Qt::DropActions actions = Qt::MoveAction | Qt::CopyAction;
    QDragEnterEvent enter({5, 5}, actions, &content, Qt::LeftButton, Qt::ShiftModifier);
    QCoreApplication::sendEvent(&target, &enter);
    QDropEvent release({5, 5}, actions, &content, Qt::LeftButton, Qt::ShiftModifier);
    QCoreApplication::sendEvent(&target, &release);
    return enter.isAccepted() && release.isAccepted() && release.dropAction() == Qt::CopyAction;
}

} // namespace

class StudioImportTest : public QObject {
    Q_OBJECT

    QString write(const QString& name, const QByteArray& bytes) const {
        QFile file(folder_.filePath(name));
        if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size()) {
            qFatal("Cannot write %s.", qPrintable(file.fileName()));
        }
        return file.fileName();
    }

    QTemporaryDir folder_;

private slots:
    void thePreviewFollowsTheOptionsAndTheImportIsUnsaved() {
        const QString path = write("corner.map", corner);
        Studio studio;
        const Preview choose = [](QDialog& preview) {
            auto* picture = preview.findChild<ImportPicture*>();
            const QPoint wall = picture->placeOf({0.5, 2.5}).toPoint();
            const QPoint ground = picture->placeOf({3.5, 0.5}).toPoint();
            QVERIFY(wall.x() < ground.x() && wall.y() < ground.y());
            QCOMPARE(picture->grab().toImage().pixel(wall), colours::mutedText);
            QCOMPARE(picture->grab().toImage().pixel(ground), colours::ground);
            type(preview, "height", "0");
            confirm(preview);
            QVERIFY(preview.isVisible() && !preview.findChild<QPushButton*>("accept")->isEnabled());
            QVERIFY(summaryIn(preview).startsWith("The height must be"));
            type(preview, "height", "1.5");
            type(preview, "width", "20");
            type(preview, "agents", "30");
            QVERIFY(
                eventually([&] { return summaryIn(preview) == "20 × 15 m  ·  275 m² free  ·  1 obstacle"; }));
            confirm(preview);
        };
        run(studio, "import", {path, choose});

        Warnings warnings;
        const Scenario expected =
            importScenario(path.toStdString(), {.cellSize = 5, .height = 1.5, .agents = 30}, warnings);
        QVERIFY(studio.document.scenario() == expected);
        QCOMPARE(studio.step(5).hash, unwatched(expected, 5).hash());
        QVERIFY(studio.window.isWindowModified());
        QCOMPARE(studio.document.path(), "");
    }

    void enterInAFieldImportsWhatWasJustTyped() {
        const QString path = write("corner.map", corner);
        Studio studio;
        const Preview typeAndEnter = [](QDialog& preview) {
            preview.activateWindow();
            QVERIFY(QTest::qWaitForWindowActive(&preview));
            auto* height = preview.findChild<QDoubleSpinBox*>("height");
            height->setFocus();
            type(preview, "height", "7");
            QTest::keyClick(height, Qt::Key_Return);
        };
        run(studio, "import", {path, typeAndEnter});
        QCOMPARE(studio.document.scenario().name, "corner");
        QCOMPARE(studio.document.scenario().arena.obstacles.at(0).height, 7);
    }

    void nothingIsLostByCancellingOrByABadFile() {
        const QString path = write("corner.map", corner);
        Studio studio;
        studio.document.edit("Seed", [](Scenario& scenario) { scenario.seed = 99; });
        const Scenario before = studio.document.scenario();
        run(studio, "import", {path, Preview(&QDialog::reject)});
        run(studio, "import", {path, Preview(confirm), QMessageBox::Cancel});
        run(studio, "new", {QMessageBox::Cancel});
        const QStringList messages =
            run(studio, "import", {write("cut.wkt", "POLYGON ((0 0"), QMessageBox::Ok});
        QVERIFY(messages.value(0).contains("cut.wkt: line 1: the file ends too soon"));
        QVERIFY(studio.document.scenario() == before);

        run(studio, "new", {QMessageBox::Discard});
        QVERIFY(studio.document.scenario().arena == Arena());
        QVERIFY(!studio.document.isModified());
    }

    void tickingALayerMakesItWalls() {
        const QString path = write(
            "a.tmx",
            "<map width='9' height='9' tilewidth='8' tileheight='8'>"
            "<objectgroup name='Walls'><object width='8' height='8'/></objectgroup>"
            "<objectgroup name='&lt;b>Ponds'><object x='16' width='8' height='16'/></objectgroup></map>");
        Studio studio;
        const Preview tick = [](QDialog& preview) {
            QCOMPARE(preview.findChild<QPlainTextEdit*>("notes")->toPlainText(),
                     "Left out: 1 shape in the layer \"<b>Ponds\".");
            auto* layers = preview.findChild<QTreeWidget*>();
            const QRect row = layers->visualItemRect(layers->topLevelItem(1));
            QTest::mouseClick(layers->viewport(), Qt::LeftButton, {}, {row.left() + 10, row.center().y()});
            QVERIFY(eventually([&] { return summaryIn(preview).contains("78 m² free"); }));
            confirm(preview);
        };
        run(studio, "import", {path, tick});
        QCOMPARE(studio.document.scenario().arena.obstacles.size(), 2U);
    }

    void aHeightmapGoesUnderTheOpenLevelAsOneUndoStep() {
        const QString path =
            write("slope.png", throng::test::pngOf(8, 6, {}, [](int x, int, int) { return 30 * x; }));
        Studio studio;
        const Preview under = [](QDialog& preview) {
            preview.findChild<QCheckBox*>("under")->click();
            type(preview, "height", "2");
            confirm(preview);
        };
        run(studio, "import", {path, under});
        const Arena& arena = studio.document.scenario().arena;
        QVERIFY(arena.terrain.has_value() && arena.obstacles == smallTown().arena.obstacles);
        QCOMPARE(arena.terrain->at(7, 0), 2);
        run(studio, "undo", {});
        QVERIFY(studio.document.scenario() == smallTown());
    }

    void aFileDroppedOnTheWindowTheViewOrAFieldIsPreviewed() {
        const QUrl level = QUrl::fromLocalFile(write("corner.map", corner));
        for (std::size_t place = 0; place < 3; ++place) {
            Studio studio;
            const std::array<QObject*, 3> targets{&studio.window, studio.find<Viewport>().surface(),
                                                  &studio.find<QLineEdit>()};
            QObject& target = *targets.at(place);
            QVERIFY(!drop(studio.window, {QUrl("mailto:nobody")}));
            const Dialogs dialogs({Preview(confirm)});
            QVERIFY(drop(target, {level}));
            QVERIFY(eventually([&] { return studio.document.scenario().name == "corner"; }));
        }
    }
};

THRONG_TEST_SUITE(StudioImportTest)

} // namespace throng::studio::test

#include "studio_import_test.moc"
