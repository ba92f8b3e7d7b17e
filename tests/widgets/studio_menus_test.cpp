#include "steps.h"
#include "support/checks.h"
#include "support/suite.h"

#include "lab/recording/recording.h"
#include "widgets/panels/help/manual_window.h"
#include "widgets/panels/progress_dialog.h"

#include <QDockWidget>
#include <QMenuBar>
#include <QProgressBar>
#include <QPushButton>
#include <QScrollBar>
#include <QSemaphore>
#include <QSettings>
#include <QThreadPool>
#include <QToolButton>
#include <QWidgetAction>

namespace throng::studio::test {

class StudioMenusTest : public QObject {
    Q_OBJECT

    static QList<QAction*> commandsIn(const QWidget& menu) {
        QList<QAction*> all = menu.actions();
        for (const QAction* action : menu.actions()) {
            if (action->menu() != nullptr) {
                all += commandsIn(*action->menu());
            }
        }
        return all;
    }

    static bool isIn(const QObject* widget, const QString& name) {
        return widget != nullptr && (widget->objectName() == name || isIn(widget->parent(), name));
    }

    // Parts of a form: they change a field or a row, or turn a page.
    static bool isFormPart(const QAbstractButton& button) {
        const QString role = button.property("role").toString();
        return role == "tab" || role == "fold" || role == "dropDown" || button.inherits("QCheckBox") ||
               isIn(&button, "properties") || button.parent()->inherits("QTabBar") ||
               button.parent()->inherits("QTableView") ||
               button.parent()->inherits("throng::studio::ControlRow") ||
               button.parent()->inherits("throng::studio::RuleRow");
    }

    static QList<QRect> placesOfPanels(const Studio& studio) {
        QCoreApplication::processEvents();
        QList<QRect> places{studio.window.centralWidget()->geometry()};
        for (const char* name : {"outliner", "properties", "tuning", "plots", "timeline"}) {
            const auto& panel = studio.find<QWidget>(name);
            places << (panel.isVisible() ? panel.geometry() : QRect());
        }
        return places;
    }

private slots:
    void cleanup() { QSettings().clear(); }

    void everyCommandIsInTheMenuBar() {
        const Studio studio;
        const QList<QAction*> offered = commandsIn(*studio.window.menuBar());
        QStringList missing;
        for (const QWidget* widget : studio.window.findChildren<QWidget*>()) {
            if (widget->objectName().startsWith("qt_")) {
                continue; // such as the button for what overflows a bar
            }
            for (QAction* action : widget->actions()) {
                if (!action->isSeparator() && qobject_cast<QWidgetAction*>(action) == nullptr &&
                    !offered.contains(action)) {
                    missing << action->text();
                }
            }
            const auto* button = qobject_cast<const QAbstractButton*>(widget);
            if (button != nullptr && button->actions().isEmpty() && !isFormPart(*button) &&
                (button->objectName().isEmpty() ||
                 std::ranges::count(offered, button->objectName(), &QAction::objectName) == 0)) {
                missing << button->objectName() + " " + button->text();
            }
        }
        QCOMPARE(missing.join(", "), "");
        QVERIFY(offered.size() > 130);
    }

    void noShortcutOrMnemonicStandsTwice() {
        Studio studio;
        studio.press(Qt::Key_F8);
        QMap<QKeySequence, const QObject*> owners;
        QStringList twice;
        const auto claim = [&](const QKeySequence& key, const QObject* owner) {
            if (!key.isEmpty() && owners.value(key, owner) != owner) {
                twice << key.toString();
            }
            owners[key] = owner;
        };
        for (const QAction* action : commandsIn(*studio.window.menuBar())) {
            for (const QKeySequence& key : action->shortcuts()) {
                claim(key, action);
            }
            QString letters;
            for (const QAction* entry :
                 action->menu() != nullptr ? action->menu()->actions() : QList<QAction*>()) {
                const QString letter = QKeySequence::mnemonic(entry->text()).toString().mid(4);
                if (!letter.isEmpty() && letters.contains(letter)) {
                    twice << entry->text();
                }
                letters += letter;
            }
        }
        for (const QAction* menu : studio.window.menuBar()->actions()) {
            QVERIFY2(menu->text().contains('&'), qPrintable(menu->text()));
            claim(QKeySequence::mnemonic(menu->text()), menu);
        }
        for (const QDockWidget* dock : studio.window.findChildren<QDockWidget*>()) {
            claim(QKeySequence::mnemonic(dock->windowTitle()), dock); // that of its tab
        }
        for (const QAbstractButton* button : studio.window.findChildren<QAbstractButton*>()) {
            claim(button->shortcut(), button);
        }
        QCOMPARE(twice.join(", "), "");

        const std::pair<const char*, QKeySequence::StandardKey> usual[] = {
            {"new", QKeySequence::New},
            {"open", QKeySequence::Open},
            {"save", QKeySequence::Save},
            {"undo", QKeySequence::Undo},
            {"cut", QKeySequence::Cut},
            {"copy", QKeySequence::Copy},
            {"paste", QKeySequence::Paste},
            {"delete", QKeySequence::Delete},
            {"selectAll", QKeySequence::SelectAll},
            {"zoomIn", QKeySequence::ZoomIn},
            {"zoomOut", QKeySequence::ZoomOut},
            {"manual", QKeySequence::HelpContents}};
        for (const auto& [name, key] : usual) {
            QVERIFY2(QKeySequence::keyBindings(key).contains(studio.find<QAction>(name).shortcut()), name);
        }
    }

