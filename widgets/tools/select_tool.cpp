#include "widgets/tools/select_tool.h"

#include "widgets/theme/colours.h"
#include "widgets/tools/edits.h"

namespace throng::studio {

SelectTool::Target SelectTool::targetAt(QPointF pixel) const {
    Target target{pixel, Handles(bench_, chosenCorner()).at(pixel), {}};
    if (target.takesClicks()) {
        target.hit = bench_.picker().itemAt(pixel);
    }
    return target;
}

void SelectTool::press(const Pointer& pointer) {
    bench_.document.cancelGesture();
    pressed_ = targetAt(pointer.pixel);
    drag_.reset();
    dragging_ = false;
    chosen_.reset();
    if (pressed_.handle) {
        drag_ = handleDrag(bench_, *pressed_.handle, pointer.pixel);
    } else if (pressed_.hit && !pointer.shift) {
        const Item item = pressed_.hit->item;
        // A zone may cover half the level, and a rubber band must be able to start within it.
        if (item.kind != ItemKind::Spawn && !bench_.selection.items().contains(item)) {
            bench_.selection.set({item});
        }
        if (bench_.selection.items().contains(item)) {
            drag_ = moveDrag(bench_, pressed_.hit->point);
        }
    }
    bench_.begin(drag_ ? drag_->description : tr("Select"));
}

void SelectTool::move(const Pointer& pointer) {
    if (!bench_.isBusy()) {
        hover_ = targetAt(pointer.pixel);
        return;
    }
    dragging_ = dragging_ || isDrag(pressed_.pixel, pointer.pixel);
    if (dragging_ && drag_) {
        bench_.propose([&](Draft& draft) {
            draft.items = bench_.selection.items();
            drag_->apply(draft, pointer);
        });
    } else if (dragging_) {
        rubberBand_ = QRectF(pressed_.pixel, pointer.pixel).normalized();
        banded_ = bench_.picker().itemsIn(rubberBand_);
    }
}

void SelectTool::release(const Pointer& pointer) {
    if (!bench_.isBusy()) {
        return;
    }
    move(pointer);
    bench_.commit();
    if (pressed_.handle && pressed_.handle->kind == Handle::Kind::Corner) {
        choose(pressed_.handle->corner);
    } else if (pressed_.takesClicks() && !(dragging_ && drag_)) {
        selectBy(pointer);
    }
    move(pointer);
}

void SelectTool::selectBy(const Pointer& pointer) {
    Items items = pointer.shift ? bench_.selection.items() : Items();
    if (dragging_) {
        items.merge(banded_);
    } else if (pressed_.hit && items.erase(pressed_.hit->item) == 0) {
        items.insert(pressed_.hit->item);
    }
    bench_.selection.set(std::move(items));
}

void SelectTool::doubleClick(const Pointer& pointer) {
    bench_.document.cancelGesture();
    const Target target = targetAt(pointer.pixel);
    if (target.handle && target.handle->kind == Handle::Kind::Corner) {
        choose(target.handle->corner);
        removePart();
    } else if (target.takesClicks() && !pointer.shift) {
        addCornerAt(pointer);
    }
}

void SelectTool::addCornerAt(const Pointer& pointer) {
    constexpr double reach = 8; // pixels
    const Items& items = bench_.selection.items();
    const std::optional<Ray> ray = bench_.camera.rayAt(pointer.pixel);
    const std::optional<glm::vec3> ground = bench_.picker().groundAt(pointer.pixel);
    if (!allowsCornerEdits(items) || !ray || !ground) {
        return;
    }
    const Region footprint = footprintOf(bench_.scenario(), *items.begin());
    const float level = levelOf(bench_.scenario(), bench_.ground(), *items.begin(), Point(*ground));
    const bool open = *items.begin() == routeItem && !bench_.scenario().player->loop;
    const EdgePlace place = nearestEdge(footprint, ray->at(level), open);
    const Point seen = place.point;
    if (footprint.polygon.empty() || place.edge.a == place.edge.b ||
        QLineF(bench_.camera.pixelOf(toQt({seen, level})), pointer.pixel).length() > reach) {
        return;
    }
    const Point snapped = place.edge.closestTo(bench_.snapping(pointer).point(seen));
    const Point at = snapped == place.edge.a || snapped == place.edge.b ? seen : snapped;
    const Corner corner{place.start.ring, place.start.index + 1};
    reshape(tr("Add Corner"),
            [&](Scenario& scenario, Item item) { insertCorner(scenario, item, corner, at); });
    if (bench_.refusal.isEmpty()) {
        choose(corner);
    }
}

bool SelectTool::removePart() {
    const std::optional<Corner> corner = chosenCorner();
    if (corner) {
        reshape(tr("Remove Corner"),
                [&](Scenario& scenario, Item item) { removeCorner(scenario, item, *corner); });
    }
    return corner.has_value();
}

void SelectTool::reshape(const QString& description, const std::function<void(Scenario&, Item)>& change) {
    bench_.begin(description);
    bench_.propose([&](Draft& draft) {
        draft.items = bench_.selection.items();
        change(draft.scenario, *draft.items.begin());
        // A route goes with its last point.
        if (footprintOf(draft.scenario, *draft.items.begin()).polygon.empty()) {
            removeItems(draft.scenario, std::exchange(draft.items, {}));
        }
    });
    bench_.commit();
    hover_ = {};
}

void SelectTool::choose(std::optional<Corner> corner) {
    chosen_.reset();
    if (corner) {
        chosen_ = {bench_.document.sharedScenario(), bench_.selection.items(), *corner};
    }
}

std::optional<Corner> SelectTool::chosenCorner() const {
    const bool holds = chosen_ && chosen_->scenario == bench_.document.sharedScenario() &&
                       chosen_->selection == bench_.selection.items();
    return holds ? std::optional(chosen_->corner) : std::nullopt;
}

void SelectTool::draw(Sketch& sketch) const {
    const Pen candidate{colours::text, 1.2F};
    if (bench_.isBusy() && dragging_) {
        if (!drag_) {
            sketch.outline(bench_.scenario(), banded_, candidate);
            sketch.rubberBand(rubberBand_, colours::accent);
        }
        return;
    }
    QString name;
    if (hover_.handle) {
        name = handleDrag(bench_, *hover_.handle, {}).description;
    } else if (hover_.hit && !bench_.selection.items().contains(hover_.hit->item)) {
        sketch.outline(bench_.scenario(), {hover_.hit->item}, candidate);
    }
    Handles(bench_, chosenCorner()).draw(sketch, hover_.handle);
    sketch.caption({.text = name, .beside = hover_.pixel});
}

QString SelectTool::hint() const {
    if (bench_.isBusy() && dragging_) {
        return drag_ ? drag_->hint : tr("Shift adds to the selection  ·  Esc cancels");
    }
    if (hover_.handle) {
        return handleDrag(bench_, *hover_.handle, {}).hint;
    }
    if (chosenCorner()) {
        return tr(
            "The arrow keys move this corner  ·  K takes the next  ·  J adds one  ·  Delete removes it");
    }
    if (bench_.selection.items().size() > 1) {
        return tr(
            "Drag or use the arrow keys to move  ·  Shift-click adds or drops one  ·  right-click for more");
    }
    if (bench_.selection.items() == Items{playerItem} || bench_.selection.items() == Items{targetItem}) {
        return tr("Drag or use the arrow keys to move  ·  Delete removes it");
    }
    if (!bench_.selection.items().empty()) {
        return tr(
            "Drag or use the arrow keys to move  ·  double-click an edge to add a corner  ·  Shift-click "
            "selects more");
    }
    return bench_.camera.angle() == OrbitCamera::Angle::Overhead
               ? tr("Click or drag to select  ·  right-drag to pan  ·  scroll to zoom")
               : tr("Click or drag to select  ·  right-drag to orbit  ·  with Shift to pan  ·  scroll to "
                    "zoom");
}

Qt::CursorShape SelectTool::cursor() const {
    if (bench_.isBusy() && dragging_) {
        return drag_ ? Qt::ClosedHandCursor : Qt::ArrowCursor;
    }
    if (hover_.handle) {
        return hover_.handle->kind == Handle::Kind::Height ? Qt::SizeVerCursor : Qt::OpenHandCursor;
    }
    return hover_.hit && bench_.selection.items().contains(hover_.hit->item) ? Qt::SizeAllCursor
                                                                             : Qt::ArrowCursor;
}

} // namespace throng::studio
