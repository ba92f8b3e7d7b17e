#include "designer.h"
#include "dialogs.h"
#include "scripted_run.h"
#include "support/checks.h"
#include "support/program.h"
#include "support/suite.h"

#include "lab/recording/database.h"
#include "lab/recording/replay.h"
#include "widgets/document/recent_files.h"
#include "widgets/panels/files/file_drop.h"
#include "widgets/panels/insight/inspector.h"
#include "widgets/panels/insight/overlay_menu.h"
#include "widgets/panels/timeline/timeline_track.h"
#include "widgets/panels/timeline/track_picture.h"
#include "widgets/viewport/viewport.h"

#include <QDockWidget>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSignalSpy>
#include <QSlider>
#include <QToolButton>
#include <QWindow>

namespace throng::studio::test {

using throng::test::Folder;
using throng::test::Outcome;

namespace {

constexpr std::uint64_t end = 300;
constexpr const char* fileName = "run.throng";

class Historian : public Designer {
public:
    Historian() : Designer(huntedTown()) {}

    void performScript() { perform(document, simulation, eventfulScript(), end); }
    QString path() const { return QString::fromStdString(folder.pathOf(fileName)); }
    TimelineTrack& track() const { return find<TimelineTrack>(); }
    QString state() const { return find<QLabel>("timelineState").text(); }

    // Returns the text of the message boxes.
    QString choose(const QString& action, std::deque<Dialogs::Answer> answers) {
        const Dialogs dialogs(std::move(answers));
        find<QAction>(action).trigger();
        [&] { QVERIFY(dialogs.allAnswered()); }();
        frame();
        return dialogs.messages().join('\n');
    }

    QPoint onTrack(std::uint64_t tick, int y = trackHeight / 2) const {
        return {qRound(track().axis().xOf(tick)), y};
    }

    void dragAlong(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {}) const {
        QTest::mousePress(&track(), Qt::LeftButton, modifiers, from);
        QMouseEvent move(QEvent::MouseMove, to, track().mapToGlobal(to), Qt::NoButton, Qt::LeftButton,
                         modifiers);
        QCoreApplication::sendEvent(&track(), &move);
        QTest::mouseRelease(&track(), Qt::LeftButton, modifiers, to);
    }

    void playFor(std::uint64_t ticks) const {
        const std::uint64_t until = simulation.frame()->tick + ticks;
        [&] { QVERIFY(eventually([&] { return simulation.frame()->tick >= until; })); }();
    }

    void changeFile(const std::string& sql) const {
        Database(folder.pathOf(fileName), Database::Access::Write).run(sql);
    }

    Folder folder;
};

Dialogs::Answer writing(const QString& name, const QString& note) {
    return [=](QDialog& dialog) {
        dialog.findChild<QLineEdit*>("name")->setText(name);
        dialog.findChild<QPlainTextEdit*>("note")->setPlainText(note);
        dialog.accept();
    };
}

std::uint64_t scriptedHash(std::uint64_t tick) {
    return plainHashes(huntedTown(), eventfulScript(), tick).back();
}

} // namespace

class StudioTimelineTest : public QObject {
    Q_OBJECT

private slots:
    void aRunRecordedByHandIsVerifiedElsewhereAndAChangedCommandIsNot() {
        Historian studio;
        studio.choose("record", {studio.path()});
        QVERIFY(studio.find<QAction>("record").isChecked());
        studio.press(Qt::Key_Space);

        auto& slider = studio.control<QSlider>("cohesion");
        pressSlider(slider, 0.3);
        for (const double place : {0.4, 0.6, 0.8}) {
            studio.playFor(3);
            moveSlider(slider, place);
        }
        releaseSlider(slider);
        studio.pickTool("box");
        studio.drag(glm::vec3(6, 14, 0), glm::vec3(12, 20, 0));
        QCOMPARE(studio.arena().obstacles.size(), 2U);
        studio.playFor(10);
        studio.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(studio.arena().obstacles.size(), 1U);
        dragSlider(studio.control<QSlider>("update_budget"), {0.7, 0.5});

        studio.press(Qt::Key_F6);
        QVERIFY(eventually([&] { return studio.frame().player->driven; }));
        QTest::keyPress(studio.window.windowHandle(), Qt::Key_W);
        studio.playFor(20);
        QTest::mouseClick(studio.surface(), Qt::LeftButton);
        studio.press(Qt::Key_B, Qt::ControlModifier);
        QTest::keyRelease(studio.window.windowHandle(), Qt::Key_W);
        studio.press(Qt::Key_Escape);
        studio.playFor(150);
        studio.press(Qt::Key_Space);
        const std::uint64_t changedAt = studio.frame().tick;
        studio.document.edit("",
                             [](Scenario& scenario) { scenario.species[0].behaviour.separation = 2.625; });
        const std::uint64_t hash = *studio.step(10).hash;
        studio.press(Qt::Key_F9);
        studio.frame();
        QVERIFY(!studio.find<QAction>("record").isChecked());

        for (const auto& [threads, simd] : {std::pair("1", "scalar"), std::pair("3", "sse4")}) {
            const Outcome outcome =
                studio.folder.throng({"replay", fileName, "--verify", "--threads", threads, "--json"}, simd);
            QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
            QCOMPARE(outcome.json()["hash"].toString().toULongLong(nullptr, 16), hash);
        }
        QCOMPARE(Recording(studio.folder.pathOf(fileName)).bookmarks().size(), 1U);
        for (const char* kind :
             {"cohesion", "put_obstacle", "remove_obstacle", "update_budget", "drive_player"}) {
            Database file(studio.folder.pathOf(fileName), Database::Access::Read);
            QVERIFY2(
                file.count("SELECT count(*) FROM commands WHERE instr(json, ?)", std::string_view(kind)) > 0U,
                kind);
        }

        studio.changeFile("UPDATE commands SET json = replace(json, '2.625', '2.5')");
        const Outcome outcome = studio.folder.throng({"replay", fileName, "--verify"});
        QCOMPARE(outcome.status, 1);
        THRONG_VERIFY_CONTAINS(outcome.err,
                               "tick " + QLocale(QLocale::English).toString(qulonglong(changedAt)));
    }

