#include "researcher.h"
#include "steps.h"
#include "support/checks.h"
#include "support/suite.h"

#include "lab/built_in.h"

#include <QAbstractButton>
#include <QProcess>
#include <QSettings>

namespace throng::studio::test {

class StudioScreensTest : public QObject {
    Q_OBJECT

    // What reaches beyond the screen, or is too small for its text. A picture goes to THRONG_TEST_PICTURES,
    // if set.
    static QString faultsOf(const QWidget& window, const QString& name) {
        QTest::qWait(50);
        // A label may have changed just now, and each layout above it takes a turn to follow.
        for (int depth = 0; depth < 8; ++depth) {
            QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
        }
        QStringList faults;
        const QSize room = window.screen()->availableSize();
        if (window.width() > room.width() || window.height() > room.height()) {
            faults << QString("it is %1 x %2").arg(window.width()).arg(window.height());
        }
        for (const QWidget* part : window.findChildren<QWidget*>()) {
            const auto* label = qobject_cast<const QLabel*>(part);
            const auto* button = qobject_cast<const QAbstractButton*>(part);
            const QString text = label != nullptr    ? label->text()
                                 : button != nullptr ? button->text()
                                                     : QString();
            const bool isFixed = part->minimumSize() == part->maximumSize();
            if (!part->isVisible() || part->window() != &window) {
                continue;
            }
            if (part->inherits("QToolBarExtension")) {
                faults << part->parent()->objectName() + " overflows";
            }
            if (!text.isEmpty() && !isFixed &&
                part->sizePolicy().horizontalPolicy() != QSizePolicy::Ignored &&
                (label != nullptr && label->wordWrap()
                     ? label->heightForWidth(label->width()) > label->height()
                     : part->sizeHint().width() > part->width())) {
                faults << text;
            }
        }
        if (const QString folder = qEnvironmentVariable("THRONG_TEST_PICTURES"); !folder.isEmpty()) {
            QTest::qWait(500);
            screenOf(window).save(QString("%1/%2-%3-%4.png")
                                      .arg(folder)
                                      .arg(room.width())
                                      .arg(window.devicePixelRatio())
                                      .arg(name));
        }
        return faults.isEmpty() ? QString() : name + ": " + faults.join(", ") + ". ";
    }

private slots:
    void cleanup() { QSettings().clear(); }

    void theWindowItsPagesAndItsDialogsFitTheScreen() {
        const throng::test::Folder folder;
        folder.write("maze.map", "type octile\nheight 3\nwidth 4\nmap\n....\n.@@.\n....\n");
        Researcher studio(builtInScenario("night-of-waves"));
        studio.step(2);
        studio.press(Qt::Key_W); // which has the most options
        QString faults = faultsOf(studio.window, "window");
        studio.press(Qt::Key_5, Qt::AltModifier);
        faults += faultsOf(studio.window, "plots");
        studio.trigger("resetLayout");

        const auto looking = [&](const QString& name) {
            return [&faults, name](QDialog& dialog) { faults += faultsOf(dialog, name); };
        };
        for (const char* name : {"gallery", "exportForGame", "exportMetrics", "editBookmark", "about"}) {
            run(studio, name, {looking(name)});
        }
        run(studio, "import", {pathIn(folder, "maze.map"), looking("import")});

        studio.document.replace(yard());
        studio.step(10);
        studio.trigger("branch");
        studio.frame();
        faults += faultsOf(studio.window, "comparing");
        studio.trigger("keepBranch");
        studio.trigger("setUpSweep");
        studio.setLength(2, 4, 0);
        QVERIFY(studio.run());
        faults += faultsOf(studio.window, "sweep");
        studio.trigger("priceBudget");
        studio.trigger("cancelExperiments");
        QVERIFY(studio.finish());
        studio.setLength(2, 20, 0);
        QVERIFY(studio.run());
        faults += faultsOf(studio.window, "budget");
        studio.trigger("autoTune");
        QVERIFY(studio.finish());
        faults += faultsOf(studio.window, "tuning");
        QVERIFY2(faults.isEmpty(), qPrintable(faults));
    }

    void theyAlsoFitAt200Percent_data() {
        QTest::addColumn<QString>("screen");
        QTest::newRow("as 1366 x 768") << "2732x1536";
        QTest::newRow("as 960 x 540") << "1920x1080";
    }

    void theyAlsoFitAt200Percent() {
        QFETCH(QString, screen);
        QProcess test;
        test.setProcessChannelMode(QProcess::MergedChannels);
        test.start("env", {"THRONG_TEST_SCALE=2", "xvfb-run", "--auto-servernum",
                           "--server-args=-screen 0 " + screen + "x24 -nolisten tcp",
                           QCoreApplication::applicationFilePath(), "studio_screens",
                           "theWindowItsPagesAndItsDialogsFitTheScreen"});
        QVERIFY(test.waitForFinished(280'000));
        QVERIFY2(test.exitStatus() == QProcess::NormalExit && test.exitCode() == 0, test.readAll());
    }
};

THRONG_TEST_SUITE(StudioScreensTest)

} // namespace throng::studio::test

#include "studio_screens_test.moc"
