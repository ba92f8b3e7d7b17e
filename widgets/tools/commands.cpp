#include "widgets/tools/commands.h"

#include "model/scenario_json.h"
#include "model/wording.h"
#include "widgets/tools/edits.h"
#include "widgets/tools/excerpt.h"

namespace throng::studio {

Commands::Commands(Editor& editor)
    : editor_(editor), document_(editor.bench().document), selection_(editor.bench().selection) {}

void Commands::edit(const QString& description, const std::function<Items(Scenario&)>& change, bool amends) {
    document_.interruptGesture();
    const ScenarioPtr before = document_.sharedScenario();
    Items items;
    (document_.*(amends ? &Document::amend : &Document::edit))(description, [&](Scenario& scenario) {
        items = change(scenario);
        checkShapes(scenario, items);
    });
    if (document_.sharedScenario() != before) {
        selection_.set(std::move(items));
    }
}

void Commands::undo() {
    if (editor_.hasOpenPath()) {
        editor_.removePart();
    } else {
        travel(&Document::undo);
    }
}

// Finishing an open path would leave nothing to redo, and cancelling it would lose it.
void Commands::redo() {
    if (!editor_.hasOpenPath()) {
        travel(&Document::redo);
    }
}

void Commands::travel(void (Document::*step)()) {
    const Items before = everythingIn(document_.scenario());
    (document_.*step)();
    Items returned = everythingIn(document_.scenario());
    std::erase_if(returned, [&](Item item) { return before.contains(item); });
    if (!returned.empty()) {
        selection_.set(std::move(returned));
    }
}

// A spawn that fills the arena cannot be seen, and should not go with a Delete that was meant for the rest.
void Commands::selectAll() {
    document_.interruptGesture();
    Items items = everythingIn(document_.scenario());
    for (const Spawn& spawn : document_.scenario().spawns) {
        if (spawn.polygon.empty() && spawn.positions.empty()) {
            items.erase({ItemKind::Spawn, spawn.id});
        }
    }
    selection_.set(std::move(items));
    editor_.setTool(ToolKind::Select);
}

void Commands::remove() {
    if (!editor_.hasOpenPath()) {
        document_.cancelGesture();
    }
    if (!editor_.removePart()) {
        removeSelected(tr("Delete"));
    }
}

void Commands::removeSelected(const QString& description) {
    edit(description, [this](Scenario& scenario) {
        removeItems(scenario, selection_.items());
        return Items();
    });
}

void Commands::duplicate() {
    edit(tr("Duplicate"), [this](Scenario& scenario) {
        const Point aside = Point(1, -1) * editor_.options().gridStep;
        return insertExcerpt(scenario, excerptOf(scenario, selection_.items()), aside);
    });
    editor_.setTool(ToolKind::Select);
}

void Commands::merge() {
    edit(tr("Merge"), [this](Scenario& scenario) { return mergeObstacles(scenario, selection_.items()); });
}

void Commands::nudge(Point steps, bool isRepeat) {
    const QVector3D seen = editor_.bench().camera.right();
    const Point right = std::abs(seen.x()) >= std::abs(seen.y()) ? Point(seen.x() > 0 ? 1 : -1, 0)
                                                                 : Point(0, seen.y() > 0 ? 1 : -1);
    const Point shift = (right * steps.x + leftOf(right) * steps.y) * editor_.options().gridStep;
    document_.interruptGesture();
    const std::optional<Corner> corner = editor_.chosenCorner();
    const auto move = [&](Scenario& scenario) {
        if (corner) {
            const Point place = ringOf(selectedOutline(), corner->ring).at(corner->index);
            moveCorner(scenario, *selection_.items().begin(), *corner, place + shift);
        } else {
            transformItems(scenario, selection_.items(), {.shift = shift});
        }
        return selection_.items();
    };
    edit(corner ? tr("Nudge Corner") : tr("Nudge"), move, isRepeat);
    if (corner) {
        editor_.choose(corner);
    }
}

// Empty unless it offers corners.
Region Commands::selectedOutline() const {
    const Items& items = selection_.items();
    return allowsCornerEdits(items) ? footprintOf(document_.scenario(), *items.begin()) : Region();
}

bool Commands::offersCorners() const {
    return !selectedOutline().polygon.empty();
}

void Commands::chooseNextCorner(bool backwards) {
    document_.interruptGesture();
    const Region outline = selectedOutline();
    std::vector<Corner> corners;
    for (std::size_t ring = 0; ring < ringCount(outline); ++ring) {
        for (std::size_t index = 0; index < ringOf(outline, ring).size(); ++index) {
            corners.push_back({ring, index});
        }
    }
    if (corners.empty()) {
        return;
    }
    if (backwards) {
        std::reverse(corners.begin(), corners.end());
    }
    const auto chosen = std::find(corners.begin(), corners.end(), editor_.chosenCorner());
    editor_.choose(corners.end() - chosen > 1 ? *(chosen + 1) : corners.front());
}

void Commands::addCorner() {
    document_.interruptGesture();
    const Region outline = selectedOutline();
    if (outline.polygon.empty()) {
        return;
    }
    const Item item = *selection_.items().begin();
    const Corner chosen = editor_.chosenCorner().value_or(Corner());
    const Corner added{chosen.ring, chosen.index + 1};
    const Ring& ring = ringOf(outline, chosen.ring);
    const Point from = ring[chosen.index];
    const Point to = ring[added.index % ring.size()];
    // No edge follows the end of a route, so that grows by a step.
    const bool isEnd =
        item == routeItem && added.index == ring.size() && (!document_.scenario().player->loop || from == to);
    const Point place = isEnd ? from + Point(editor_.options().gridStep, 0) : (from + to) / 2.0;
    const ScenarioPtr before = document_.sharedScenario();
    edit(tr("Add Corner"), [&](Scenario& scenario) {
        insertCorner(scenario, item, added, place);
        return Items{item};
    });
    if (document_.sharedScenario() != before) {
        editor_.choose(added);
    }
}

QString Commands::copy() {
    document_.interruptGesture();
    if (selection_.items().empty()) {
        return {};
    }
    return QString::fromStdString(toJson(excerptOf(document_.scenario(), selection_.items())));
}

QString Commands::cut() {
    QString text = copy();
    removeSelected(tr("Cut"));
    return text;
}

void Commands::paste(const QString& text) {
    document_.interruptGesture();
    const ScenarioPtr before = document_.sharedScenario();
    edit(tr("Paste"), [&](Scenario& scenario) {
        if (text.trimmed().isEmpty()) {
            throw InputError("There is nothing to paste. Select something and copy it first.");
        }
        Warnings ignored;
        const Scenario excerpt = withErrorPrefix("The clipboard holds nothing to paste into a level: ", [&] {
            return scenarioFromJson(text.toStdString(), ignored);
        });
        const std::optional<Pointer>& pointer = editor_.pointer();
        const std::optional<Box> box = boxOf(excerpt, everythingIn(excerpt));
        const std::optional<glm::vec3> target =
            pointer ? editor_.bench().picker().groundAt(pointer->pixel) : std::nullopt;
        const Point shift = target && box
                                ? editor_.bench().snapping({}).offset(Point(*target) - centreOf(*box))
                                : Point(0, 0);
        return insertExcerpt(scenario, excerpt, shift);
    });
    if (document_.sharedScenario() != before) {
        editor_.setTool(ToolKind::Select);
    }
}

} // namespace throng::studio
