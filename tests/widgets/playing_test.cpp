#include "designer.h"
#include "support/checks.h"
#include "support/scenes.h"
#include "support/suite.h"

#include "lab/built_in.h"
#include "widgets/panels/insight/overlay_menu.h"
#include "widgets/play/game.h"
#include "widgets/viewport/viewport.h"

#include <QWindow>

#include <numbers>

namespace throng::studio::test {

using namespace throng::test;

namespace {

// The player stands at (10, 15), facing east. Agents 0 and 1 stand in line before it, and agent 2 behind the
// wall that runs north of it. None of them moves.
Scenario range() {
    Scenario scenario = field(40, 30);
    scenario.species[0].behaviour = coasting();
    addObstacle(scenario, box(4, 20, 16, 21));
    addAgents(scenario, {{16, 15, 0}, {20, 15, 0}, {10, 24, 0}});
    scenario.player.emplace().position = {10, 15, 0};
    return scenario;
}

// Plays with keys and the screen's own pointer.
class Gamer : public Designer {
public:
    explicit Gamer(Qt::Key mode, Scenario scenario = range())
        : Designer(std::move(scenario), OrbitCamera::Angle::Oblique) {
        editorsView = camera().viewProjection();
        press(mode);
        if (!eventually([this] {
                return frame().player && player().driven && surface()->width() == window.width() &&
                       camera().size() == surface()->size();
            })) {
            qFatal("The player was never taken over.");
        }
    }

    Game& game() const { return find<Game>(); }
    const OrbitCamera& camera() const { return find<Viewport>().camera(); }
    PlayerState player() const { return *frame().player; }
    void down(Qt::Key key) { QTest::keyPress(window.windowHandle(), key); }
    void up(Qt::Key key) { QTest::keyRelease(window.windowHandle(), key); }
    void shoot() const { QTest::mouseClick(surface(), Qt::LeftButton); }

    // How far the keys take the player in half a second, with the run paused.
    glm::vec2 walk(std::initializer_list<Qt::Key> keys) {
        const glm::vec3 start = player().position;
        for (const Qt::Key key : keys) {
            down(key);
        }
        step(30);
        for (const Qt::Key key : keys) {
            up(key);
        }
        return step(5).player->position - start;
    }

    // To the right and down, at 0.15° for each pixel.
    void turn(QPoint degrees) {
        constexpr int strokes = 10;
        for (int stroke = 0; stroke < strokes; ++stroke) {
            const QVector3D before = camera().forward();
            // Qt drops a move that ends where the last one that it saw did, so no two are alike.
            const QPoint wobble(2 * stroke + 1 - strokes, 0);
            QCursor::setPos(QCursor::pos() + degrees / (0.15 * strokes) + wobble);
            if (!eventually([&] { return camera().forward() != before; })) {
                qFatal("The mouse did not turn the view.");
            }
        }
    }

    std::vector<std::uint32_t> alive() const {
        std::vector<std::uint32_t> ids;
        for (const Agent& agent : frame().agents) {
            ids.push_back(agent.id);
        }
        std::ranges::sort(ids);
        return ids;
    }

    QString figure(const QString& name) const {
        frame();
        const Hud hud = game().view()->hud;
        return std::ranges::find(hud.figures, name, &Hud::Figure::name)->value;
    }

    bool showsHit() const {
        return std::ranges::any_of(game().view()->overlay.marks, [](const Overlay::Mark& mark) {
            return (mark.colour & RGB_MASK) == (Overlay::warningColour & RGB_MASK);
        });
    }

