#include "designer.h"
#include "support/checks.h"
#include "support/suite.h"

#include "widgets/viewport/viewport.h"

#include <QComboBox>
#include <QLineEdit>
#include <QToolBar>
#include <QTreeView>
#include <QWindow>

namespace throng::studio::test {

// The player's start, its route and the fish's target.
class EditorMarkersTest : public QObject {
    Q_OBJECT

    static Scenario withRoute() {
        Scenario scenario = emptyYard();
        scenario.player.emplace().position = {4, 4, 0};
        scenario.player->route = {{10, 10}, {30, 10}, {30, 22}};
        return scenario;
    }

    static Scenario tank() {
        Scenario scenario = emptyYard();
        scenario.arena.bounds.max = {24, 16, 14};
        scenario.species = {{"fish", Behaviour(Model::Fish)}};
        return scenario;
    }

    static const Player& playerIn(const Designer& designer) {
        return designer.frame().scenario->player.value();
    }

private slots:
    void thePlayerIsPlacedMovedAndDeleted() {
        Designer designer;
        designer.press(Qt::Key_Y);
        designer.click({12.2F, 7.9F, 0});
        QVERIFY(designer.frame().player->position == glm::vec3(12, 8, 0));

        designer.press(Qt::Key_V);
        designer.press(Qt::Key_Escape);
        designer.drag({12, 8, 0}, {20, 11, 0});
        QVERIFY(designer.selected() == Items{playerItem});
        designer.press(Qt::Key_Right);
        QVERIFY(designer.frame().player->position == glm::vec3(21, 11, 0));
        designer.typeInto(designer.find<QLineEdit>("place.y"), "3.5");
        QVERIFY(designer.frame().player->position == glm::vec3(21, 3.5, 0));

        designer.press(Qt::Key_Delete);
        QVERIFY(!designer.frame().player);
        QCOMPARE(designer.undoSteps(), 5);
        designer.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(designer.frame().player && designer.selected() == Items{playerItem});
    }

    void aRouteIsDrawnWalkedSavedAndUndoneAsOneStep() {
        Designer designer;
        designer.pickTool("route");
        const Ring points{{5, 5}, {13, 5}, {13, 11}};
        for (const glm::vec2 point : {points[0], points[1], points[2], points[0]}) {
            designer.click({point, 0});
        }
        QVERIFY(playerIn(designer).route == points && playerIn(designer).loop);
        QCOMPARE(designer.undoSteps(), 1);
        // At 4 m/s: 8 m east, and 4 m north.
        THRONG_VERIFY_BELOW(glm::distance(designer.step(180).player->position, {13, 9, 0}), 0.15F);
        QVERIFY(designer.savedAndReopened() == designer.document.scenario());

        designer.click({20, 20, 0});
        designer.click({30, 20, 0});
        designer.press(Qt::Key_Return);
        QVERIFY(playerIn(designer).route == Ring({{20, 20}, {30, 20}}) && !playerIn(designer).loop);
        QVERIFY(playerIn(designer).position == glm::vec3(5, 5, 0));
        designer.document.undo();
        designer.document.undo();
        QVERIFY(*designer.frame().scenario == emptyYard());
    }

    void aRoutesPointsAreMovedAddedAndRemoved() {
        Designer designer(withRoute());
        designer.click({15, 10, 0});
        QVERIFY(designer.selected() == Items{routeItem});
        designer.drag({30, 22, 0}, {26, 24, 0});
        designer.doubleClick({16, 10, 0});
        QVERIFY(playerIn(designer).route == Ring({{10, 10}, {16, 10}, {30, 10}, {26, 24}}));
        QTest::keyClick(&designer.find<QComboBox>("loop"), Qt::Key_Down);
        QVERIFY(playerIn(designer).loop);

        for (const glm::vec2 point : Ring{{10, 10}, {30, 10}, {26, 24}}) {
            designer.doubleClick({point, 0});
        }
        QVERIFY(playerIn(designer).route == Ring({{16, 10}}));
        designer.press(Qt::Key_Delete);
        QVERIFY(playerIn(designer).route.empty() && designer.selected().empty());
    }

