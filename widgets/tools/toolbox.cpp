#include "widgets/tools/toolbox.h"

#include "widgets/theme/plain_text.h"
#include "widgets/tools/drag_tool.h"
#include "widgets/tools/edits.h"
#include "widgets/tools/fitting.h"
#include "widgets/tools/markers.h"
#include "widgets/tools/path_tool.h"
#include "widgets/tools/select_tool.h"

namespace throng::studio {
namespace {

QString joined(const QStringList& parts) {
    return parts.join("  ·  ");
}

QString heightText(double metres) {
    return Tool::tr("%1 m high").arg(measureText(metres));
}

QString steepnessText(double gradient) {
    return QString("%1°").arg(std::round(degreesOf({1, gradient})));
}

void addObstacle(const Workbench& bench, Draft& draft, const QString& kind, const Region& region) {
    draft.items.insert(addItem(draft.scenario, Obstacle{.polygon = region.polygon,
                                                        .holes = region.holes,
                                                        .height = static_cast<float>(bench.options.height),
                                                        .name = kind.toStdString() + " 1"}));
}

void makeBox(const Workbench& bench, Draft& draft, Point from, Point to) {
    draft.measure = joined({sizeText(to - from), heightText(bench.options.height)});
    addObstacle(bench, draft, Tool::tr("Box"), {rectangle(from, to)});
}

void makePillar(const Workbench& bench, Draft& draft, Point centre, Point rim) {
    const auto radius = static_cast<float>(lengthOf(rim - centre));
    // Enough corners to stay within about 2 cm of the circle.
    const int corners = 4 * std::clamp(static_cast<int>(std::ceil(4 * std::sqrt(radius))), 3, 16);
    draft.measure =
        joined({Tool::tr("%1 m across").arg(measureText(2 * radius)), heightText(bench.options.height)});
    addObstacle(bench, draft, Tool::tr("Pillar"), {circle(centre, radius, corners)});
}

void makeWall(const Workbench& bench, Draft& draft, const Ring& points, bool closed) {
    draft.measure = joined({draft.measure, Tool::tr("%1 m thick").arg(measureText(bench.options.thickness))});
    for (const Region& region : thickened(points, closed, static_cast<float>(bench.options.thickness))) {
        addObstacle(bench, draft, Tool::tr("Wall"), region);
    }
}

void makePolygon(const Workbench& bench, Draft& draft, const Ring& points, bool /*closed*/) {
    if (!flawOf({points})) {
        draft.measure = joined({draft.measure, Tool::tr("%1 m²").arg(measureText(areaOf({points})))});
    }
    addObstacle(bench, draft, Tool::tr("Polygon"), {points});
}

void makeDoorway(const Workbench& bench, Draft& draft, Point from, Point to) {
    draft.measure = Tool::tr("%1 m wide").arg(measureText(bench.options.doorwayWidth));
    draft.cut = {.polygon = band(from, to, bench.options.doorwayWidth), .height = 0};
    draft.items = cutPassage(draft.scenario, from, to, bench.options.doorwayWidth);
    for (const Item item : draft.items) {
        draft.cut->height = std::max(draft.cut->height, heightOf(draft.scenario, item).value_or(0));
    }
}

void placeDoorway(const Workbench& bench, Draft& draft, const Pointer& pointer) {
    const std::optional<Hit> hit = bench.picker().obstacleAt(pointer.pixel);
    if (!hit) {
        return;
    }
    const Region solid = footprintOf(bench.scenario(), hit->item);
    EdgePlace place = nearestEdge(solid, Point(hit->point));
    // It slides along its edge to the grid, but not past the edge's ends.
    const Point along = place.edge.b - place.edge.a;
    const Point inset = along * std::min(bench.options.doorwayWidth / 2 / lengthOf(along), 0.499);
    place.point = Wall{place.edge.a + inset, place.edge.b - inset}.closestTo(
        bench.snapping(pointer).point(place.point));
    if (const std::optional<Passage> passage = passageThrough(solid, place, bench.options.doorwayWidth)) {
        makeDoorway(bench, draft, passage->from, passage->to);
    }
}

void makeRamp(const Workbench& bench, Draft& draft, Point from, Point to) {
    const ToolOptions& options = bench.options;
    const Slope ramp = rampBetween(bench.scenario().arena, bench.ground(), from, to,
                                   static_cast<float>(options.rampWidth), static_cast<float>(options.rise));
    const double run = lengthOf(Point(ramp.to - ramp.from));
    const double rise = ramp.to.z - ramp.from.z;
    draft.measure = joined({sizeText({run, options.rampWidth}), Tool::tr("rises %1 m").arg(measureText(rise)),
                            steepnessText(rise / run)});
    draft.items = {addItem(draft.scenario, ramp)};
}

void makePlatform(const Workbench& bench, Draft& draft, Point from, Point to) {
    const Slope platform = platformBetween(bench.ground(), from, to, static_cast<float>(bench.options.rise));
    draft.measure =
        joined({sizeText(to - from), heightText(platform.to.z - draft.scenario.arena.bounds.min.z)});
    draft.items = {addItem(draft.scenario, platform)};
}

void makeHill(const Workbench& bench, Draft& draft, Point centre, Point rim) {
    const Hill hill{.centre = centre,
                    .radius = static_cast<float>(lengthOf(rim - centre)),
                    .height = static_cast<float>(bench.options.hillHeight)};
    const double steepest = 8 / std::sqrt(27.0) * hill.height / hill.radius;
    draft.measure = joined({Tool::tr("%1 m across").arg(measureText(2 * hill.radius)),
                            heightText(hill.height), Tool::tr("up to %1").arg(steepnessText(steepest))});
    draft.items = {addItem(draft.scenario, hill)};
}

void makeSpawn(const Workbench& bench, Draft& draft, Point from, Point to) {
    std::vector<Species>& species = draft.scenario.species;
    if (species.empty()) {
        species.push_back({"zombie", Behaviour()});
    }
    const Spawn spawn{.species = std::min(bench.options.species, species.size() - 1),
                      .count = static_cast<std::size_t>(bench.options.count),
                      .polygon = rectangle(from, to)};
    draft.measure = joined(
        {sizeText(to - from), groupedDigits(spawn.count) + " × " + toQString(species[spawn.species].name)});
    draft.items = {addItem(draft.scenario, spawn)};
}

void makeRoute(const Workbench& /*bench*/, Draft& draft, const Ring& points, bool closed) {
    setRoute(draft.scenario, points, closed);
    draft.items = {routeItem};
}

template <ItemKind Kind>
void placeMarker(const Workbench& bench, Draft& draft, const Pointer& pointer) {
    if (const std::optional<Point> place = bench.pointAt(pointer)) {
        Kind == ItemKind::Player ? placePlayer(draft.scenario, *place)
                                 : placeTarget(draft.scenario, bench.ground(), *place);
        draft.measure = QString("%1, %2").arg(measureText(place->x), measureText(place->y));
        draft.items = {Item{Kind}};
    }
}

template <DragTool::Make Make, int Diameter>
void placeRound(const Workbench& bench, Draft& draft, const Pointer& pointer) {
    if (const std::optional<Point> centre = bench.pointAt(pointer)) {
        Make(bench, draft, *centre, *centre + Point(Diameter / 2.0, 0));
    }
}

} // namespace

std::unique_ptr<Tool> makeTool(ToolKind kind, Workbench& bench) {
    using Span = DragTool::Span;
    const auto drag = [&](DragTool::Recipe recipe) {
        return std::make_unique<DragTool>(bench, std::move(recipe));
    };
    const auto path = [&](PathTool::Recipe recipe) {
        return std::make_unique<PathTool>(bench, std::move(recipe));
    };
    const QString unsnap = Tool::tr("Ctrl ignores the grid");
    const QString corners =
        joined({Tool::tr("Drag from corner to corner"), Tool::tr("Shift for a square"), unsnap});
    const QString radius = joined({Tool::tr("Click to place one, or drag out from its centre"), unsnap});
    const QString angles = joined({Tool::tr("Shift for round angles"), unsnap});
    switch (kind) {
    case ToolKind::Box:
        return drag({Tool::tr("Draw Box"), corners, Span::Rectangle, makeBox});
    case ToolKind::Pillar:
        return drag({Tool::tr("Draw Pillar"), radius, Span::Radius, makePillar, placeRound<makePillar, 1>});
    case ToolKind::Wall:
        return path({Tool::tr("Draw Wall"),
                     joined({Tool::tr("Drag a straight wall, or click each bend"), angles}), makeWall, 2});
    case ToolKind::Polygon:
        return path(
            {Tool::tr("Draw Polygon"), joined({Tool::tr("Click each corner"), angles}), makePolygon, 3});
    case ToolKind::Doorway:
        return drag({Tool::tr("Cut Doorway"),
                     joined({Tool::tr("Click a wall, or drag a passage through anything"), unsnap}),
                     Span::Line, makeDoorway, placeDoorway, Workbench::Reach::World, true});
    case ToolKind::Ramp:
        return drag({Tool::tr("Draw Ramp"),
                     joined({Tool::tr("Drag from the foot to the top, or onto a platform"), angles}),
                     Span::Line, makeRamp});
    case ToolKind::Platform:
        return drag({Tool::tr("Draw Platform"), corners, Span::Rectangle, makePlatform});
    case ToolKind::Hill:
        return drag({Tool::tr("Draw Hill"), radius, Span::Radius, makeHill, placeRound<makeHill, 12>});
    case ToolKind::Spawn:
        // Its agents appear as soon as the world has it, so the world must wait for its final shape.
        return drag({Tool::tr("Draw Spawn Zone"), corners, Span::Rectangle, makeSpawn, nullptr,
                     Workbench::Reach::OverlayOnly});
    case ToolKind::Player:
        return drag({Tool::tr("Place Player"), joined({Tool::tr("Click where the player starts"), unsnap}),
                     Span::Nothing, nullptr, placeMarker<ItemKind::Player>});
    case ToolKind::Route:
        // The player would begin its route anew with each move of the pointer.
        return path({Tool::tr("Draw Route"),
                     joined({Tool::tr("Click each point of the player's route"), angles}), makeRoute, 2,
                     Workbench::Reach::OverlayOnly});
    case ToolKind::Target:
        return drag({Tool::tr("Place Target"),
                     joined({Tool::tr("Click the ground under the fish's target"), unsnap}), Span::Nothing,
                     nullptr, placeMarker<ItemKind::Target>});
    case ToolKind::Select:
        break;
    }
    return std::make_unique<SelectTool>(bench);
}

} // namespace throng::studio
