#include "widgets/tools/handles.h"

#include "widgets/theme/colours.h"

#include <limits>

namespace throng::studio {
namespace {

// In pixels.
constexpr double frameMargin = 16;
constexpr double stalkLength = 26;
constexpr double reach = 7;
constexpr double shortestEdge = 18; // between corners that can be told apart

// A line with a head at either end.
void drawArrows(Sketch& sketch, QPointF centre, QPointF half, const Pen& pen) {
    constexpr double head = 2.5;
    const QPointF along = half * (head / QLineF({}, half).length());
    sketch.flatLine(centre - half, centre + half, pen);
    for (const double way : {-1.0, 1.0}) {
        for (const double side : {-1.0, 1.0}) {
            sketch.flatLine(centre + half * way, centre + (half - along) * way + along.transposed() * side,
                            pen);
        }
    }
}

} // namespace

Handles::Handles(const Workbench& bench, std::optional<Corner> chosen) : chosen_(chosen) {
    const Items& items = bench.selection.items();
    const std::optional<OrientedBox> box = orientedBoxOf(bench.scenario(), items);
    if (!box || items == Items{playerItem}) {
        return;
    }
    if (items == Items{targetItem}) {
        add(bench.camera, {.kind = Handle::Kind::Height, .place = *bench.scenario().target},
            {0, -stalkLength});
        return;
    }
    if (allowsCornerEdits(items)) {
        addCorners(bench, *items.begin());
    }
    addFrame(bench, *box);
}

void Handles::addCorners(const Workbench& bench, Item item) {
    const Region footprint = footprintOf(bench.scenario(), item);
    const float roof = levelOf(bench.scenario(), bench.ground(), item, {});
    for (std::size_t ring = 0; ring < ringCount(footprint); ++ring) {
        const Ring& corners = ringOf(footprint, ring);
        for (std::size_t index = 0; index < corners.size(); ++index) {
            const Point corner = corners[index];
            const glm::vec3 place(corner, item.kind == ItemKind::Obstacle
                                              ? roof
                                              : levelOf(bench.scenario(), bench.ground(), item, corner));
            const auto edgeTo = [&](std::size_t other) {
                return lengthOf(Point(corners[other % corners.size()]) - corner);
            };
            if (corners.size() == 1 || chosen_ == Corner{ring, index} ||
                std::max(edgeTo(index + 1), edgeTo(index + corners.size() - 1)) >=
                    shortestEdge * bench.camera.pixelAngle() * bench.camera.depthOf(toQt(place))) {
                add(bench.camera, {.place = place, .corner = {ring, index}});
            }
        }
    }
}

void Handles::addFrame(const Workbench& bench, const OrientedBox& box) {
    const OrbitCamera& camera = bench.camera;
    const Point centre = box.centre();
    float level = std::ranges::any_of(bench.selection.items(), isMarker)
                      ? static_cast<float>(bench.ground().heightAt(centre))
                      : std::numeric_limits<float>::lowest();
    bool hasHeight = false;
    forEachOf(bench.scenario(), bench.selection.items(), [&]<class Thing>(const Thing& thing) {
        level = std::max(level, levelOf(thing, bench.ground(),
                                        std::is_same_v<Thing, Hill> ? box.toWorld(box.local.min) : centre));
        hasHeight = hasHeight || !std::is_same_v<Thing, Spawn>;
    });
    const double pixel = camera.pixelAngle() * camera.depthOf(toQt({centre, level}));
    const auto placeAt = [&](glm::ivec2 side, double margin = frameMargin) {
        return glm::vec3(centre + box.toWorld(Point(side) * (box.size() / 2.0 + margin * pixel)), level);
    };

    const glm::ivec2 sides[] = {{-1, -1}, {0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}};
    for (std::size_t index = 0; index < std::size(sides); ++index) {
        frame_.emplace_back(placeAt(sides[index]), placeAt(sides[(index + 1) % std::size(sides)]));
        add(camera, {.kind = Handle::Kind::Scale, .place = placeAt(sides[index]), .side = sides[index]});
    }
    // Rotate stands to the right and Height on top, wherever the camera looks from.
    const Point way = box.toLocal({camera.right().x(), camera.right().y()});
    const glm::ivec2 right = std::abs(way.x) > std::abs(way.y) ? glm::ivec2(way.x > 0 ? 1 : -1, 0)
                                                               : glm::ivec2(0, way.y > 0 ? 1 : -1);
    add(camera, {.kind = Handle::Kind::Move, .place = {centre, level}});
    // Either one goes to the opposite side if it would be out of view.
    const auto isInView = [&](glm::vec3 place, QPointF offset) {
        const QRectF view = QRectF({}, camera.size()).adjusted(reach, reach, -reach, -reach);
        return view.contains(camera.pixelOf(toQt(place)) + offset);
    };
    const double arm = frameMargin + stalkLength;
    const glm::ivec2 beside = isInView(placeAt(right, arm), {}) ? right : -right;
    frame_.emplace_back(placeAt(beside), placeAt(beside, arm));
    add(camera, {.kind = Handle::Kind::Rotate, .place = placeAt(beside, arm)});
    if (hasHeight) {
        const glm::ivec2 top(-right.y, right.x);
        const int up = isInView(placeAt(top), {0, -stalkLength}) ? 1 : -1;
        add(camera, {.kind = Handle::Kind::Height, .place = placeAt(top * up)}, {0, -stalkLength * up});
    }
}

void Handles::add(const OrbitCamera& camera, Handle handle, QPointF offset) {
    if (camera.depthOf(toQt(handle.place)) < camera.nearestDepth()) {
        return;
    }
    handle.pixel = camera.pixelOf(toQt(handle.place)) + offset;
    if (!offset.isNull()) {
        stalks_.emplace_back(handle.pixel - offset, handle.pixel);
    }
    handles_.push_back(handle);
}

std::optional<Handle> Handles::at(QPointF pixel) const {
    const auto distance = [pixel](const Handle& handle) { return QLineF(handle.pixel, pixel).length(); };
    const auto nearest = std::ranges::min_element(handles_, {}, distance);
    return nearest != handles_.end() && distance(*nearest) <= reach ? std::optional(*nearest) : std::nullopt;
}

void Handles::draw(Sketch& sketch, const std::optional<Handle>& hovered) const {
    const Pen thin = Pen{colours::text}.faded();
    for (const auto& [from, to] : frame_) {
        sketch.line(from, to, thin);
    }
    for (const QLineF& stalk : stalks_) {
        sketch.flatLine(stalk.p1(), stalk.p2(), thin);
    }
    for (const Handle& handle : handles_) {
        const bool isHovered = hovered && hovered->pixel == handle.pixel;
        const float growth = isHovered ? 1.5F : 0;
        const QRgb colour = isHovered ? colours::attention : colours::text;
        switch (handle.kind) {
        case Handle::Kind::Corner:
            sketch.dot(handle.pixel, 3.5F + growth,
                       isHovered || chosen_ == handle.corner ? colours::attention : colours::accent);
            break;
        case Handle::Kind::Move:
            for (const Pen& pen : {Pen{colours::canvas, 3.5F}, Pen{colour, 1.4F}}) {
                drawArrows(sketch, handle.pixel, {8 + growth, 0}, pen);
                drawArrows(sketch, handle.pixel, {0, 8 + growth}, pen);
            }
            break;
        case Handle::Kind::Scale:
            sketch.square(handle.pixel, 3 + growth, colour);
            break;
        case Handle::Kind::Rotate:
            sketch.dot(handle.pixel, 6 + growth, colour);
            sketch.dot(handle.pixel, 2.5F, colours::canvas);
            break;
        case Handle::Kind::Height:
            sketch.dot(handle.pixel, 7 + growth, colour);
            drawArrows(sketch, handle.pixel, {0, 5}, {colours::canvas, 1.2F});
            break;
        }
    }
}

} // namespace throng::studio
