#include "widgets/panels/properties/sheets.h"
#include "widgets/panels/properties/values.h"
#include "widgets/theme/plain_text.h"

namespace throng::studio {
namespace {

QString tr(const char* text) {
    return QObject::tr(text);
}

PropertyRow sizeRow(const Bounds& bounds) {
    const auto side = [&](int axis, const char* key, const QString& name) {
        return Number{key, name, differenceText(bounds.min[axis], bounds.max[axis]),
                      [axis](Scenario& scenario, double size) {
                          Bounds& edited = scenario.arena.bounds;
                          edited.max[axis] = static_cast<float>(edited.min[axis] + size);
                      }};
    };
    return numberRow(tr("Size"), {0.1, limits::arenaSize, "m"},
                     {side(0, "arena.width", tr("Width")), side(1, "arena.depth", tr("Depth"))},
                     tr("From west to east, and from south to north. The south-west corner stays."));
}

PropertyRow sidesRow(const Bounds& bounds, int axis, const QString& label, const QString& low,
                     const QString& high) {
    const auto side = [&](glm::vec3 Bounds::*corner, const char* key, const QString& name) {
        return Number{
            key + QString(QChar("xy"[axis])), name, valueText((bounds.*corner)[axis]),
            [=](Scenario& scenario, double place) {
                Bounds& edited = scenario.arena.bounds;
                (edited.*corner)[axis] = static_cast<float>(place);
                if (edited.size()[axis] <= 0) {
                    throw InputError(
                        tr("The %1 must lie beyond the %2").arg(high.toLower(), low.toLower()).toStdString());
                }
            }};
    };
    return numberRow(label, quantities::place,
                     {side(&Bounds::min, "arena.min.", low), side(&Bounds::max, "arena.max.", high)},
                     tr("Where these two edges lie. What is in the arena stays where it is."));
}

// Slopes and listed positions have heights of their own; all else counts from the floor.
void moveFloor(Scenario& scenario, double height) {
    Bounds& bounds = scenario.arena.bounds;
    const auto lift = [height, floor = double{bounds.min.z}](glm::vec3& point) {
        point.z = static_cast<float>(point.z - floor + height);
    };
    lift(bounds.min);
    lift(bounds.max);
    for (Slope& slope : scenario.arena.slopes) {
        lift(slope.from);
        lift(slope.to);
    }
    for (Spawn& spawn : scenario.spawns) {
        std::ranges::for_each(spawn.positions, lift);
    }
}

template <class Change>
auto onTerrain(Change change) {
    return [change](Scenario& scenario, double value) {
        if (scenario.arena.terrain) {
            change(*scenario.arena.terrain, value);
        }
    };
}

// A terrain has up to four million heights, and the sheet is made for every step of a slider's drag.
float peakOf(const Terrain& terrain) {
    static std::weak_ptr<const std::vector<float>> measured;
    static float peak = 0;
    if (measured.lock() != terrain.heights) {
        measured = terrain.heights;
        peak = std::ranges::max(*terrain.heights);
    }
    return peak;
}

void scaleToPeak(Terrain& terrain, double wanted) {
    const double peak = peakOf(terrain);
    if (peak == 0) {
        throw InputError("The terrain is flat, so it has no height to scale");
    }
    std::vector<float> heights = *terrain.heights;
    for (float& height : heights) {
        height = static_cast<float>(height / peak * wanted);
    }
    terrain.heights = std::make_shared<const std::vector<float>>(std::move(heights));
}

void addTerrainRows(std::vector<PropertyRow>& rows, const Terrain& terrain) {
    const auto corner = [&](int axis, const char* key, const QString& name) {
        return Number{key, name, valueText(terrain.min[axis]),
                      onTerrain([axis](Terrain& edited, double place) {
                          edited.max[axis] = static_cast<float>(place - edited.min[axis] + edited.max[axis]);
                          edited.min[axis] = static_cast<float>(place);
                      })};
    };
    const auto side = [&](int axis, const char* key, const QString& name) {
        return Number{key, name, differenceText(terrain.min[axis], terrain.max[axis]),
                      onTerrain([axis](Terrain& edited, double size) {
                          edited.max[axis] = static_cast<float>(edited.min[axis] + size);
                      })};
    };
    rows.push_back(headingRow(
        "terrain",
        tr("Terrain · %1 × %2 heights").arg(groupedDigits(terrain.columns), groupedDigits(terrain.rows()))));
    rows.push_back(
        numberRow(tr("Corner"), quantities::place,
                  {corner(0, "terrain.x", tr("Terrain x")), corner(1, "terrain.y", tr("Terrain y"))},
                  tr("The x and y of its south-west corner")));
    rows.push_back(numberRow(
        tr("Size"), quantities::extent,
        {side(0, "terrain.width", tr("Terrain width")), side(1, "terrain.depth", tr("Terrain depth"))},
        tr("Beyond it, the ground keeps the height of the nearest edge")));
    rows.push_back(
        numberRow(tr("Peak"), quantities::extent,
                  {{"terrain.peak", tr("Terrain peak"), valueText(peakOf(terrain)), onTerrain(scaleToPeak)}},
                  tr("Its highest point above the floor. All heights scale with it.")));
    rows.push_back(buttonRow(
        "terrain.remove", tr("Remove Terrain"), [](Scenario& scenario) { scenario.arena.terrain.reset(); },
        tr("Hills and slopes stay")));
}

} // namespace

PropertySheet arenaSheet(const Scenario& scenario) {
    const Bounds& bounds = scenario.arena.bounds;
    const auto setHeight = [](Scenario& edited, double height) {
        edited.arena.bounds.max.z = static_cast<float>(edited.arena.bounds.min.z + height);
    };
    const auto setEdges = [](Scenario& edited, std::size_t edges) {
        edited.arena.bounds.edges = static_cast<Edges>(edges);
    };
    std::vector<PropertyRow> rows{
        nameRow(scenario.name, [](Scenario& edited, const std::string& name) { edited.name = name; }),
        sizeRow(bounds),
        choiceRow("arena.edges", tr("Edges"), {tr("Solid"), tr("Wrap around"), tr("Open")},
                  static_cast<qsizetype>(bounds.edges), setEdges,
                  tr("Solid edges are walls. Over wrapping ones, agents come back in on the other side. Open "
                     "ones only frame the view and the spawns.")),
        sidesRow(bounds, 0, tr("West, east"), tr("West edge"), tr("East edge")),
        sidesRow(bounds, 1, tr("South, north"), tr("South edge"), tr("North edge")),
        numberRow(tr("Floor"), quantities::place,
                  {{"arena.floor", tr("Floor"), valueText(bounds.min.z), moveFloor}},
                  tr("The z of the lowest ground. The whole level moves with it.")),
        numberRow(tr("Height"), quantities::level,
                  {{"arena.height", tr("Height"), differenceText(bounds.min.z, bounds.max.z), setHeight}},
                  tr("Of the arena's box, above the floor"))};
    if (scenario.arena.terrain) {
        addTerrainRows(rows, *scenario.arena.terrain);
    }
    return {tr("Arena"), std::move(rows)};
}

} // namespace throng::studio