    void watchingRewindingAndRecordingLeaveOneHash() {
        Historian studio;
        const auto toggleAll = [&] {
            for (QAction* overlay : studio.find<OverlayMenu>().actions()) {
                overlay->trigger();
            }
            for (const char* panel : {"plots", "inspector"}) {
                studio.find<QDockWidget>(panel).toggleViewAction()->trigger();
            }
        };
        for (const std::uint64_t tick : {60, 120, 180}) {
            toggleAll();
            studio.find<Inspector>().inspect(tick == 120 ? std::nullopt : std::optional<std::uint32_t>(7));
            tick == 120 ? studio.choose("record", {})
                        : studio.choose("record", {studio.path() + QString::number(tick)});
            studio.simulation.seek(tick);
            studio.frame();
            studio.dragAlong(studio.onTrack(tick), studio.onTrack(15));
            studio.step(3);
            studio.press(Qt::Key_End, Qt::ControlModifier);
            QCOMPARE(studio.frame().hash, unwatched(huntedTown(), tick).hash());
        }
    }

    void thePanelsShowTheStateAtThePlayhead() {
        Historian studio;
        studio.performScript();
        studio.find<QDockWidget>("inspector").raise();
        studio.find<Inspector>().inspect(5);
        const auto& cohesion = studio.control<QDoubleSpinBox>("cohesion");
        QCOMPARE(cohesion.value(), 1.5);
        QCOMPARE(studio.state(), "Live");

        studio.dragAlong(studio.onTrack(end), studio.onTrack(20));
        QCOMPARE(studio.frame().hash, scriptedHash(20));
        THRONG_VERIFY_NEAR(cohesion.value(), cohesionOf(huntedTown()), 1e-6);
        QCOMPARE(studio.arena().obstacles.size(), 1U);
        QCOMPARE(studio.state(), "Rewound");
        const World plain = unwatched(huntedTown(), 20);
        const QString speed = QString::number(glm::length(plain.agent(*plain.indexOf(5)).velocity), 'f', 2);
        QVERIFY(eventually([&] { return studio.find<QLabel>("inspectedPace").text().startsWith(speed); }));

        studio.press(Qt::Key_Comma);
        QCOMPARE(studio.frame().hash, scriptedHash(19));
        studio.press(Qt::Key_End, Qt::ControlModifier);
        QCOMPARE(studio.frame().hash, scriptedHash(end));
        QCOMPARE(cohesion.value(), 1.5);
    }

