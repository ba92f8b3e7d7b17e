#include "widgets/tools/drags.h"

#include "widgets/tools/edits.h"
#include "widgets/tools/tool.h"

namespace throng::studio {
namespace {

// The pointer's place on a level plane.
Point pointOn(const Workbench& bench, float level, QPointF pixel) {
    const std::optional<Ray> ray = bench.camera.rayAt(pixel);
    if (!ray) {
        throw InputError("The pointer is above the horizon");
    }
    return ray->at(level);
}

// How far the handle has been carried. It may have been grabbed a little off its centre.
Point carried(const Workbench& bench, const Handle& handle, QPointF pressed, const Pointer& pointer) {
    return pointOn(bench, handle.place.z, handle.pixel + (pointer.pixel - pressed)) - Point(handle.place);
}

void dragCorner(const Workbench& bench, Draft& draft, const Handle& handle, Point shift,
                const Pointer& pointer) {
    const Item item = *draft.items.begin();
    const Ring ring = ringOf(footprintOf(draft.scenario, item), handle.corner.ring);
    const Point previous = ring[(handle.corner.index + ring.size() - 1) % ring.size()];
    const Snapping snapping = bench.snapping(pointer);
    const Point wanted = Point(handle.place) + shift;
    const Point to = pointer.shift ? snapping.polar(previous, wanted) : snapping.point(wanted);
    draft.measure = QString("%1, %2").arg(measureText(to.x), measureText(to.y));
    moveCorner(draft.scenario, item, handle.corner, to);
}

// The opposite side stays. Lengths change by whole steps, so a thin wall keeps its thickness.
void dragScale(Draft& draft, const OrientedBox& box, Point side, Point shift, bool evenly) {
    const Point size = box.size();
    Point stretch(1, 1);
    for (int axis = 0; axis < 2; ++axis) {
        stretch[axis] += size[axis] > 0 ? side[axis] * shift[axis] / size[axis] : 0;
    }
    if (evenly || std::ranges::all_of(draft.items, [](Item item) { return item.kind == ItemKind::Hill; })) {
        stretch = Point(std::abs(stretch.x - 1) > std::abs(stretch.y - 1) ? stretch.x : stretch.y);
    }
    draft.measure = sizeText(size * stretch);
    transformItems(
        draft.scenario, draft.items,
        {.pivot = box.centre() - box.toWorld(side * size / 2.0), .axis = box.axis, .stretch = stretch});
}

void dragRotation(Draft& draft, Point pivot, Point arm, Point shift, const Snapping& snapping) {
    const double degrees = snapping.angle(degreesOf({dot(arm, arm + shift), cross(arm, arm + shift)}));
    draft.measure = measureText(degrees) + "°";
    transformItems(draft.scenario, draft.items, {.pivot = pivot, .degrees = degrees});
}

void dragHeight(const Workbench& bench, Draft& draft, const Handle& handle, double pixelsUp,
                const Snapping& snapping) {
    // Seen from above, a height has no length on the screen, and the handle must still have some travel.
    constexpr float leastForeshortening = 0.5F;
    const OrbitCamera& camera = bench.camera;
    const double metresPerPixel = camera.pixelAngle() * camera.depthOf(toQt(handle.place)) /
                                  std::max(camera.up().z(), leastForeshortening);
    const double metres = snapping.height(pixelsUp * metresPerPixel);
    raiseItems(draft.scenario, draft.items, static_cast<float>(metres));
    const auto height =
        draft.items.size() == 1 ? heightOf(draft.scenario, *draft.items.begin()) : std::nullopt;
    draft.measure = height ? Tool::tr("%1 m high").arg(measureText(*height))
                           : Tool::tr("%1 m higher").arg(measureText(metres));
}

} // namespace

Drag moveDrag(const Workbench& bench, glm::vec3 grabbed) {
    return {Tool::tr("Move"), Tool::tr("Shift keeps to one axis  ·  Ctrl ignores the grid  ·  Esc cancels"),
            [&bench, grabbed](Draft& draft, const Pointer& pointer) {
                Point shift =
                    bench.snapping(pointer).offset(pointOn(bench, grabbed.z, pointer.pixel) - Point(grabbed));
                if (pointer.shift) {
                    shift[std::abs(shift.x) < std::abs(shift.y) ? 0 : 1] = 0;
                }
                draft.measure = Tool::tr("by %1, %2 m").arg(measureText(shift.x), measureText(shift.y));
                transformItems(draft.scenario, draft.items, {.shift = shift});
            }};
}

Drag handleDrag(const Workbench& bench, const Handle& handle, QPointF pressed) {
    const OrientedBox box = orientedBoxOf(bench.scenario(), bench.selection.items()).value_or(OrientedBox());
    const auto shiftOf = [&bench, handle, pressed](const Pointer& pointer) {
        return carried(bench, handle, pressed, pointer);
    };
    switch (handle.kind) {
    case Handle::Kind::Corner:
        return {Tool::tr("Move Corner"), Tool::tr("Drag the corner  ·  double-click it to remove it"),
                [=, &bench](Draft& draft, const Pointer& pointer) {
                    dragCorner(bench, draft, handle, shiftOf(pointer), pointer);
                }};
    case Handle::Kind::Move: {
        const std::optional<Ray> ray = bench.camera.rayAt(pressed);
        return moveDrag(bench, ray ? glm::vec3(ray->at(handle.place.z), handle.place.z) : handle.place);
    }
    case Handle::Kind::Scale:
        return {Tool::tr("Scale"),
                Tool::tr("Drag to scale  ·  Shift keeps the proportions  ·  Ctrl ignores the grid"),
                [=, &bench](Draft& draft, const Pointer& pointer) {
                    dragScale(draft, box, handle.side,
                              bench.snapping(pointer).offset(box.toLocal(shiftOf(pointer))), pointer.shift);
                }};
    case Handle::Kind::Rotate:
        return {Tool::tr("Rotate"), Tool::tr("Drag to rotate  ·  Ctrl for any angle"),
                [=, &bench](Draft& draft, const Pointer& pointer) {
                    dragRotation(draft, box.centre(), Point(handle.place) - box.centre(), shiftOf(pointer),
                                 bench.snapping(pointer));
                }};
    case Handle::Kind::Height:
        break;
    }
    return {Tool::tr("Set Height"), Tool::tr("Drag up or down to set the height  ·  Ctrl for any height"),
            [=, &bench](Draft& draft, const Pointer& pointer) {
                dragHeight(bench, draft, handle, pressed.y() - pointer.pixel.y(), bench.snapping(pointer));
            }};
}

} // namespace throng::studio
