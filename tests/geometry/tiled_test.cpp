#include "imports.h"
#include "lab/scenario_files.h"
#include "support/checks.h"
#include "support/program.h"
#include "support/scenes.h"
#include "support/suite.h"

#include <numbers>

using namespace throng;
using namespace throng::test;

namespace {

// 20 × 10 tiles of 10 pixels, so pixel (x, y) is (x / 10, 10 − y / 10) m.
QByteArray mapOf(const QByteArray& content) {
    return "<map orientation='orthogonal' width='20' height='10' tilewidth='10' tileheight='10'>\n" +
           content + "</map>";
}

QByteArray layerOf(const QByteArray& objects, const QByteArray& name = "Objects") {
    return "<objectgroup name='" + name + "'>" + objects + "</objectgroup>";
}

// `others` holds more attributes.
QByteArray square(const QByteArray& name, const QByteArray& others = {}, const QByteArray& content = {}) {
    return "<object name='" + name + "' x='10' y='10' width='10' height='10' " + others + ">" + content +
           "</object>";
}

QByteArray propertyOf(const QByteArray& name, const QByteArray& value) {
    return "<properties><property name='" + name + "' value='" + value + "'/></properties>";
}

QString wallNames(const Import& result) {
    QStringList names;
    for (const Obstacle& obstacle : result.scenario.arena.obstacles) {
        names.append(QString::fromStdString(obstacle.name));
    }
    return names.join(' ');
}

bool hasCorners(const Import& result, std::size_t obstacle, const Ring& corners) {
    const Ring& polygon = result.scenario.arena.obstacles.at(obstacle).polygon;
    return std::is_permutation(polygon.begin(), polygon.end(), corners.begin(), corners.end(),
                               [](glm::vec2 a, glm::vec2 b) { return glm::distance(a, b) < 1e-4; });
}

Import importedFrom(const Folder& folder, const QString& name, const ImportOptions& options = {}) {
    return importLevel(loadLevel(folder.pathOf(name)), options);
}

} // namespace

class TiledTest : public QObject {
    Q_OBJECT

private slots:
    void shapesTurnClockwiseAboutTheirPositionAndYPointsDown() {
        const Import result = imported(
            mapOf(layerOf("<object x='10' y='10' width='40' height='20'/>"
                          "<object x='100' y='10' width='40' height='20' rotation='90'/>"
                          "<object x='150' y='50' rotation='-90'><polygon points='0,0 30,0 0,10'/></object>"
                          "<object x='10' y='50' width='50' height='10' rotation='36.8698976'/>")));
        QCOMPARE(notesOf(result), "");
        QVERIFY(result.scenario.arena.bounds.max == glm::vec3(20, 10, 10));
        QVERIFY(hasCorners(result, 0, box(1, 7, 5, 9)));
        QVERIFY(hasCorners(result, 1, box(8, 5, 10, 9)));
        QVERIFY(hasCorners(result, 2, {{15, 5}, {15, 8}, {16, 5}}));
        QVERIFY(hasCorners(result, 3, {{1, 5}, {5, 2}, {4.4, 1.2}, {0.4, 4.2}}));
        THRONG_VERIFY_NEAR(result.freeArea, 200 - 8 - 8 - 1.5 - 5, 1e-4);
    }

    void anEllipseKeepsItsAreaAndTurnsAboutItsCorner() {
        const Import result = imported(mapOf(
            layerOf("<object x='100' y='10' width='80' height='20' rotation='90'><ellipse/></object>")));
        THRONG_VERIFY_NEAR(result.freeArea, 200 - std::numbers::pi * 4, 1e-3);
        for (const glm::vec2 point : result.scenario.arena.obstacles.at(0).polygon) {
            THRONG_VERIFY_NEAR(std::hypot(point.x - 9, (point.y - 5) / 4), 1, 0.005);
        }
    }

    void theOffsetsOfLayersAndGroupsAddUp() {
        const Import result = imported(mapOf("<group offsetx='30' offsety='5'><group "
                                             "offsety='10'><objectgroup offsetx='-10' offsety='5'>" +
                                             square("a") + "</objectgroup></group>" + layerOf(square("b")) +
                                             "</group>" + layerOf(square("c"))),
                                       {.cellSize = 2});
        QVERIFY(hasCorners(result, 0, box(6, 12, 8, 14)));
        QVERIFY(hasCorners(result, 1, box(8, 15, 10, 17)));
        QVERIFY(hasCorners(result, 2, box(2, 16, 4, 18)));
    }

