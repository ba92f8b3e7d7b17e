#include "widgets/document/wave_edits.h"
#include "widgets/panels/properties/sheets.h"
#include "widgets/panels/properties/values.h"
#include "widgets/theme/plain_text.h"
#include "widgets/tools/edits.h"
#include "widgets/tools/oriented_box.h"

#include <glm/trigonometric.hpp>

namespace throng::studio {
namespace {

QString tr(const char* text) {
    return QObject::tr(text);
}

// Makes change(thing, value) a change to the scenario that holds the thing.
template <class Thing, class Change>
auto on(Item item, Change change) {
    return [item, change](Scenario& scenario, auto value) {
        visitItem(scenario, item, [&]<class Found>(Found& thing) {
            if constexpr (std::is_same_v<Found, Thing>) {
                change(thing, value);
            }
        });
    };
}

QString degreesOf(double gradient) {
    return QString::number(std::round(glm::degrees(std::atan(gradient)) * 100) / 100);
}

float& topOf(Slope& slope) {
    return slope.to.z >= slope.from.z ? slope.to.z : slope.from.z;
}

void setHeights(Scenario& scenario, const Items& items, double height) {
    forEachOf(scenario, items, [&]<class Thing>(Thing& thing) {
        if constexpr (std::is_same_v<Thing, Slope>) {
            const auto top = static_cast<float>(scenario.arena.bounds.min.z + height);
            if (thing.isPlatform()) {
                thing.from.z = thing.to.z = top;
            } else {
                topOf(thing) = top;
            }
        } else if constexpr (!std::is_same_v<Thing, Spawn>) {
            thing.height = static_cast<float>(height);
        }
    });
}

class SheetMaker {
public:
    SheetMaker(const Scenario& scenario, const Items& items, std::size_t firstPoint)
        : scenario_(scenario), items_(items), item_(*items.begin()), sheet_{.firstPoint = firstPoint} {}

    PropertySheet make() && {
        if (items_.size() > 1) {
            sheet_.title = tr("%1 items").arg(groupedDigits(items_.size()));
            addPlacement();
            addHeight();
        } else if (item_ == routeItem) {
            describeRoute();
        } else if (isMarker(item_)) {
            describePoint();
        } else {
            visitItem(scenario_, item_, [this]<class Thing>(const Thing& thing) {
                add(nameRow(thing.name, on<Thing>(item_, [](Thing& edited, const std::string& name) {
                                edited.name = name;
                            })));
                describe(thing);
            });
        }
        return std::move(sheet_);
    }

private:
    void add(PropertyRow row) { sheet_.rows.push_back(std::move(row)); }

    // The player's start, or the target.
    void describePoint() {
        const bool isTarget = item_ == targetItem;
        sheet_.title = toQString(labelOf(scenario_, item_));
        const auto pointOf = [isTarget](auto& scenario) -> auto& {
            return isTarget ? *scenario.target : scenario.player->position;
        };
        const auto coordinate = [&](int axis, const char* key, const QString& name) {
            return Number{key, name, valueText(pointOf(scenario_)[axis]),
                          [=](Scenario& scenario, double place) { pointOf(scenario)[axis] = place; }};
        };
        add(numberRow(
            tr("Place"), quantities::place,
            {coordinate(0, "place.x", tr("Place x")), coordinate(1, "place.y", tr("Place y"))},
            isTarget ? tr("The x (east) and y (north) of what fish swim to")
                     : tr("The x (east) and y (north) where it starts. Its parameters are on the right.")));
        if (isTarget) {
            const float floor = scenario_.arena.bounds.min.z;
            add(numberRow(
                tr("Height"), quantities::level,
                {{"height", tr("Height"), differenceText(floor, scenario_.target->z),
                  [floor](Scenario& scenario, double height) { scenario.target->z = floor + height; }}},
                tr("Above the floor")));
        }
    }

    void describeRoute() {
        sheet_.title = tr("Route");
        add(choiceRow(
            "loop", tr("At its end"), {tr("Stop"), tr("Loop")}, scenario_.player->loop ? 1 : 0,
            [](Scenario& scenario, std::size_t choice) { scenario.player->loop = choice == 1; },
            tr("Whether the first point comes again after the last")));
        addPlacement();
        addCorners({scenario_.player->route});
    }

