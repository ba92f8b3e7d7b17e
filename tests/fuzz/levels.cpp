#include "fuzz/readers.h"
#include "fuzz/trials.h"
#include "geometry/import/level.h"
#include "geometry/plain_png.h"
#include "geometry/polygon_check.h"
#include "model/scenario_json.h"

namespace throng::fuzz {
namespace {

using test::pngOf;

std::vector<std::string> sampleLevels() {
    const auto bumps = [](int x, int y, int /*channel*/) { return x * y % 3; };
    return {
        "type octile\nheight 4\nwidth 5\nmap\n..@@.\n.T..G\nS.W@.\n@....\n",
        "POLYGON ((0 0, 10 0, 10 8, 0 8, 0 0), (2 2, 4 2, 4 4, 2 2))",
        R"(GEOMETRYCOLLECTION (MULTIPOLYGON (((0 0, 5 0, 5 5, 0 0)), ((6 0, 9 0, 9 3.5, 6 0))),
POLYGON Z ((3 0 1, 7 0 1, 7 1 1, 3 0 1)), POINT (1 2)))",
        R"(<map orientation="orthogonal" width="20" height="10" tilewidth="10" tileheight="10">
<tileset firstgid="1" source="tiles.tsx"/><group name="g" offsetx="2"><objectgroup name="walls" offsety="1">
<object x="10" y="10" width="40" height="20" rotation="30"><properties><property name="height" value="2"/></properties></object>
<object x="60" y="10" width="20" height="10"><ellipse/></object><object gid="1" x="90" y="30" width="10" height="10"/>
<object x="150" y="50"><polygon points="0,0 30,0 0,10"/></object><object template="block.tx" x="20" y="70"/>
<object x="100" y="70"><polyline points="0,0 20,5 20,20"/></object></objectgroup></group>
<objectgroup><object name="player" x="5" y="5"><point/></object></objectgroup></map>)",
        R"({"type": "map", "orientation": "orthogonal", "width": 20, "height": 10, "tilewidth": 10, "tileheight": 10,
"tilesets": [{"firstgid": 1, "tilewidth": 10, "tileheight": 10, "objectalignment": "center"}],
"layers": [{"type": "objectgroup", "name": "walls", "objects": [{"x": 10, "y": 10, "width": 40, "height": 20},
{"x": 90, "y": 30, "gid": 2147483649, "width": 10, "height": 10, "properties": [{"name": "solid", "value": true}]},
{"x": 150, "y": 50, "polygon": [{"x": 0, "y": 0}, {"x": 30, "y": 0}, {"x": 0, "y": 10}]}]}]})",
        pngOf(5, 4, {}, bumps).toStdString(),
        pngOf(9, 3, {.bits = 16, .channels = 4, .interlaced = true}, bumps).toStdString(),
        pngOf(3, 3, {.palette = "aaabbbccc"}, bumps).toStdString(),
    };
}

// Else nearly every change to a picture would stop at libpng's first check.
std::string withPngChecksums(std::string_view bytes) {
    QByteArray file = QByteArray::fromStdString(std::string(bytes));
    for (qsizetype place = 8; file.startsWith("\x89PNG") && place + 12 <= file.size();) {
        const qsizetype size = qFromBigEndian<quint32>(file.constData() + place);
        if (place + size + 12 <= file.size()) {
            file.replace(place, size + 12, test::pngChunk(file.mid(place + 4, 4), file.mid(place + 8, size)));
        }
        place += size + 12;
    }
    return file.toStdString();
}

std::string neighbouringFile(const std::filesystem::path& path) {
    if (path.extension() == ".tx") {
        return R"(<template><tileset firstgid="1" source="tiles.tsx"/><object gid="1" width="9" height="9"/></template>)";
    }
    if (path.extension() == ".tsx") {
        return R"(<tileset tilewidth="10" tileheight="10"><tile id="0" class="wall"/></tileset>)";
    }
    throw InputError("there is no such file");
}

void importBytes(std::string_view bytes) {
    const Import result =
        importLevel(readLevel(withPngChecksums(bytes), "level", neighbouringFile), {.agents = 5});
    try {
        Warnings warnings;
        const Scenario saved = scenarioFromJson(toJson(result.scenario), warnings);
        checkPolygons(saved);
        tryOut(saved);
    } catch (const InputError& error) {
        require(false, (std::string("an imported level runs as it is: ") + error.what()).c_str());
    }
}

} // namespace

const Reader levelReader{"level", sampleLevels, importBytes};

} // namespace throng::fuzz