    void aTileObjectStandsOnItsTilesetsAlignment() {
        const Import result =
            imported(mapOf("<tileset firstgid='1' tilewidth='20' tileheight='30'/>"
                           "<tileset firstgid='9' tilewidth='20' tileheight='20' objectalignment='center'>"
                           "<tileoffset x='5' y='0'/></tileset>" +
                           layerOf("<object gid='2147483649' x='10' y='50'/>"
                                   "<object gid='1' x='50' y='50' width='40' height='10' rotation='90'/>"
                                   "<object gid='9' x='100' y='50' width='40' height='20'/>")));
        QVERIFY(hasCorners(result, 0, box(1, 5, 3, 8)));
        QVERIFY(hasCorners(result, 1, box(5, 1, 6, 5)));
        QVERIFY(hasCorners(result, 2, box(9, 4, 13, 6)));
    }

    void anObjectOverridesItsTemplateAndInheritsTheRest() {
        const Folder folder;
        std::filesystem::create_directory(folder.pathOf("parts"));
        folder.write("parts/wedge.tx", "<template><object name='wedge' type='Wall' rotation='90'>"
                                       "<polygon points='0,0 20,0 0,10'/></object></template>");
        folder.write("parts/crate.tj",
                     R"({"type": "template", "tileset": {"firstgid": 1, "source": "../things.tsx"},
                                           "object": {"gid": 3, "width": 10, "height": 10}})");
        folder.write("things.tsx", "<tileset objectalignment='topleft'><tile id='2' type='Wall'/></tileset>");
        folder.write("a.tmx", mapOf(layerOf(
                                  "<object template='parts/wedge.tx' x='50' y='10'/>"
                                  "<object template='Parts\\Wedge.tx' name='own' x='80' y='10' rotation='0'/>"
                                  "<object template='parts/crate.tj' name='crate' x='0' y='0' width='30'/>"
                                  "<object template='parts/wedge.tx' type='Trigger' x='50' y='50'/>"
                                  "<object template='lost.tx' x='50' y='50'/>")));
        const Import result = importedFrom(folder, "a.tmx", {.classes = {"wall"}});
        QCOMPARE(wallNames(result), "wedge own crate");
        QVERIFY(hasCorners(result, 0, {{5, 9}, {5, 7}, {4, 9}}));
        QVERIFY(hasCorners(result, 1, {{8, 9}, {10, 9}, {8, 8}}));
        QVERIFY(hasCorners(result, 2, box(0, 9, 3, 10)));
        THRONG_VERIFY_CONTAINS(notesOf(result), "the template \"lost.tx\" is missing");