    QMatrix4x4 editorsView;
};

using Ids = std::vector<std::uint32_t>;

} // namespace

#define THRONG_VERIFY_WALKED(shift, east, north)                                                             \
    THRONG_VERIFY_BELOW(glm::distance(shift, glm::vec2(east, north)), 0.02F)

class PlayingTest : public QObject {
    Q_OBJECT

private slots:
    void keysWalkAsSeenFromTheEyes() {
        Gamer gamer(Qt::Key_F5);
        QVERIFY(gamer.simulation.isPlaying());
        gamer.press(Qt::Key_Space);
        const auto walks = [&](std::initializer_list<Qt::Key> keys, float east, float north) {
            const glm::vec2 shift = gamer.walk(keys);
            THRONG_VERIFY_WALKED(shift, east, north);
        };
        walks({Qt::Key_W}, 2, 0);
        walks({Qt::Key_A}, 0, 2);
        walks({Qt::Key_Down}, -2, 0);
        walks({Qt::Key_Right}, 0, -2);
        walks({Qt::Key_W, Qt::Key_S}, 0, 0);
        gamer.turn({90, 0});
        walks({Qt::Key_W}, 0, -2);
        walks({Qt::Key_W, Qt::Key_D}, -std::numbers::sqrt2_v<float>, -std::numbers::sqrt2_v<float>);

        // What lies straight ahead at eye height is under the crosshair.
        const QPointF seen = gamer.camera().pixelOf(toQt(gamer.player().position + glm::vec3(0, -5, 1.6F)));
        THRONG_VERIFY_BELOW(QLineF(seen, QRectF({}, gamer.camera().size()).center()).length(), 1.0);
        QCOMPARE(gamer.editor().tool(), ToolKind::Select);
        QCOMPARE(gamer.undoSteps(), 0);
    }

    void aWallStopsThePlayerInALiveRun() {
        Gamer gamer(Qt::Key_F5);
        gamer.turn({-90, 0});
        const double start = gamer.frame().time;
        gamer.down(Qt::Key_W);
        QVERIFY(eventually([&] { return gamer.frame().time > start + 3; }));
        gamer.up(Qt::Key_W);
        THRONG_VERIFY_NEAR(gamer.player().position.y, 20 - 0.25, 0.01);
        THRONG_VERIFY_NEAR(gamer.player().position.x, 10, 0.05);
    }

    // It can neither see nor chase, so only scent can move it.
    void aWalkLeavesScentThatAZombieFollows() {
        Scenario scenario = field(40, 30);
        Behaviour& sniffer = scenario.species[0].behaviour;
        sniffer.wander = sniffer.chase = 0;
        sniffer.scentRadius = 3;
        addAgents(scenario, {{9, 15, 0}});
        scenario.player.emplace().position = {10, 15, 0};
        Gamer gamer(Qt::Key_F5, scenario);
        gamer.press(Qt::Key_Space);
        QCOMPARE(gamer.step(60).agents[0].position.x, 9);
        for (int stretch = 0; stretch < 4; ++stretch) {
            gamer.walk({Qt::Key_W});
        }
        QCOMPARE(gamer.figure("Reached you"), "1");
        THRONG_VERIFY_BELOW(16, gamer.step(480).agents[0].position.x);
    }

    void aClickRemovesTheFirstInLineAndNobodyBehindAWall() {
        Gamer gamer(Qt::Key_F5);
        QVERIFY(!gamer.showsHit());
        bool shown = false;
        connect(&gamer.simulation, &LiveSimulation::frameArrived, this,
                [&] { shown = shown || gamer.showsHit(); });
        gamer.turn({0, -30});
        gamer.shoot();
        QCOMPARE(gamer.alive(), Ids({0, 1, 2}));
        QVERIFY(!shown);

        gamer.turn({0, 30});
        gamer.shoot();
        QCOMPARE(gamer.alive(), Ids({1, 2}));
        QCOMPARE(gamer.figure("Shot"), "1");
        QVERIFY(shown);

        gamer.turn({-90, 0});
        gamer.shoot();
        QCOMPARE(gamer.alive(), Ids({1, 2}));
        gamer.document.edit("Delete", [](Scenario& scenario) { scenario.arena.obstacles.clear(); });
        gamer.shoot();
        QCOMPARE(gamer.alive(), Ids({1}));
    }

