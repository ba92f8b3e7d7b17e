#include "designer.h"
#include "steps.h"
#include "support/checks.h"
#include "support/suite.h"

#include "lab/scenario_files.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QLineEdit>
#include <QMenuBar>
#include <QRegularExpression>
#include <QSettings>
#include <QSlider>
#include <QToolButton>

namespace throng::studio::test {

class DesignerTutorialTest : public QObject {
    Q_OBJECT

    // Works the studio by the page's bold names, in their order, and finds each by the text that it shows.
    class Reader : public Designer {
    public:
        Reader() : Designer(smallTown(), OrbitCamera::Angle::Oblique) {
            const QString page = throng::test::readFile(QFINDTESTDATA("../../docs/tutorials/designer.md"));
            for (const QRegularExpressionMatch& match :
                 QRegularExpression("[*][*]([^*]+)[*][*]").globalMatch(page)) {
                names << match.captured(1).simplified();
            }
        }

        void choose(const QString& path, std::deque<Dialogs::Answer> answers = {}) {
            QCOMPARE(next(), path);
            const QWidget* menu = window.menuBar();
            QAction* command = nullptr;
            for (const QString& text : path.split(" → ")) {
                const QList<QAction*> entries = menu->actions();
                const auto found = std::ranges::find(entries, text, [](const QAction* entry) {
                    return entry->text().remove('&').remove("…");
                });
                QVERIFY2(found != entries.end() && (*found)->isEnabled(), qPrintable(path));
                command = *found;
                menu = command->menu();
            }
            const Dialogs dialogs(std::move(answers));
            command->trigger();
            QVERIFY(dialogs.allAnswered());
            frame();
        }

        void push(const QString& text) {
            QCOMPARE(next(), text);
            for (QAbstractButton* button : window.findChildren<QAbstractButton*>()) {
                const auto* tool = qobject_cast<QToolButton*>(button);
                if (button->isVisible() && button->text() == text &&
                    (tool == nullptr || tool->toolButtonStyle() != Qt::ToolButtonIconOnly)) {
                    button->click();
                    frame();
                    return;
                }
            }
            QFAIL(qPrintable("No button says " + text));
        }

        template <class Type>
        Type& input(const QString& name) {
            [&] { QCOMPARE(next(), name); }();
            for (Type* each : window.findChildren<Type*>()) {
                if (each->isVisible() && each->accessibleName() == name) {
                    return *each;
                }
            }
            qFatal("The window shows no %s.", qPrintable(name));
        }

        QString next() { return names.isEmpty() ? QString() : names.takeFirst(); }

        QStringList names;
    };

private slots:
    void cleanup() { QSettings().clear(); }

    void itsStepsLeadToASavedLevelAndAGamesFolder() {
        const throng::test::Folder folder;
        Reader studio;
        const auto zombie = [&] { return studio.document.scenario().species.at(0).behaviour; };

        studio.choose("File → New");
        studio.choose("View → Top View");
        studio.push("Wall");
        studio.drag(glm::vec3(30, 0, 0), glm::vec3(30, 40, 0));
        studio.push("Doorway");
        studio.click({30, 20, 0});
        QCOMPARE(studio.arena().obstacles.size(), 2U);
        studio.push("Route");
        for (const glm::vec3 point :
             {glm::vec3(40, 10, 0), {55, 10, 0}, {55, 30, 0}, {40, 30, 0}, {40, 10, 0}}) {
            studio.click(point);
        }
        QVERIFY(studio.document.scenario().player && studio.document.scenario().player->loop);

        auto& behaviour = studio.input<QComboBox>("Behaviour");
        const Behaviour before = zombie();
        const int preset = behaviour.findText(studio.next());
        QVERIFY(preset >= 0);
        emit behaviour.activated(preset);
        QVERIFY(zombie() != before);
        const float cohesion = zombie().cohesion;
        dragSlider(studio.input<QSlider>("Cohesion"), {0.9});
        QVERIFY(zombie().cohesion > cohesion);
        studio.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(zombie().cohesion, cohesion);

        goTo(studio, 240);
        studio.choose("View → Overlays → Lines to Scent");
        studio.choose("View → Inspect the Agent at the Centre");
        QVERIFY(eventually([&] { return studio.find<QLabel>("inspected").text().endsWith("zombie"); }));

        studio.press(Qt::Key_Less);
        QCOMPARE(studio.frame().tick, 180U);
        dragSlider(studio.input<QSlider>("Top speed"), {0.9});
        QVERIFY(eventually([&] { return studio.simulation.isComparing(); }));
        studio.push("Keep Branch");
        QVERIFY(!studio.simulation.isComparing());
        const Scenario tuned = studio.document.scenario();

        studio.activate();
        studio.push("From Above");
        QVERIFY(studio.simulation.isPlaying() && !studio.find<QWidget>("tuning").isVisible());
        studio.press(Qt::Key_Escape);
        studio.simulation.setPlaying(false);

        studio.choose("File → Save", {pathIn(folder, "yard.json")});
        Warnings warnings;
        QVERIFY(loadScenario(folder.pathOf("yard.json"), warnings) == tuned);
        studio.choose("File → Export for Game", {[&](QDialog& dialog) {
                          dialog.findChild<QAbstractButton*>("json")->click();
                          dialog.findChild<QLineEdit*>("folder")->setText(pathIn(folder, "game"));
                          auto* accept = dialog.findChild<QAbstractButton*>("accept");
                          QCOMPARE(accept->text().remove('&'), studio.next());
                          accept->click();
                      }});
        QVERIFY(QFile::exists(pathIn(folder, "game/README.md")));
        QCOMPARE(studio.names, QStringList());
    }
};

THRONG_TEST_SUITE(DesignerTutorialTest)

} // namespace throng::studio::test

#include "designer_tutorial_test.moc"