        folder.write("parts/wedge.tx", "<template>\n<object width='wide'/></template>");
        THRONG_VERIFY_CONTAINS(errorOf([&] { importedFrom(folder, "a.tmx"); }),
                               "a.tmx: the template \"parts/wedge.tx\": line 2: width must be a number");
    }

    void jsonGivesWhatXmlDoes() {
        const Import xml = imported(
            mapOf("<layer name='Grass'/><group name='Town' offsetx='7'>" +
                  layerOf(square("round", "rotation='30'", "<ellipse/>") +
                          square("ghost", {}, propertyOf("solid", "false")) +
                          "<object name='hut' x='50' y='50'><polygon points='0,0 30.5,0 0,10'/></object>"
                          "<object x='1' y='1'><point/></object>") +
                  "</group>"));
        const Import json =
            imported(R"({"type": "map", "width": 20, "height": 10, "tilewidth": 10, "tileheight": 10,
            "layers": [{"type": "tilelayer", "name": "Grass", "data": [1, 2]},
              {"type": "group", "name": "Town", "offsetx": 7, "layers": [{"type": "objectgroup", "name": "Objects", "objects": [
                {"name": "round", "x": 10, "y": 10, "width": 10, "height": 10, "rotation": 30, "ellipse": true},
                {"name": "ghost", "x": 10, "y": 10, "width": 10, "height": 10, "visible": true,
                 "properties": [{"name": "solid", "type": "bool", "value": false}]},
                {"name": "hut", "x": 50, "y": 50, "polygon": [{"x": 0, "y": 0}, {"x": 30.5, "y": 0}, {"x": 0, "y": 10}]},
                {"x": 1, "y": 1, "point": true}]}]}]})");
        QCOMPARE(wallNames(json), "round hut");
        QVERIFY(json.scenario == xml.scenario);
        QCOMPARE(notesOf(json), notesOf(xml));
    }

    void badJsonIsNeitherGuessedAtNorTakenForXml() {
        const Folder folder;
        const auto errorIn = [&](const QByteArray& start, const QByteArray& members) {
            folder.write("a.tmj", start + R"({"width": 9, "height": 9, "tilewidth": 8, "tileheight": 8,
                "layers": [{"type": "objectgroup", "objects": [{"width": 8, "height": 8, )" +
                                      members + "}]}]}");
            return errorOf([&] { importedFrom(folder, "a.tmj"); });
        };
        QCOMPARE(errorIn("", R"("gid": null, "name": null)"), "no error");
        THRONG_VERIFY_CONTAINS(errorIn("", R"("x": null)"), "layers[0].objects[0]: x must be a number");
        THRONG_VERIFY_CONTAINS(errorIn("// my map\n", R"("x": 1)"), "JSON has no comments");
    }

    void layersAndClassesChooseTheWalls() {
        const QByteArray map =
            mapOf("<group name='Castle'>" +
                  layerOf(square("a", "type='Stone'") + square("b", "class='Wood'"), "Keep") +
                  layerOf(square("c"), "Yard") + "</group>" + layerOf(square("d", "type='Stone'"), "Field"));
        QCOMPARE(wallNames(imported(map, {.layers = {"keep", "Field"}})), "a b d");
        QCOMPARE(wallNames(imported(map, {.layers = {"Castle"}})), "a b c");
        QCOMPARE(wallNames(imported(map, {.layers = {"Castle/Yard"}})), "c");
        QCOMPARE(wallNames(imported(map, {.classes = {"Stone"}})), "a d");
        const Import both = imported(map, {.layers = {"Castle"}, .classes = {"Stone"}});
        QCOMPARE(wallNames(both), "a");
        QCOMPARE(both.outlinesLeftOut.size(), 3U);
        THRONG_VERIFY_CONTAINS(notesOf(both),
                               "left out: 1 shape of class \"Wood\" in the layer \"Castle/Keep\"");
        THRONG_VERIFY_CONTAINS(errorOf([&] { imported(map, {.layers = {"Kepp"}}); }),
                               "did you mean \"Keep\"?");
        THRONG_VERIFY_CONTAINS(errorOf([&] { imported(map, {.classes = {"Stones"}}); }),
                               "did you mean \"Stone\"?");
    }

    void withNoChoiceNamesAndPropertiesDecide() {
        const QByteArray mixed =
            layerOf(square("plain") + square("tree", "type='Tree'") + square("t", "type='Trigger'") +
                    square("spawn point") + square("hidden", "visible='0'") + square("tile", "gid='1'"));
        QCOMPARE(wallNames(imported(mapOf(mixed))), "plain tree");
        const QByteArray body = layerOf(square("body", "gid='1'", propertyOf("bodyType", "static")));
        QCOMPARE(wallNames(imported(mapOf(mixed + body))), "plain body");
        const QByteArray named = "<objectgroup name='FloorCollisions' visible='0'>" + square("named") +
                                 "</objectgroup>" + layerOf(square("vine"), "wall decoration") +
                                 layerOf(square("mist"), "no collision");
        QCOMPARE(wallNames(imported(mapOf(mixed + body + named))), "body named");
    }

    void aCamerasBoundsAreNoWall() {
        QCOMPARE(
            wallNames(imported(mapOf(layerOf(square("a"), "Camera Bounds") + layerOf(square("b"), "Rocks")))),
            "b");
    }

    void aLineIsARouteUnlessItIsGivenAWidthOrCalledAWall() {
        const QByteArray line = "<object x='10' y='50'><polyline points='0,0 100,0'/></object>";
        THRONG_VERIFY_CONTAINS(notesOf(imported(mapOf(layerOf(line)))),
                               "left out: 1 line in the layer \"Objects\"");
        QVERIFY(hasCorners(imported(mapOf(layerOf(line)), {.lineWidth = 1}), 0, box(1, 4.5, 11, 5.5)));
        QVERIFY(hasCorners(imported(mapOf(layerOf(line, "Walls"))), 0, box(1, 4.9, 11, 5.1)));
    }

    void theLongestLineIsAWallAndALongerOneIsLeftOut() {
        QByteArray points;
        for (int point = 0; point < 2'000; ++point) {
            points += QByteArray::number(10 * point) + "," + QByteArray::number(point % 2 * 10) + " ";
        }
        const auto importedWith = [&](const QByteArray& more) {
            return imported(mapOf(
                layerOf("<object y='50'><polyline points='" + points + more + "'/></object>", "Walls")));
        };
        QCOMPARE(importedWith("").scenario.arena.obstacles.size(), 1U);
        THRONG_VERIFY_CONTAINS(notesOf(importedWith("20000,0")), "is a line of more than 2,000 points");
    }

    void anInfiniteMapIsAsLargeAsWhatIsDrawn() {
        const Import result =
            imported(mapOf("<layer><data><chunk x='-16' y='0' width='16' height='16'/></data></layer>" +
                           layerOf("<object x='20' y='-25' width='20' height='10'/>"))
                         .replace("<map", "<map infinite='1'"));
        QVERIFY(result.scenario.arena.bounds.max == glm::vec3(20, 19, 10));
        QVERIFY(hasCorners(result, 0, box(18, 17.5, 20, 18.5)));
    }

    void whateverIsLeftOutIsNamed() {
        const Import result = imported(mapOf(
            "<imagelayer name='Sky'/>" +
            layerOf(square("kept") + square("sign", {}, "<text>Hello</text>") +
                    "<object><point/></object>\n"
                    "<object id='7' name='bow'><polygon points='0,0 20,20 20,0 0,20'/></object>\n"
                    "<object id='8' x='5' y='5'/><object id='9' x='900' y='5' width='9' height='9'/>")));
        QCOMPARE(wallNames(result), "kept");
        QCOMPARE(notesOf(result), "left out: layers of tiles or pictures: \"Sky\"\n"
                                  "left out: points (1) and texts (1)\n"
                                  "line 3: the object 7 \"bow\" is left out: it crosses itself near (1, 9)\n"
                                  "line 4: the object 8 is left out: it has no area\n"
                                  "line 4: the object 9 is left out: it lies outside the map\n");
    }

    void aBadMapNamesThePlaceAndTheCause() {
        const QByteArray map = mapOf(layerOf(square("a")));
        const auto errorWith = [&](const char* part, const QByteArray& replacement) {
            return errorOf([&] { imported(QByteArray(map).replace(part, replacement)); });
        };
        THRONG_VERIFY_CONTAINS(errorWith("orthogonal", "isometric"), "only orthogonal maps");
        THRONG_VERIFY_CONTAINS(errorWith("x='10'", "x='1,5'"),
                               "line 2: x must be a number such as 12.5, not \"1,5\"");
        THRONG_VERIFY_CONTAINS(errorWith("tilewidth='10'", "tilewidth='0'"), "needs a tilewidth above 0");
        THRONG_VERIFY_CONTAINS(errorWith("</objectgroup></map>", ""), "may have been cut off");
        THRONG_VERIFY_CONTAINS(errorWith("map", "tileset"), "this is a \"tileset\", not a map");
        THRONG_VERIFY_CONTAINS(errorWith("name='a'", "name='caf\xE9'"),
                               "line 2: the text is not valid \"UTF-8\"");
        THRONG_VERIFY_CONTAINS(errorWith("</object>", "<polygon points='0,0 1,5,2 3,3'/></object>"),
                               "not \"1,5,2\"");
        THRONG_VERIFY_CONTAINS(errorOf([] {
                                   imported(mapOf(QByteArray("<group>").repeated(9'999) +
                                                  QByteArray("</group>").repeated(9'999)));
                               }),
                               "nested more than 64 levels");
    }
};

THRONG_TEST_SUITE(TiledTest)
#include "tiled_test.moc"
