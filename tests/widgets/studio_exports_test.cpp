#include "steps.h"
#include "support/program.h"
#include "support/suite.h"

#include "lab/scenario_files.h"
#include "widgets/panels/exports/video_export.h"
#include "widgets/panels/exports/video_file.h"
#include "widgets/theme/colours.h"
#include "widgets/viewport/viewport.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QJsonArray>
#include <QJsonDocument>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QScopeGuard>
#include <QSpinBox>
#include <QStandardPaths>

#define REQUIRE_FFMPEG()                                                                                     \
    if (QStandardPaths::findExecutable("ffprobe").isEmpty()) {                                               \
        QSKIP("ffmpeg is not installed.");                                                                   \
    }

namespace throng::studio::test {

using throng::test::Folder;

class StudioExportsTest : public QObject {
    Q_OBJECT

    // Numbers go into boxes; for a list, the number is the place of the choice.
    static Dialogs::Answer choosing(const QMap<QString, int>& values) {
        return [values](QDialog& dialog) {
            for (auto value = values.begin(); value != values.end(); ++value) {
                if (auto* box = dialog.findChild<QSpinBox*>(value.key())) {
                    box->setValue(*value);
                } else {
                    dialog.findChild<QComboBox*>(value.key())->setCurrentIndex(*value);
                }
            }
            dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok)->click();
        };
    }

    // Chooses a file that exists, and agrees to replace it.
    static Dialogs::Answer replacing(const QString& path) {
        return [path](QDialog& dialog) {
            const Dialogs question({QMessageBox::Yes});
            dialog.findChild<QLineEdit*>("fileNameEdit")->setText(path);
            dialog.accept();
        };
    }

    // Gives the messages that came.
    static QString run(Studio& studio, const QString& action, std::deque<Dialogs::Answer> answers) {
        return test::run(studio, action, std::move(answers)).join('\n');
    }

    static QByteArray outputOf(const QString& program, const QStringList& arguments) {
        QProcess process;
        process.start(program, arguments);
        process.waitForFinished(-1);
        return process.readAllStandardOutput();
    }

    static QJsonObject streamOf(const QString& path) {
        return QJsonDocument::fromJson(
                   outputOf("ffprobe", {"-of", "json", "-show_streams", "file:" + path}))["streams"][0]
            .toObject();
    }

    static std::vector<QImage> framesOf(const QString& path) {
        const QJsonObject stream = streamOf(path);
        const int width = stream["width"].toInt();
        const int height = stream["height"].toInt();
        const QByteArray bytes =
            outputOf("ffmpeg", {"-i", "file:" + path, "-f", "rawvideo", "-pix_fmt", "rgb24", "-"});
        std::vector<QImage> frames;
        for (qsizetype start = 0; start < bytes.size(); start += qsizetype{3} * width * height) {
            frames.push_back(QImage(reinterpret_cast<const uchar*>(bytes.data() + start), width, height,
                                    qsizetype{3} * width, QImage::Format_RGB888)
                                 .copy());
        }
        return frames;
    }

    // Nothing but a player who runs east, half a metre in a tick.
    static Scenario sprint() {
        Scenario scenario = smallTown();
        scenario.settings.tickRate = 30;
        scenario.arena.obstacles.clear();
        scenario.spawns.clear();
        scenario.player.emplace();
        scenario.player->position = {2, 15, 0};
        scenario.player->route = {{39, 15}};
        scenario.player->speed = 15;
        return scenario;
    }

    // How far east the player is, who alone is nearly white. The names at the top are left out.
    static double playerIn(const QImage& picture) {
        double sum = 0;
        int count = 0;
        for (int y = picture.height() / 4; y < picture.height(); ++y) {
            for (int x = 0; x < picture.width(); ++x) {
                if (qGray(picture.pixel(x, y)) > 150) {
                    sum += x + 0.5;
                    ++count;
                }
            }
        }
        return sum / count;
    }