    void aDragInThePastIsOneStepOfABranch() {
        Historian studio;
        studio.performScript();
        studio.simulation.seek(60);
        studio.frame();
        dragSlider(studio.control<QSlider>("separation"), {0.5, 0.6, 0.7});
        QCOMPARE(studio.frame().tick, 60U);
        QCOMPARE(studio.state(), "Branch");
        QCOMPARE(studio.undoSteps(), 4); // the script's two, the rewinding and the drag
        QVERIFY(studio.frame().scenario->species == studio.document.scenario().species);

        studio.pickTool("box");
        studio.simulation.seek(30);
        studio.frame();
        studio.drag(glm::vec3(16, 4, 0), glm::vec3(20, 8, 0));
        QCOMPARE(studio.frame().scenario->arena.obstacles.size(), 2U);
        QCOMPARE(studio.simulation.timeline().original->fork, 30U);
    }

    void marksTellOfEditsAndWavesAndAttractTheMouseAndTheKeys() {
        Historian studio;
        studio.performScript();
        QVERIFY(eventually([&] { return studio.find<Marks>().all().size() >= 3; }));
        THRONG_VERIFY_CONTAINS(studio.track().describe(studio.onTrack(40)), "zombie.cohesion");
        THRONG_VERIFY_CONTAINS(studio.track().describe(studio.onTrack(150)), "Wave 1");

        QTest::mouseClick(&studio.track(), Qt::LeftButton, {}, studio.onTrack(200, 6) + QPoint(4, 0));
        QCOMPARE(studio.frame().tick, 200U);
        QVERIFY(unwatched(huntedTown(), 151).agentCount() > unwatched(huntedTown(), 150).agentCount());
        for (const std::uint64_t tick : {151, 40, 0}) {
            studio.press(Qt::Key_Comma, Qt::ControlModifier);
            QCOMPARE(studio.frame().tick, tick);
        }
        studio.press(Qt::Key_Period, Qt::ControlModifier);
        QCOMPARE(studio.frame().tick, 40U);
    }

    void aRangeIsChosenResizedAndClearedWithMouseAndKeys() {
        Historian studio;
        studio.performScript();
        const auto chosen = [&] { return studio.simulation.chosenRange(); };
        studio.dragAlong(studio.onTrack(180), studio.onTrack(60), Qt::ShiftModifier);
        QVERIFY(chosen() == (TickRange{60, 180}));
        studio.dragAlong(studio.onTrack(180, trackHeight - 4), studio.onTrack(240, trackHeight - 4));
        QVERIFY(chosen() == (TickRange{60, 240}));
        QCOMPARE(studio.frame().tick, end);

        studio.simulation.seek(90);
        studio.press(Qt::Key_I);
        studio.press(Qt::Key_L, Qt::ControlModifier);
        QVERIFY(chosen() == (TickRange{90, 240}) && studio.simulation.isLooping());
        QTest::mouseClick(&studio.track(), Qt::LeftButton, Qt::ShiftModifier, studio.onTrack(30));
        QVERIFY(!chosen() && !studio.find<QAction>("loop").isChecked());
    }

    void theWheelZoomsAroundThePointerAndTheViewFollowsThePlayhead() {
        Historian studio;
        studio.performScript();
        const QPoint place = studio.onTrack(100);
        const auto scroll = [&](int notches) {
            QWheelEvent wheel(place, studio.track().mapToGlobal(place), {}, {0, 120 * notches}, {}, {},
                              Qt::NoScrollPhase, false);
            QCoreApplication::sendEvent(&studio.track(), &wheel);
            return studio.track().axis();
        };
        const TimeAxis close = scroll(6);
        QVERIFY(close.length() < 100);
        THRONG_VERIFY_NEAR(static_cast<double>(close.tickAt(place.x())), 100, 1);
        studio.simulation.seek(250);
        QVERIFY(studio.track().axis().ticks.holds(250));
        QVERIFY(scroll(-20).ticks == (TickRange{0, 600}));
    }

    void whatJustHappenedIsSavedAndOpensWithItsBookmarks() {
        Historian studio;
        studio.performScript();
        studio.simulation.seek(80);
        studio.press(Qt::Key_B, Qt::ControlModifier);
        studio.choose("editBookmark", {writing("<b>Jam</b> & door", "They bunch up.\nWhy?")});
        studio.simulation.seek(90);
        studio.press(Qt::Key_B, Qt::ControlModifier);
        studio.choose("removeBookmark", {});
        studio.choose("saveRecording", {studio.path()});
        QCOMPARE(recentFiles().value(0), studio.path());
        QCOMPARE(verify(Recording(studio.folder.pathOf(fileName)))->hash(), scriptedHash(end));

        studio.choose("new", {QMessageBox::Discard});
        QVERIFY(studio.simulation.bookmarks().empty());
        studio.choose("open", {studio.path()});
        QCOMPARE(studio.state(), fileName);
        THRONG_VERIFY_CONTAINS(studio.window.windowTitle(), fileName);
        const std::vector<Bookmark> kept{{80, "<b>Jam</b> & door", "They bunch up.\nWhy?"}};
        QVERIFY(studio.simulation.bookmarks() == kept);

        emit studio.find<QMenu>("timelineMenu").aboutToShow();
        QAction* entry = studio.find<QMenu>("bookmarks").actions().at(0);
        QCOMPARE(entry->text(), "<b>Jam</b> && door\t1.3 s");
        entry->trigger();
        QCOMPARE(studio.frame().hash, scriptedHash(80));
        studio.choose("editBookmark", {writing("Jam", "")});
        QCOMPARE(Recording(studio.folder.pathOf(fileName)).bookmarks().at(0).name, "Jam");
    }