    void quickClicksAreAllShots() {
        Scenario scenario = range();
        addAgents(scenario, {{24, 15, 0}, {26, 15, 0}, {28, 15, 0}});
        Gamer gamer(Qt::Key_F5, scenario);
        for (int shot = 0; shot < 4; ++shot) {
            gamer.game().shoot();
        }
        QCOMPARE(gamer.alive(), Ids({2, 5}));
    }

    void nobodyIsShotWhilePaused() {
        Gamer gamer(Qt::Key_F5);
        gamer.press(Qt::Key_Space);
        gamer.shoot();
        gamer.step(2);
        QCOMPARE(gamer.alive(), Ids({0, 1, 2}));
        gamer.press(Qt::Key_Space);
        gamer.shoot();
        QCOMPARE(gamer.alive(), Ids({1, 2}));
    }

    void aPlayerAddedAmongFishStandsAsideAndSeesThem() {
        Gamer gamer(Qt::Key_F5, builtInScenario("bait-ball"));
        gamer.press(Qt::Key_Space);
        const Frame& frame = gamer.frame();
        const OrbitCamera& camera = gamer.camera();
        const auto seen = std::ranges::count_if(frame.agents, [&](const Agent& fish) {
            return camera.depthOf(toQt(fish.position)) > 3 &&
                   QRectF({}, camera.size()).contains(camera.pixelOf(toQt(fish.position)));
        });
        THRONG_VERIFY_BELOW(0.9 * std::ssize(frame.agents), seen);
    }

    void fromAboveTheCameraFollowsAndThePointerAims() {
        Gamer gamer(Qt::Key_F6);
        gamer.press(Qt::Key_Space);
        const auto shootAt = [&](glm::vec3 place) {
            gamer.press(Qt::Key_Space);
            QTest::mouseClick(gamer.surface(), Qt::LeftButton, {}, gamer.pixelOf(place));
            gamer.press(Qt::Key_Space);
        };
        shootAt({10, 24, 0.9F});
        shootAt({24, 15, 0.8F});
        QCOMPARE(gamer.alive(), Ids({1, 2}));

        const glm::vec2 shift = gamer.walk({Qt::Key_W});
        THRONG_VERIFY_WALKED(shift, 0, 2);
        THRONG_VERIFY_BELOW(
            QLineF(gamer.pixelOf({10, 17, 0}), QRectF({}, gamer.camera().size()).center()).length(), 2.0);
        shootAt({20, 15, 0.9F});
        QCOMPARE(gamer.alive(), Ids({2}));
    }

    void theHudCountsWavesAndTime() {
        Scenario scenario = range();
        scenario.spawns.push_back({.id = 7, .count = 1, .time = 70});
        scenario.spawns.push_back({.id = 8, .count = 1, .start = SpawnStart::Cleared});
        Gamer gamer(Qt::Key_F5, scenario);
        gamer.press(Qt::Key_Space);
        QCOMPARE(gamer.figure("Waves"), "2 to come");
        gamer.step(static_cast<int>(71 * 60 + 30 - gamer.frame().tick));
        QCOMPARE(gamer.figure("Wave"), "1 / 2");
        QCOMPARE(gamer.figure("Paused"), "1:11");
    }

    void theFirstPersonPictureHasASkyAboveAWall() {
        Gamer gamer(Qt::Key_F5);
        gamer.press(Qt::Key_Space);
        gamer.turn({-90, 0});
        QVERIFY(eventually([&] {
            const QImage picture = gamer.picture();
            const QColor sky = picture.pixelColor(gamer.pixelOf({11, 20, 3.8F}));
            const QColor wall = picture.pixelColor(gamer.pixelOf({11, 20, 2.5F}));
            return sky.blue() > sky.red() + 12 && sky.blue() > 35 && wall.red() > sky.red() + 20 &&
                   picture.pixelColor(picture.rect().center() + QPoint(8, 0)).lightness() > 180;
        }));
    }

    void stoppingGivesBackTheMouseTheCameraAndTheRoute_data() {
        QTest::addColumn<bool>("byEscape");
        QTest::newRow("escape") << true;
        QTest::newRow("another window takes the focus") << false;
    }