    void describe(const Obstacle& obstacle) {
        sheet_.title = tr("Obstacle");
        addPlacement();
        addHeight();
        addCorners(footprintOf(obstacle));
    }

    void describe(const Slope& slope) {
        sheet_.title = slope.isPlatform() ? tr("Platform") : tr("Ramp");
        addPlacement();
        slope.isPlatform() ? addHeight() : addEnds(slope);
        addCorners(footprintOf(slope));
        // A ramp that is level for a moment keeps its ends, so that both heights can be typed in turn.
        if (slope.isPlatform() && Point(slope.from) != Point(slope.to)) {
            add(headingRow("tilt", tr("Tilt")));
            addEnds(slope);
        }
    }

    void describe(const Hill& hill) {
        sheet_.title = tr("Hill");
        const auto centre = [&](int axis, const char* key, const QString& name) {
            return Number{
                key, name, valueText(hill.centre[axis]),
                on<Hill>(item_, [axis](Hill& edited, double place) { edited.centre[axis] = place; })};
        };
        add(numberRow(tr("Centre"), quantities::place,
                      {centre(0, "centre.x", tr("Centre x")), centre(1, "centre.y", tr("Centre y"))},
                      tr("The x (east) and y (north) of its top")));
        add(numberRow(tr("Radius"), quantities::extent,
                      {{"radius", tr("Radius"), valueText(hill.radius),
                        on<Hill>(item_, [](Hill& edited, double radius) { edited.radius = radius; })}},
                      tr("From its top to its foot")));
        addHeight();
        // The derivative of height · (1 − d² / radius²)² is greatest at d = radius / √3.
        add(factRow("steepest", tr("Steepest"),
                    degreesOf(8 * hill.height / (std::sqrt(27.0) * hill.radius)) + "°",
                    tr("Its steepest slope, where it stands alone on level ground")));
    }

    void describe(const Spawn& spawn) {
        sheet_.title = spawn.isWave() ? tr("Wave") : tr("Spawn");
        QStringList names;
        for (const Species& species : scenario_.species) {
            names << toQString(species.name).simplified();
        }
        add(choiceRow("spawn.species", tr("Species"), names, static_cast<qsizetype>(spawn.species),
                      on<Spawn>(item_, [](Spawn& edited, std::size_t species) { edited.species = species; }),
                      {}));
        if (spawn.positions.empty()) {
            add(numberRow(tr("Count"), {0, limits::agents, "", true},
                          {{"count", tr("Count"), QString::number(spawn.count),
                            on<Spawn>(item_, [](Spawn& edited, double count) { edited.count = count; })}},
                          tr("How many agents appear here")));
        } else {
            add(factRow("listed", tr("Count"), groupedDigits(spawn.count),
                        tr("One for each listed position")));
        }
        add(choiceRow(
            "spawn.start", tr("Starts"), startNames(), static_cast<qsizetype>(spawn.start),
            on<Spawn>(item_, [](Spawn& edited,
                                std::size_t start) { edited.start = static_cast<SpawnStart>(start); }),
            tr("At a time, when the wave before it in the list is cleared, or with that wave")));
        const bool isTimed = spawn.start == SpawnStart::Time;
        const QString when = isTimed ? tr("Time") : tr("Delay");
        add(numberRow(when, {0, limits::waveTime, "s"},
                      {{"time", when, valueText(spawn.time),
                        on<Spawn>(item_, [](Spawn& edited, double time) { edited.time = time; })}},
                      isTimed ? tr("When they appear. Above 0, the spawn is a wave.")
                              : tr("How much later they appear")));
        addPlacement();
        if (!spawn.polygon.empty()) {
            addCorners(footprintOf(spawn));
        } else if (!spawn.positions.empty()) {
            addPositions(spawn);
        } else {
            add(factRow("zone", tr("Zone"), tr("The whole arena")));
        }
    }