    void theLayoutIsRememberedAndReset() {
        QList<QRect> usual;
        QList<QRect> own;
        {
            Studio first;
            QVERIFY(eventually([&] { return first.window.width() > 1'300; }));
            usual = placesOfPanels(first);
            first.window.resizeDocks({&first.find<QDockWidget>("tuning")}, {360}, Qt::Horizontal);
            first.find<QDockWidget>("inspector").raise();
            first.find<QDockWidget>("outliner").toggleViewAction()->trigger();
            first.find<QToolBar>("timeline").toggleViewAction()->trigger();
            QVERIFY(eventually([&] { return first.find<QWidget>("tuning").width() == 360; }));
            own = placesOfPanels(first);
            QVERIFY(first.window.close());
        }
        Studio next;
        QVERIFY(own != usual);
        QTRY_COMPARE_WITH_TIMEOUT(placesOfPanels(next)[0], own[0], 20'000);
        QVERIFY(!next.find<QWidget>("outliner").isVisible());
        next.press(Qt::Key_F8);
        next.find<QAction>("resetLayout").trigger();
        QTRY_COMPARE_WITH_TIMEOUT(placesOfPanels(next), usual, 20'000);
        QVERIFY(!next.find<QWidget>("experiments").isVisible());
    }

    void helpOpensTheManualAtItsHeading() {
        if (manualFolder().isEmpty()) {
            QSKIP("The build folder is not within the checkout.");
        }
        const Studio studio;
        studio.find<QAction>("keys").trigger();
        const auto& manual = studio.find<QTextBrowser>("manualWindow");
        QVERIFY(manual.isVisible() && manual.verticalScrollBar()->value() > 0);
        THRONG_VERIFY_BELOW(std::abs(manual.cursorRect().top()), 60);
        studio.find<QAction>("tutorial").trigger();
        THRONG_VERIFY_CONTAINS(manual.toPlainText(), "Keep Branch");
    }

    void aRestartAsksNothingAndTheTimelineCanStillBeSaved() {
        const throng::test::Folder folder;
        Studio studio;
        QVERIFY(!studio.find<QAction>("savePreviousRun").isEnabled());
        goTo(studio, 200);
        const std::uint64_t fingerprint = unwatched(smallTown(), 200).fingerprint();
        studio.find<QAction>("addBookmark").trigger();
        for (int restarts = 0; restarts < 2; ++restarts) {
            run(studio, "restart", {});
            QCOMPARE(studio.step(5).tick, 5U);
        }
        THRONG_VERIFY_CONTAINS(studio.find<QLabel>("notices").text(), "Save the Previous Run");
        run(studio, "dismissNotices", {});
        studio.document.visit(smallTown());
        goTo(studio, 190);
        studio.document.endVisit();
        QCOMPARE(studio.frame().tick, 0U);
        QVERIFY(!studio.find<QLabel>("notices").isVisible());

        run(studio, "savePreviousRun", {pathIn(folder, "before.throng")});
        const Recording saved(folder.pathOf("before.throng"));
        QCOMPARE(saved.range().last, 200U);
        QCOMPARE(saved.fingerprintAt(200), fingerprint);
        QCOMPARE(saved.bookmarks().size(), 1U);
    }

    void aSlowFileShowsProgressAndCanBeGivenUp() {
        const throng::test::Folder folder;
        Studio studio;
        studio.document.save(pathIn(folder, "town.json"));
        studio.find<QAction>("new").trigger();

        // No thread is free to read, until the dialog has been seen.
        QSemaphore gate;
        const int threads = readingPool().maxThreadCount();
        for (int thread = 0; thread < threads; ++thread) {
            readingPool().start([&gate] { gate.acquire(); });
        }
        bool cancels = true;
        int dialogsSeen = 0;
        QTimer watch;
        watch.callOnTimeout([&] {
            if (QWidget* dialog = QApplication::activeModalWidget();
                dialog && dialog->findChild<QProgressBar*>()) {
                watch.stop();
                ++dialogsSeen;
                cancels ? dialog->findChild<QPushButton*>()->click() : gate.release(threads);
            }
        });
        watch.start(10);
        studio.window.open(pathIn(folder, "town.json"));
        const bool stayed = studio.document.path().isEmpty();
        cancels = false;
        watch.start(10);
        studio.window.open(pathIn(folder, "town.json"));
        readingPool().waitForDone();
        QVERIFY(stayed && studio.document.scenario() == smallTown());
        QCOMPARE(dialogsSeen, 2);
    }

    void aLongSeekShowsProgressAndStops() {
        Studio studio;
        studio.simulation.seek(1'000'000'000);
        const auto& bar = studio.find<QProgressBar>("seekProgress");
        auto& stop = studio.find<QPushButton>("stopSeeking");
        QVERIFY(eventually([&] { return bar.isVisible() && bar.maximum() > 0 && stop.isEnabled(); }));
        stop.click();
        QVERIFY(studio.frame().tick > 0 && !studio.simulation.isPlaying());
        QVERIFY(eventually([&] { return !bar.isVisible(); }));
    }
};

THRONG_TEST_SUITE(StudioMenusTest)

} // namespace throng::studio::test

#include "studio_menus_test.moc"