    // The PATH holds nothing else for as long as the result lives. Without a script, it holds no ffmpeg.
    static auto withFfmpeg(const Folder& folder, const QByteArray& script) {
        if (!script.isEmpty()) {
            folder.write("ffmpeg", "#!/bin/sh\nPATH=/usr/bin:/bin\n" + script + "\n");
            QFile::setPermissions(pathIn(folder, "ffmpeg"),
                                  QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        }
        const QByteArray usual = qgetenv("PATH");
        qputenv("PATH", folder.pathOf("").c_str());
        return qScopeGuard([usual] { qputenv("PATH", usual); });
    }

    static void cancelWhen(QTimer& watch, const std::function<bool(int progress)>& isTime) {
        watch.callOnTimeout([isTime] {
            const QWidget* dialog = QApplication::activeModalWidget();
            if (dialog != nullptr && dialog->objectName() == "progress" &&
                isTime(dialog->findChild<QProgressBar*>()->value())) {
                dialog->findChild<QPushButton*>()->click();
            }
        });
        watch.start(1);
    }

private slots:
    void aRangesTablesHoldTheRowsThatTheCommandLineWrites() {
        const Folder folder;
        saveScenario(folder.pathOf("town.json"), smallTown());
        QCOMPARE(folder
                     .throng({"run", "town.json", "--ticks", "60", "--every", "4", "--trajectories", "t.csv",
                              "--metrics", "m.csv", "--pedpy", "p.txt"})
                     .status,
                 0);
        Studio studio;
        goTo(studio, 90);
        studio.simulation.chooseRange(TickRange{0, 60});
        for (const auto& [action, name] : {std::pair("exportTrajectories", "t.csv"),
                                           {"exportMetrics", "m.csv"},
                                           {"exportPedpy", "p.txt"}}) {
            QCOMPARE(run(studio, action, {choosing({{"every", 4}}), pathIn(folder, QString("our-") + name)}),
                     "");
            QCOMPARE(folder.read(QString("our-") + name), folder.read(name));
        }
        QCOMPARE(run(studio, "exportMetrics",
                     {choosing({{"from", 7}, {"to", 13}, {"every", 4}}), pathIn(folder, "part")}),
                 "");
        const QByteArrayList rows = folder.read("m.csv").split('\n');
        QCOMPARE(folder.read("part.csv"), rows[0] + "\n" + rows[3] + "\n" + rows[4] + "\n");
        QVERIFY(!studio.find<QLabel>("notices").isVisible());
    }

    void aRangeWithNoTickCannotBeExportedAndTheRunGoesOnAfterwards() {
        Studio studio;
        goTo(studio, 30);
        studio.simulation.setPlaying(true);
        const auto check = [&](QDialog& dialog) {
            QVERIFY(!studio.simulation.isPlaying());
            for (const auto& [from, to, every] : {std::tuple(20, 10, 1), {11, 19, 10}}) {
                std::get<2>(choosing({{"from", from}, {"to", to}, {"every", every}}))(dialog);
                QVERIFY(dialog.isVisible());
                QCOMPARE(dialog.findChild<QLabel*>("summary")->text(), "No tick lies in this range.");
            }
        };
        QCOMPARE(run(studio, "exportMetrics", {check}), "");
        QVERIFY(studio.simulation.isPlaying());
    }

    void theFileMenuSavesEveryPlotThatIsShown() {
        const Folder folder;
        Studio studio;
        auto& plots = studio.find<QMenu>("exportPlot");
        const auto titles = [&] {
            emit studio.find<QMenu>("export").aboutToShow();
            QStringList texts;
            for (const QAction* action : plots.actions()) {
                texts.append(action->text());
            }
            return texts;
        };
        QCOMPARE(titles(), QStringList({"Density", "Neighbours", "Neighbour counts"}));
        studio.find<QAbstractButton>("behaviourPlots").click();
        QCOMPARE(titles(), QStringList({"At the player", "Stuck", "Polarisation"}));
        const Dialogs dialogs({pathIn(folder, "stuck")});
        plots.actions()[1]->menu()->findChild<QAction*>("csv")->trigger();
        QVERIFY(eventually([&] { return !folder.files().isEmpty(); }));
        QCOMPARE(folder.read("stuck.csv"), "time (s),stuck\n0,0\n");
    }

    void aPictureHasTwiceTheViewsSizeAndShowsThePlayhead() {
        const Folder folder;
        Studio studio(sprint());
        studio.press(Qt::Key_T);
        goTo(studio, 50);
        goTo(studio, 10);
        QCOMPARE(run(studio, "exportPicture", {pathIn(folder, "view")}), "");
        const QImage saved = QImage::fromData(folder.read("view.png"), "PNG");
        const auto& viewport = studio.find<Viewport>();
        QCOMPARE(saved.size(), 2 * viewport.size());
        const float x = unwatched(sprint(), 10).player()->position.x;
        QVERIFY(std::abs(playerIn(saved) / 2 - viewport.camera().pixelOf({x, 15, 0}).x()) < 3);
    }

    void aPictureHasTheColoursOfTheTheme() {
        const Folder folder;
        Studio studio(sprint());
        QCOMPARE(run(studio, "exportPicture", {pathIn(folder, "view")}), "");
        QCOMPARE(QImage(pathIn(folder, "view.png")).pixel(0, 0), colours::canvas);
    }

    void aVideosTicksFollowFromItsRateAndSpeedAlone() {
        const auto ticksOf = [](const VideoTiming& timing) {
            std::vector<std::uint64_t> ticks;
            while (ticks.size() < timing.frameCount()) {
                ticks.push_back(timing.tickOf(ticks.size()));
            }
            return ticks;
        };
        using Ticks = std::vector<std::uint64_t>;
        QCOMPARE(ticksOf({{10, 20}, 60, 24, 1}), (Ticks{10, 12, 15, 17, 20}));
        QCOMPARE(ticksOf({{3, 5}, 60, 30, 0.25}), (Ticks{3, 3, 4, 4, 5}));
        QCOMPARE(ticksOf({{7, 7}, 60, 30, 16}), Ticks{7});
    }

    void eachFrameOfAVideoShowsItsExactTick() {
        REQUIRE_FFMPEG()
        const Folder folder;
        Studio studio(sprint());
        studio.press(Qt::Key_T);
        goTo(studio, 50);
        const QString path = pathIn(folder, "-y a:b %d.mp4");
        QCOMPARE(run(studio, "exportVideo",
                     {choosing({{"from", 7}, {"to", 44}, {"size", 0}, {"speed", 4}}), path}),
                 "");
        QCOMPARE(folder.files(), QStringList("-y a:b %d.mp4"));
        QCOMPARE(streamOf(path)["avg_frame_rate"].toString(), "30/1");
        const std::vector<QImage> frames = framesOf(path);
        QCOMPARE(frames.size(), 10);
        const OrbitCamera& camera = studio.find<Viewport>().camera();
        for (std::size_t frame = 0; frame < frames.size(); ++frame) {
            const float x = unwatched(sprint(), 7 + 4 * frame).player()->position.x;
            const double error =
                (playerIn(frames[frame]) - camera.pixelOf({x, 15, 0}).x()) * camera.metresPerPixel();
            QVERIFY2(std::abs(error) < 0.25, qPrintable(QString("frame %1: %2 m").arg(frame).arg(error)));
        }
        QCOMPARE(studio.frame().tick, 50);
    }

    void whileComparingPicturesAndVideosShowBothRunsAndTablesEither() {
        REQUIRE_FFMPEG()
        const Folder folder;
        Studio studio(sprint());
        studio.press(Qt::Key_T);
        goTo(studio, 50);
        goTo(studio, 5);
        studio.document.edit("Slow", [](Scenario& scenario) { scenario.player->speed = 1; });
        goTo(studio, 50);
        QVERIFY(eventually([&] { return studio.find<Viewport>().otherFrame() != nullptr; }));
        QCOMPARE(run(studio, "exportPicture", {pathIn(folder, "both")}), "");
        QCOMPARE(run(studio, "exportVideo", {choosing({{"from", 50}, {"size", 0}}), pathIn(folder, "both")}),
                 "");
        for (const QImage& both :
             {QImage(pathIn(folder, "both.png")), framesOf(pathIn(folder, "both.mp4")).at(0)}) {
            const int half = both.width() / 2;
            QVERIFY(playerIn(both.copy(0, 0, half, both.height())) > half * 0.55);
            QVERIFY(playerIn(both.copy(half, 0, half, both.height())) < half * 0.4);
        }

        studio.document.replace(smallTown());
        goTo(studio, 20);
        goTo(studio, 5);
        studio.document.edit("Fewer", [](Scenario& scenario) { scenario.spawns[0].count = 100; });
        goTo(studio, 20);
        for (const auto& [choice, agents] : {std::pair(0, 120), {1, 320}}) {
            const QString name = QString("%1.csv").arg(choice);
            QCOMPARE(run(studio, "exportTrajectories",
                         {choosing({{"from", 20}, {"run", choice}}), pathIn(folder, name)}),
                     "");
            QCOMPARE(folder.read(name).count('\n'), 1 + agents);
        }
    }

    void oddSizesAndOtherContainersMakeVideosWithTheRightColours() {
        REQUIRE_FFMPEG()
        const Folder folder;
        const QSize size = VideoFile::usableSize({51, 33});
        QCOMPARE(size, QSize(50, 32));
        QImage picture(size, QImage::Format_RGB32);
        picture.fill(QColor(200, 120, 40));
        for (const auto& [name, start] : {std::pair("a.webm", "\x1a\x45"),
                                          {"a.mkv", "\x1a\x45"},
                                          {"a.mov", "ftypqt"},
                                          {"a.v2", "ftypisom"}}) {
            VideoFile video(pathIn(folder, name), size, 24);
            QVERIFY(video.add(picture, [] { return true; }) && video.commit([] { return true; }));
            QVERIFY(folder.read(name).left(12).contains(start));
            const QColor colour = framesOf(pathIn(folder, name)).at(0).pixelColor(49, 31);
            QVERIFY(std::abs(colour.red() - 200) + std::abs(colour.green() - 120) +
                        std::abs(colour.blue() - 40) <
                    10);
        }
    }

    void aMissingOrFailingFfmpegIsNamedAndTheOldFileStays() {
        const Folder folder;
        const Folder programs;
        folder.write("old.mp4", "old");
        Studio studio(sprint());
        goTo(studio, 3);
        {
            const auto path = withFfmpeg(programs, {});
            QVERIFY(
                run(studio, "exportVideo", {QMessageBox::Ok}).contains("ffmpeg, and it is not on the PATH"));
        }
        for (const auto& [script, cause] :
             {std::pair("echo '<b>No encoder' >&2; exit 3",
                        "ffmpeg made no video, and ended with status 3.\n<b>No encoder"),
              {"cat >/dev/null; for last; do :; done; echo half >\"${last#file:}\"; exit 1", "status 1"},
              {"cat >/dev/null", "ffmpeg made no video"},
              {"kill -9 $$", "ffmpeg crashed or was killed"}}) {
            const auto path = withFfmpeg(programs, script);
            const QString message =
                run(studio, "exportVideo",
                    {choosing({{"size", 0}}), replacing(pathIn(folder, "old.mp4")), QMessageBox::Ok});
            QVERIFY2(message.contains(cause), qPrintable(message));
            QCOMPARE(folder.files(), QStringList("old.mp4"));
            QCOMPARE(folder.read("old.mp4"), "old");
        }
    }

    void cancellingEndsEvenAStuckFfmpegAndTheOldFileStays() {
        const Folder folder;
        const Folder programs;
        folder.write("old.mp4", "old");
        Studio studio(sprint());
        goTo(studio, 3);
        // It takes one picture, and then neither reads nor ends.
        const QSize size = VideoFile::usableSize(studio.find<Viewport>().size());
        const auto path =
            withFfmpeg(programs, "head -c " + QByteArray::number(3 * size.width() * size.height()) +
                                     " >/dev/null; exec sleep 1000");
        QTimer watch;
        cancelWhen(watch, [](int progress) { return progress == 250; });
        QCOMPARE(run(studio, "exportVideo", {choosing({{"size", 0}}), replacing(pathIn(folder, "old.mp4"))}),
                 "");
        QCOMPARE(folder.files(), QStringList("old.mp4"));
        QCOMPARE(folder.read("old.mp4"), "old");
    }

    void cancellingATableLeavesTheOldFile() {
        const Folder folder;
        folder.write("old.csv", "old");
        Studio studio;
        goTo(studio, 3'000); // a million rows, which the cancelling spares it
        QTimer watch;
        cancelWhen(watch, [](int) { return true; });
        QCOMPARE(run(studio, "exportTrajectories", {choosing({}), replacing(pathIn(folder, "old.csv"))}), "");
        QCOMPARE(folder.files(), QStringList("old.csv"));
        QCOMPARE(folder.read("old.csv"), "old");
    }
};

THRONG_TEST_SUITE(StudioExportsTest)

} // namespace throng::studio::test

#include "studio_exports_test.moc"