    void addPlacement() {
        const std::optional<OrientedBox> box = orientedBoxOf(scenario_, items_);
        if (!box) {
            return;
        }
        const Point middle = box->centre();
        const Point size = box->size();
        const auto transforming = [&](const std::function<void(Transform&, double)>& fill) {
            return [fill, middle, along = box->axis, items = items_](Scenario& scenario, double value) {
                Transform transform{.pivot = middle, .axis = along};
                fill(transform, value);
                transformItems(scenario, items, transform);
                checkShapes(scenario, items);
            };
        };
        const double reach = std::max(lengthOf(box->local.min), lengthOf(box->local.max));
        const auto textOf = [&](Point value, int axis) { return derivedText(value[axis], reach); };
        const auto centre = [&](int axis, const char* key, const QString& name) {
            return Number{key, name, textOf(middle, axis), transforming([=](Transform& move, double place) {
                              move.shift[axis] = place - middle[axis];
                          })};
        };
        const auto side = [&](int axis, const char* key, const QString& name) {
            return Number{key, name, textOf(size, axis), transforming([=](Transform& scale, double length) {
                              scale.stretch[axis] = length / size[axis];
                          })};
        };
        add(numberRow(tr("Centre"), quantities::place,
                      {centre(0, "centre.x", tr("Centre x")), centre(1, "centre.y", tr("Centre y"))},
                      tr("The x (east) and y (north) of the middle of the box around it")));
        if (size.x > 0 && size.y > 0) {
            add(numberRow(tr("Size"), quantities::extent,
                          {side(0, "width", tr("Width")), side(1, "depth", tr("Depth"))},
                          box->axis.y == 0
                              ? tr("From west to east, and from south to north. The centre stays.")
                              : tr("Along its own sides, first the one that runs more nearly east. The "
                                   "centre stays.")));
        }
        add(numberRow(tr("Turn by"), {-360, 360, "°"},
                      {{"turn", tr("Turn"), "0",
                        transforming([](Transform& turn, double degrees) { turn.degrees = degrees; })}},
                      tr("Turns it anticlockwise about its centre, from how it lies now")));
    }

    void addHeight() {
        std::set<QString> heights;
        forEachOf(scenario_, items_, [&]<class Thing>(const Thing& thing) {
            if constexpr (std::is_same_v<Thing, Slope>) {
                heights.insert(
                    differenceText(scenario_.arena.bounds.min.z, std::max(thing.from.z, thing.to.z)));
            } else if constexpr (!std::is_same_v<Thing, Spawn>) {
                heights.insert(valueText(thing.height));
            }
        });
        if (!heights.empty()) {
            add(numberRow(tr("Height"), quantities::extent,
                          {{"height", tr("Height"), heights.size() == 1 ? *heights.begin() : QString(),
                            [items = items_](Scenario& scenario, double height) {
                                setHeights(scenario, items, height);
                            }}},
                          tr("An obstacle's or a hill's counts from the ground beneath it, and a slope's "
                             "from the floor")));
        }
    }

    void addEnds(const Slope& slope) {
        const float floor = scenario_.arena.bounds.min.z;
        const auto coordinate = [&](glm::vec3 Slope::*end, int axis, const QString& name) {
            const float value = (slope.*end)[axis];
            return Number{(end == &Slope::from ? "from." : "to.") + QString(QChar("xyz"[axis])), name,
                          axis == 2 ? differenceText(floor, value) : valueText(value),
                          on<Slope>(item_, [=](Slope& edited, double place) {
                              (edited.*end)[axis] = axis == 2 ? floor + place : place;
                              if (Point(edited.from) == Point(edited.to)) {
                                  throw InputError("The ramp must start and end in different places");
                              }
                          })};
        };
        add(numberRow(
            tr("Start"), quantities::place,
            {coordinate(&Slope::from, 0, tr("Start x")), coordinate(&Slope::from, 1, tr("Start y"))},
            tr("The x and y where the ground starts to slope")));
        add(numberRow(tr("End"), quantities::place,
                      {coordinate(&Slope::to, 0, tr("End x")), coordinate(&Slope::to, 1, tr("End y"))},
                      tr("The x and y where it turns level again")));
        add(numberRow(
            tr("Heights"), quantities::level,
            {coordinate(&Slope::from, 2, tr("Start height")), coordinate(&Slope::to, 2, tr("End height"))},
            tr("Above the floor, at the start and at the end")));
        const double run = lengthOf(Point(slope.to) - Point(slope.from));
        const auto incline = [run](Slope& edited, double degrees) {
            topOf(edited) = std::min(edited.from.z, edited.to.z) + run * std::tan(glm::radians(degrees));
        };
        add(numberRow(tr("Incline"), {0, 89, "°"},
                      {{"incline", tr("Incline"), degreesOf(std::abs(slope.to.z - slope.from.z) / run),
                        on<Slope>(item_, incline)}},
                      tr("The lower end stays, and the upper one follows")));
    }