    void aChosenRangeIsSavedAlone() {
        Historian studio;
        studio.performScript();
        studio.simulation.chooseRange(TickRange{130, 220});
        studio.choose("saveRecording", {studio.path()});
        const Recording file(studio.folder.pathOf(fileName));
        QVERIFY(file.range() == (TickRange{120, 220})); // from the snapshot before it
        QCOMPARE(verify(file)->hash(), scriptedHash(220));
    }

    void anOpenedFileIsNotRecordedOver() {
        Historian studio;
        studio.step(20);
        studio.choose("saveRecording", {studio.path()});
        const QByteArray bytes = studio.folder.read(fileName);
        emit studio.find<FileDrop>().dropped({studio.path()});
        QVERIFY(!studio.frame().agents.empty() && !studio.find<QAction>("record").isEnabled());
        studio.simulation.seek(5);
        studio.choose("branch", {});

        const auto overwrite = [&](QDialog& dialog) {
            static_cast<QFileDialog&>(dialog).setOption(QFileDialog::DontConfirmOverwrite);
            dialog.findChild<QLineEdit*>("fileNameEdit")->setText(studio.path());
            dialog.accept();
        };
        THRONG_VERIFY_CONTAINS(studio.choose("record", {overwrite, QMessageBox::Ok}), "Choose another name");
        QCOMPARE(studio.folder.read(fileName), bytes);
    }

