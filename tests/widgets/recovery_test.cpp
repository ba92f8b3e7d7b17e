#include "dialogs.h"
#include "studio.h"
#include "support/suite.h"

#include "lab/scenario_files.h"
#include "widgets/panels/files/recovery_offer.h"

#include <QApplication>
#include <QDirIterator>
#include <QSignalSpy>
#include <QTemporaryDir>

namespace throng::studio::test {

class RecoveryTest : public QObject {
    Q_OBJECT

    // A studio's document and autosave. Destroying it without finish() is a crash.
    struct Session {
        explicit Session(const QString& recovery) : folder(recovery), autosave(document, recovery) {}

        void widenTo(float width) {
            document.edit("Widen", [&](Scenario& scenario) { scenario.arena.bounds.max.x = width; });
        }
        [[nodiscard]] bool settles() const {
            return eventually([this] { return autosave.isUpToDate(); });
        }
        // Gives the questions that were asked.
        QStringList start(std::deque<Dialogs::Answer> answers) {
            QWidget window;
            const Dialogs dialogs(std::move(answers));
            offerRecovery(window, autosave, folder);
            return dialogs.messages();
        }
        float width() const { return document.scenario().arena.bounds.max.x; }

        QString folder;
        Document document{smallTown()};
        Autosave autosave;
    };

    static constexpr auto restore = QMessageBox::Open;

    QString recovery() const { return home_->filePath("recovery"); }

    QStringList filesLeft(const QString& pattern = "*") const {
        QStringList files;
        for (QDirIterator entry(recovery(), {pattern}, QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot,
                                QDirIterator::Subdirectories);
             entry.hasNext();) {
            files.append(entry.next());
        }
        return files;
    }

    void crashAtWidth(float width) const {
        Session session(recovery());
        session.widenTo(width);
        QVERIFY(session.settles());
    }

    std::optional<QTemporaryDir> home_;

private slots:
    void init() { home_.emplace(); }

    void restoredWorkIsUnsavedAndHasItsOldPath() {
        const QString path = home_->filePath("<b>town & co.json");
        const QDateTime start = QDateTime::currentDateTime();
        Scenario edited;
        {
            Session session(recovery());
            session.document.save(path);
            session.document.edit("Build", [](Scenario& scenario) {
                scenario.arena.hills = {{.centre = {5, 5}, .name = "Knoll"}};
                scenario.arena.terrain = {
                    .max = {40, 30},
                    .columns = 2,
                    .heights = std::make_shared<std::vector<float>>(std::vector{0.F, .1F, .2F, .3F})};
            });
            edited = session.document.scenario();
            QVERIFY(session.settles());
        }
        Warnings warnings;
        QVERIFY(loadScenario(path.toStdString(), warnings) == smallTown());

        Session next(recovery());
        const QString question = next.start({restore}).value(0);
        QVERIFY2(question.contains("“<b>town & co.json”") && question.contains(path), qPrintable(question));
        const QDateTime time = QDateTime::fromString(question.right(19), "yyyy-MM-dd HH:mm:ss");
        QVERIFY(start.addSecs(-1) <= time && time <= QDateTime::currentDateTime());
        QVERIFY(next.document.scenario() == edited);
        QVERIFY(next.document.isModified());
        QCOMPARE(next.document.path(), path);
    }

    void workOutlivesASecondCrashJustAfterItIsRestored() {
        crashAtWidth(50);
        QCOMPARE(Session(recovery()).start({restore}).size(), 1);
        Session third(recovery());
        QCOMPARE(third.start({restore}).size(), 1);
        QCOMPARE(third.width(), 50);
        QVERIFY(third.settles());
        QCOMPARE(filesLeft("*.autosave").size(), 1);
    }

    void theLastFinishedEditIsKeptAndNotADragUnderWay() {
        {
            Session session(recovery());
            for (int width = 41; width <= 600; ++width) { // more than the history holds
                session.widenTo(static_cast<float>(width));
            }
            QVERIFY(session.settles());
            session.widenTo(700);
            session.document.beginGesture("Drag");
            session.document.updateGesture([](Scenario& scenario) { scenario.arena.bounds.max.x = 900; });
            QVERIFY(session.settles());
        }
        Session next(recovery());
        next.start({restore});
        QCOMPARE(next.width(), 700);
    }