    // Gives how many of the points are on the page.
    std::size_t addPager(const QString& title, std::size_t points) {
        const std::size_t shown = std::min(points, pointsOnAPage);
        sheet_.firstPoint = std::min(sheet_.firstPoint, points - shown);
        if (shown == points) {
            add(headingRow("points", title));
        } else {
            add({.kind = PropertyRow::Kind::Pager,
                 .label = tr("%1 · %2").arg(title, groupedDigits(points)),
                 .values = {{"earlier", tr("Earlier")}, {"later", tr("Later")}}});
        }
        return shown;
    }

    void addCorners(const Region& region) {
        std::size_t corners = 0;
        for (std::size_t ring = 0; ring < ringCount(region); ++ring) {
            corners += ringOf(region, ring).size();
        }
        const std::size_t shown = addPager(tr("Corners"), corners);
        Corner corner{0, sheet_.firstPoint};
        for (std::size_t row = 0; row < shown; ++row, ++corner.index) {
            while (corner.index >= ringOf(region, corner.ring).size()) {
                corner.index -= ringOf(region, corner.ring++).size();
            }
            const glm::vec2 point = ringOf(region, corner.ring)[corner.index];
            const auto coordinate = [&](int axis) {
                const QChar letter("xy"[axis]);
                return Number{QString("corner%1.%2").arg(row).arg(letter), tr("Corner %1").arg(letter),
                              valueText(point[axis]), [=, item = item_](Scenario& scenario, double place) {
                                  glm::vec2 moved = point;
                                  moved[axis] = static_cast<float>(place);
                                  moveCorner(scenario, item, corner, moved);
                                  checkShapes(scenario, {item});
                              }};
            };
            const QString number = groupedDigits(corner.index + 1);
            add(numberRow(corner.ring == 0 ? number : tr("Hole %1: %2").arg(corner.ring).arg(number),
                          quantities::place, {coordinate(0), coordinate(1)}, tr("The corner's x and y")));
        }
    }

    void addPositions(const Spawn& spawn) {
        const std::size_t shown = addPager(tr("Positions"), spawn.positions.size());
        for (std::size_t row = 0; row < shown; ++row) {
            const std::size_t index = sheet_.firstPoint + row;
            const auto numbers = [&](std::vector<glm::vec3> Spawn::*list, const char* key,
                                     const QString& name) {
                std::vector<Number> both;
                for (const int axis : {0, 1}) {
                    const QChar letter("xy"[axis]);
                    both.push_back({QString("%1%2.%3").arg(key).arg(row).arg(letter), name + " " + letter,
                                    valueText((spawn.*list)[index][axis]),
                                    on<Spawn>(item_, [=](Spawn& edited, double value) {
                                        (edited.*list).at(index)[axis] = value;
                                    })});
                }
                return both;
            };
            add(numberRow(groupedDigits(index + 1), quantities::place,
                          numbers(&Spawn::positions, "position", tr("Position")),
                          tr("The x and y where this agent starts")));
            if (!spawn.velocities.empty()) {
                add(numberRow(tr("Velocity"), {-limits::speed, limits::speed, "m/s"},
                              numbers(&Spawn::velocities, "velocity", tr("Velocity")),
                              tr("How fast it starts, to the east and to the north")));
            }
        }
    }

    const Scenario& scenario_;
    const Items& items_;
    Item item_; // the first
    PropertySheet sheet_;
};

} // namespace

PropertySheet itemSheet(const Scenario& scenario, const Items& items, std::size_t firstPoint) {
    return SheetMaker(scenario, items, firstPoint).make();
}

} // namespace throng::studio
