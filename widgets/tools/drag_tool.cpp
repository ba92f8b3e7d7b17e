#include "widgets/tools/drag_tool.h"

#include "widgets/theme/colours.h"

namespace throng::studio {

void DragTool::press(const Pointer& pointer) {
    if (const std::optional<Point> start = startAt(pointer)) {
        bench_.begin(recipe_.description);
        bench_.selection.set({});
        pressed_ = pointer;
        start_ = *start;
        dragging_ = false;
        proposeClick(pointer);
    }
}

void DragTool::move(const Pointer& pointer) {
    if (!bench_.isBusy() || recipe_.span == Span::Nothing) {
        aim_ = startAt(pointer);
        proposeClick(pointer);
        return;
    }
    dragging_ = dragging_ || isDrag(pressed_.pixel, pointer.pixel);
    const std::optional<Point> end = dragging_ ? endAt(pointer) : std::nullopt;
    if (!end) {
        return;
    }
    aim_ = end;
    if (glm::vec2(*end) == glm::vec2(start_)) {
        bench_.propose([](Draft& /*nothingYet*/) {});
    } else {
        bench_.propose([&](Draft& draft) { recipe_.dragged(bench_, draft, start_, *end); }, recipe_.reach);
    }
}

void DragTool::release(const Pointer& pointer) {
    if (!bench_.isBusy()) {
        return;
    }
    move(pointer);
    if (!dragging_ && recipe_.clicked == nullptr) {
        bench_.propose([](Draft& draft) { draft.flaw = tr("Hold the button and drag to draw"); });
    }
    bench_.commit();
}

// The first click has placed a thing, and a second would hide within it.
void DragTool::doubleClick(const Pointer& /*pointer*/) {
    if (recipe_.clicked != nullptr) {
        bench_.document.cancelGesture();
    }
}

void DragTool::proposeClick(const Pointer& pointer) {
    if (recipe_.clicked != nullptr) {
        bench_.propose([&](Draft& draft) { recipe_.clicked(bench_, draft, pointer); },
                       Workbench::Reach::OverlayOnly);
    }
}

std::optional<Point> DragTool::startAt(const Pointer& pointer) const {
    const std::optional<Hit> hit =
        recipe_.aimsAtObstacles ? bench_.picker().obstacleAt(pointer.pixel) : std::nullopt;
    return hit ? bench_.snapping(pointer).point(Point(hit->point)) : bench_.pointAt(pointer);
}

std::optional<Point> DragTool::endAt(const Pointer& pointer) const {
    if (recipe_.span == Span::Line) {
        return pointer.shift ? bench_.endAt(start_, pointer) : startAt(pointer);
    }
    const std::optional<glm::vec3> ground = bench_.picker().groundAt(pointer.pixel);
    if (!ground) {
        return std::nullopt;
    }
    Snapping snapping = bench_.snapping(pointer);
    const Point reach = Point(*ground) - start_;
    if (recipe_.span == Span::Radius) {
        snapping.step /= 2; // so that the diameter is round
        return start_ + Point(snapping.length(lengthOf(reach)), 0);
    }
    if (!pointer.shift) {
        return snapping.point(Point(*ground));
    }
    const double side = snapping.length(std::max(std::abs(reach.x), std::abs(reach.y)));
    return start_ + Point(std::copysign(side, reach.x), std::copysign(side, reach.y));
}

void DragTool::draw(Sketch& sketch) const {
    if (recipe_.span == Span::Nothing) {
        return;
    }
    if (bench_.isBusy()) {
        sketch.dot(sketch.pixelOnGround(start_), 3, colours::text);
    }
    if (aim_ && (bench_.isBusy() ? recipe_.span != Span::Radius : !recipe_.aimsAtObstacles)) {
        sketch.dot(sketch.pixelOnGround(*aim_), 3, colours::accent);
    }
}

} // namespace throng::studio