    void aCutOffForeignOrNewerFileGetsAMessageAndTheRunStays() {
        Historian studio;
        const std::uint64_t hash = *studio.step(20).hash;
        studio.choose("saveRecording", {studio.path()});
        const QByteArray sound = studio.folder.read(fileName);
        const auto after = [&](const std::string& sql) {
            studio.folder.write(fileName, sound);
            studio.changeFile(sql);
            return studio.folder.read(fileName);
        };
        for (const auto& [bytes, cause] : {std::pair(sound.left(5'000), "cut off"),
                                           {"tick,time\n", "not a"},
                                           {{}, "empty"},
                                           {after("PRAGMA application_id = 7"), "not a"},
                                           {after("PRAGMA user_version = 99"), "newer"},
                                           {after("UPDATE frames SET data = x'00'"), "damaged"},
                                           {after("UPDATE scenarios SET data = x'00'"), "damaged"}}) {
            studio.folder.write(fileName, bytes);
            const QString message = studio.choose("open", {studio.path(), QMessageBox::Ok});
            THRONG_VERIFY_CONTAINS(message, fileName);
            THRONG_VERIFY_CONTAINS(message, cause);
            QCOMPARE(studio.frame().hash, hash);
            QCOMPARE(studio.folder.read(fileName), bytes);
        }
    }

    void damageFurtherInIsNamedAndTheRestStillPlays() {
        Historian studio;
        studio.performScript();
        studio.choose("saveRecording", {studio.path()});
        const QByteArray sound = studio.folder.read(fileName);
        studio.choose("new", {QMessageBox::Discard});
        for (const char* sql : {"UPDATE metrics SET agents = 1 WHERE tick = 6",
                                "UPDATE snapshots SET data = x'00' WHERE tick = 240",
                                "UPDATE commands SET json = '[' WHERE tick = 200"}) {
            studio.choose("new", {});
            studio.folder.write(fileName, sound);
            studio.changeFile(sql);
            QSignalSpy notices(&studio.simulation, &LiveSimulation::noticed);
            studio.choose("open", {studio.path()});
            QCOMPARE(studio.state(), fileName);
            studio.simulation.seek(250);
            studio.frame();
            studio.simulation.seek(230);
            studio.frame();
            QVERIFY2(!notices.isEmpty(), sql);
            THRONG_VERIFY_CONTAINS(notices.at(0).at(0).toString(), fileName);
            studio.simulation.seek(60);
            QCOMPARE(studio.frame().tick, 60U);
            QCOMPARE(studio.frame().agents.size(), 320U);
        }
    }

    void aRecordingStartsWhenRecIsPressedHoweverLongItsNameTakes() {
        Historian studio;
        studio.press(Qt::Key_Space);
        studio.playFor(5);
        std::uint64_t pressedAt = 0;
        const auto nameSlowly = [&](QDialog& dialog) {
            pressedAt = studio.simulation.latestTick();
            QTest::qWait(150);
            dialog.findChild<QLineEdit*>("fileNameEdit")->setText(studio.path());
            dialog.accept();
        };
        studio.choose("record", {nameSlowly});
        QCOMPARE(studio.simulation.timeline().fileStart, pressedAt);
        QVERIFY(studio.simulation.isPlaying());
    }

    void theFileThatIsBeingRecordedOpensWhole() {
        Historian studio;
        studio.choose("record", {studio.path()});
        studio.simulation.seek(70);
        studio.choose("open", {studio.path()});
        QVERIFY(studio.simulation.timeline().range == (TickRange{0, 70}));
        studio.simulation.seek(70);
        QCOMPARE(studio.frame().hash, unwatched(huntedTown(), 70).hash());
    }

    void anotherRevisionPlaysFromItsStoredFramesAndSaysSo() {
        Historian studio;
        studio.performScript();
        studio.choose("saveRecording", {studio.path()});
        studio.changeFile("UPDATE recording SET model_revision = 1");
        QSignalSpy notices(&studio.simulation, &LiveSimulation::noticed);
        studio.choose("open", {studio.path(), QMessageBox::Discard});
        THRONG_VERIFY_CONTAINS(notices.at(0).at(0).toString(), "revision 1");
        THRONG_VERIFY_CONTAINS(notices.at(0).at(0).toString(), "0.01 m");
        QCOMPARE(studio.state(), "Stored frames only");
        QVERIFY(!studio.find<QAction>("branch").isEnabled());
        studio.playFor(12);

        studio.simulation.seek(26);
        QCOMPARE(studio.step(1).tick, 30U);
        QVERIFY(!studio.frame().exact);
        const std::vector<Agent> exact = unwatched(huntedTown(), 30).agentsById();
        for (const Agent& agent : studio.frame().agents) {
            THRONG_VERIFY_BELOW(glm::distance(agent.position, exact[agent.id].position), 0.01F);
        }
        studio.press(Qt::Key_Comma);
        QCOMPARE(studio.frame().tick, 24U);

        setCohesion(studio.document, 2);
        QCOMPARE(studio.frame().hash, World(studio.document.scenario()).hash());
        THRONG_VERIFY_CONTAINS(notices.last().at(0).toString(), "new run");
    }

    void aFileThatReplaysDifferentlyNamesTheTickAndKeepsPlaying() {
        Historian studio;
        studio.performScript();
        studio.choose("saveRecording", {studio.path()});
        studio.changeFile("DELETE FROM commands WHERE tick = 40");
        QSignalSpy notices(&studio.simulation, &LiveSimulation::noticed);
        studio.choose("open", {studio.path(), QMessageBox::Discard});
        studio.playFor(60);
        THRONG_VERIFY_CONTAINS(notices.at(0).at(0).toString(), "tick 41"); // the first that the weight moved
        QCOMPARE(studio.state(), "Stored frames only");
    }

    void theTimelineFitsASmallScreenAndLeavesTheViewMostOfIt() {
        Historian studio;
        studio.window.resize(1366, 740);
        studio.choose("record", {studio.path()});
        QVERIFY(eventually([&] { return studio.window.width() == 1366 && studio.track().width() > 700; }));
        for (const QToolButton* more : studio.window.findChildren<QToolButton*>("qt_toolbar_ext_button")) {
            QVERIFY2(!more->isVisible(), qPrintable(more->parent()->objectName()));
        }
        QVERIFY(studio.find<QToolBar>("timeline").height() <= 46);
        QVERIFY(studio.find<Viewport>().height() > 340);
    }

    void timesReadAsOnAClock() {
        QCOMPARE(timeText(7), "7 s");
        QCOMPARE(timeText(0.25, 0.05), "0.25 s");
        QCOMPARE(timeText(59.96, 0.1), "1:00.0");
        QCOMPARE(timeText(605), "10:05");
    }
};

THRONG_TEST_SUITE(StudioTimelineTest)

} // namespace throng::studio::test

#include "studio_timeline_test.moc"