    void anOpenRouteHasNoLegBackToItsStart() {
        Designer designer(withRoute());
        designer.click({15, 10, 0});
        designer.doubleClick({15, 13, 0});
        QCOMPARE(designer.undoSteps(), 0);
    }

    void markersAreInTheOutlinerAndSurviveACut() {
        Scenario scenario = withRoute();
        scenario.target = {{20, 20, 4}};
        Designer designer(scenario);
        auto& tree = designer.find<QTreeView>("outline");
        for (const auto& [label, item] :
             {std::pair{"Player", playerItem}, {"Route", routeItem}, {"Target", targetItem}}) {
            const QModelIndex row =
                tree.model()->match(tree.model()->index(0, 0), Qt::DisplayRole, label).value(0);
            QTest::mouseClick(tree.viewport(), Qt::LeftButton, {}, tree.visualRect(row).center());
            QVERIFY(designer.selected() == Items{item});
            QCOMPARE(designer.find<QLabel>("subject").text(), label);
            QVERIFY(!row.data(Qt::DecorationRole).value<QIcon>().pixmap(14).isNull());

            designer.find<QAction>("cut").trigger();
            QVERIFY(tree.isRowHidden(row.row(), {}));
            designer.find<Editor>().leave();
            designer.find<QAction>("paste").trigger();
            QVERIFY(designer.document.scenario() == scenario);
        }
    }

    void theTargetIsDraggedWhileFishSwimAsOneStep() {
        Designer designer(tank(), OrbitCamera::Angle::Oblique);
        designer.simulation.setPlaying(true);
        designer.pickTool("target");
        designer.click({6, 8, 0});
        const auto target = [&] { return designer.frame().scenario->target.value(); };
        QVERIFY(target() == glm::vec3(6, 8, 7));

        designer.press(Qt::Key_V);
        designer.hold({6, 8, 7}, {18, 5, 7});
        QVERIFY(target() == glm::vec3(18, 5, 7));
        const std::uint64_t tick = designer.frame().tick;
        QVERIFY(eventually([&] { return designer.frame().tick > tick + 5; }));
        designer.moveTo(designer.pixelOf({17, 10, 7}));
        designer.letGo();
        QVERIFY(target() == glm::vec3(17, 10, 7));
        QCOMPARE(designer.undoSteps(), 2);

        const QPoint arrow = designer.handle(Handle::Kind::Height);
        designer.drag(arrow, arrow + designer.pixelOf({17, 10, 4}) - designer.pixelOf({17, 10, 7}));
        THRONG_VERIFY_NEAR(target().z, 4, 0.25);
        QVERIFY(glm::vec2(target()) == glm::vec2(17, 10));
        QVERIFY(designer.savedAndReopened() == designer.document.scenario());
        designer.document.undo();
        designer.document.undo();
        QVERIFY(target() == glm::vec3(6, 8, 7));
    }

    void aTankIsFramedWhole() {
        const Designer designer(tank(), OrbitCamera::Angle::Oblique);
        QRect spanned;
        for (int corner = 0; corner < 8; ++corner) {
            const QPoint pixel = designer.pixelOf({24 * (corner & 1), 8 * (corner & 2), 3.5 * (corner & 4)});
            spanned |= QRect(pixel, QSize(1, 1));
        }
        const QRect view({}, designer.surface()->size());
        QVERIFY(view.contains(spanned));
        THRONG_VERIFY_BELOW(0.9 * view.height(), spanned.height());
    }

    void everyToolBarFitsALaptopsScreenWithAnyTool() {
        Designer designer;
        for (const QAction* tool : designer.find<QToolBar>("tools").actions()) {
            if (!tool->objectName().startsWith("tool-")) {
                continue;
            }
            designer.pickTool(tool->objectName().mid(5));
            for (const QToolBar* bar : designer.window.findChildren<QToolBar*>(Qt::FindDirectChildrenOnly)) {
                THRONG_VERIFY_BELOW(bar->sizeHint().width(), bar->width() + 1);
            }
        }
        QCOMPARE(designer.window.size(), QSize(1366, 768));
    }
};

THRONG_TEST_SUITE(EditorMarkersTest)

} // namespace throng::studio::test

#include "editor_markers_test.moc"