    void stoppingGivesBackTheMouseTheCameraAndTheRoute() {
        const QFETCH(bool, byEscape);
        Scenario scenario = range();
        scenario.player->route = {{2, 2}};
        Gamer gamer(Qt::Key_F5, scenario);
        QCOMPARE(gamer.surface()->cursor().shape(), Qt::BlankCursor);
        gamer.down(Qt::Key_W);
        QWidget other;
        if (byEscape) {
            gamer.press(Qt::Key_Escape);
        } else {
            other.show();
            QVERIFY(eventually([&] {
                other.activateWindow();
                return other.isActiveWindow();
            }));
            other.hide();
        }
        QVERIFY(!gamer.player().driven);
        QVERIFY(!gamer.camera().isFirstPerson() && !gamer.find<QAction>("first-person").isChecked());
        QVERIFY(gamer.surface()->cursor().shape() != Qt::BlankCursor);
        QVERIFY(eventually([&] { return gamer.camera().viewProjection() == gamer.editorsView; }));
        QVERIFY(gamer.find<QWidget>("tuning").isVisible());
        QVERIFY(eventually([&] { return glm::distance(gamer.player().position, {2, 2, 0}) < 0.1F; }));
        gamer.press(Qt::Key_B);
        QCOMPARE(gamer.editor().tool(), ToolKind::Box);

        // W was never seen to come up.
        gamer.press(Qt::Key_F5);
        const glm::vec3 start = gamer.player().position;
        gamer.press(Qt::Key_Shift);
        QVERIFY(gamer.step(20).player->position == start);
    }

    void theEditorsKeysDoNothingInPlay() {
        Gamer gamer(Qt::Key_F5);
        gamer.editor().bench().selection.set({{ItemKind::Obstacle, 0}});
        for (const Qt::Key key :
             {Qt::Key_B, Qt::Key_W, Qt::Key_Delete, Qt::Key_Backspace, Qt::Key_Left, Qt::Key_T}) {
            gamer.press(key);
        }
        gamer.press(Qt::Key_D, Qt::ControlModifier);
        QCOMPARE(gamer.editor().tool(), ToolKind::Select);
        QVERIFY(gamer.document.scenario() == range());
        QVERIFY(gamer.camera().isFirstPerson());

        gamer.press(Qt::Key_R, Qt::ControlModifier);
        gamer.frame();
        QVERIFY(gamer.player().driven);
    }

    void overlaysCanBeSwitchedButAFollowedAgentLeavesTheEyesAlone() {
        Gamer gamer(Qt::Key_F5);
        const QAction& overlay = *gamer.find<OverlayMenu>().actions().front();
        const bool shown = overlay.isChecked();
        for (const bool expected : {!shown, shown}) {
            gamer.press(overlay.shortcut()[0].key(), overlay.shortcut()[0].keyboardModifiers());
            QCOMPARE(overlay.isChecked(), expected);
        }
        const QMatrix4x4 seen = gamer.camera().viewProjection();
        gamer.find<Viewport>().centreOn({20, 15, 0});
        QCOMPARE(gamer.camera().viewProjection(), seen);
    }

    void playingAddsAPlayerAtAFreePlaceAsOneUndoStep() {
        Scenario scenario = emptyYard();
        addObstacle(scenario, box(14, 10, 26, 20));
        Gamer gamer(Qt::Key_F6, scenario);
        QCOMPARE(gamer.undoSteps(), 1);
        THRONG_VERIFY_BELOW(1, distanceTo({box(14, 10, 26, 20)}, gamer.document.scenario().player->position));
        gamer.document.undo();
        QCOMPARE(gamer.game().mode(), Game::Mode::Off);
        QVERIFY(*gamer.frame().scenario == scenario && !gamer.frame().player);
    }
};

THRONG_TEST_SUITE(PlayingTest)

} // namespace throng::studio::test

#include "playing_test.moc"