    void aRunningStudioIsNotTakenForACrashedOne() {
        Session first(recovery());
        first.widenTo(50);
        QVERIFY(first.settles());
        Session second(recovery());
        QVERIFY(second.start({}).isEmpty());
        second.widenTo(60);
        QVERIFY(second.settles());
        QCOMPARE(filesLeft("*.autosave").size(), 2);
        second.autosave.finish();
        QCOMPARE(filesLeft("*.autosave").size(), 1);
    }

    void onlyDiscardDestroysTheWork() {
        crashAtWidth(50);
        const std::function<void(QWidget*)> refusals[] = {
            [](QWidget* box) { QTest::keyClick(box, Qt::Key_Escape); }, [](QWidget* box) { box->close(); }};
        for (const auto& refuse : refusals) {
            Session session(recovery());
            QTimer::singleShot(0, [&] { refuse(QApplication::activeModalWidget()); });
            QWidget window;
            offerRecovery(window, session.autosave, recovery());
            QCOMPARE(session.width(), 40);
            session.autosave.finish();
            QCOMPARE(filesLeft("*.autosave").size(), 1);
        }
        QCOMPARE(Session(recovery()).start({QMessageBox::Cancel}).size(), 1);
        QCOMPARE(Session(recovery()).start({QMessageBox::Discard}).size(), 1);
        QCOMPARE(filesLeft(), QStringList());
    }

    void theNewestWorkComesFirstAndTheRestWaits() {
        crashAtWidth(50);
        crashAtWidth(60);
        for (const float width : {60.0F, 50.0F}) {
            Session session(recovery());
            QCOMPARE(session.start({restore}).value(0).contains("Older work"), width == 60);
            QCOMPARE(session.width(), width);
            session.autosave.finish();
        }
        QCOMPARE(filesLeft(), QStringList());
    }

    void nothingIsLeftOnceNothingIsUnsaved() {
        Session session(recovery());
        const std::function<void()> endings[] = {
            [&] { session.document.undo(); }, [&] { session.document.save(home_->filePath("town.json")); },
            [&] { session.document.replace(smallTown()); }, [&] { session.autosave.finish(); }};
        for (const auto& end : endings) {
            session.widenTo(session.width() + 1);
            QVERIFY(session.settles());
            QCOMPARE(filesLeft("*.autosave").size(), 1);
            end();
            QVERIFY(session.settles());
            QCOMPARE(filesLeft(), QStringList());
        }
    }

    void aDamagedCopyIsNamedAndKeptUntilDiscarded() {
        crashAtWidth(50);
        QFile file(filesLeft("*.autosave").value(0));
        for (const qint64 size : {file.size() / 2, qint64{10}, qint64{0}}) {
            QVERIFY(file.resize(size));
            const QString message = Session(recovery()).start({QMessageBox::Cancel}).value(0);
            QVERIFY2(message.contains("cannot be read") && message.contains(file.fileName()),
                     qPrintable(message));
        }
        Session(recovery()).start({QMessageBox::Discard});
        QCOMPARE(filesLeft(), QStringList());
    }

    void aFolderThatCannotBeWrittenIsReportedOnceAndTriedAgain() {
        QFile inTheWay(recovery());
        QVERIFY(inTheWay.open(QIODevice::WriteOnly));
        Session session(recovery());
        const QSignalSpy failures(&session.autosave, &Autosave::failed);
        for (const float width : {50.0F, 60.0F}) {
            session.widenTo(width);
            QVERIFY(session.settles());
            QCOMPARE(failures.size(), 1);
        }
        QVERIFY(failures[0][0].toString().contains(recovery()));

        QVERIFY(inTheWay.remove());
        session.widenTo(70);
        QVERIFY(session.settles());
        QCOMPARE(filesLeft("*.autosave").size(), 1);
    }
};

THRONG_TEST_SUITE(RecoveryTest)

} // namespace throng::studio::test

#include "recovery_test.moc"
