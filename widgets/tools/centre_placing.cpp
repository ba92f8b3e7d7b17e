#include "widgets/tools/centre_placing.h"

#include "widgets/tools/editor.h"

#include <cmath>

namespace throng::studio {

void addAtCentre(Editor& editor) {
    constexpr double reachInPixels = 40;
    const Workbench& bench = editor.bench();
    bench.document.interruptGesture();
    const std::optional<Point> centre = bench.pointAt({QRectF({}, bench.camera.size()).center()});
    if (!centre) {
        return;
    }
    const double step = bench.options.gridStep;
    const double reach = step * std::ceil(reachInPixels * bench.camera.metresPerPixel() / step);
    const auto at = [&](Point offset) {
        const Point place = *centre + offset * reach;
        return Pointer{bench.camera.pixelOf(toQt(glm::vec3(place, bench.ground().heightAt(place))))};
    };
    const auto drag = [&](Point from, Point to) {
        editor.move(at(from));
        editor.press(at(from));
        editor.move(at(to));
        editor.release(at(to));
    };

    using enum ToolKind;
    switch (editor.tool()) {
    case Box:
    case Platform:
    case Spawn:
        drag({-1, -1}, {1, 1});
        break;
    case Wall:
    case Ramp:
        drag({-1, 0}, {1, 0});
        break;
    case Polygon:
    case Route:
        for (const Point corner : {Point(-1, -1), {1, -1}, {2, 0}, {0, 2}, {-2, 0}, {-1, -1}}) {
            drag(corner, corner);
        }
        break;
    case Pillar:
    case Doorway:
    case Hill:
    case Player:
    case Target:
        drag({0, 0}, {0, 0});
        break;
    case Select:
        break;
    }
    editor.leave();
}

} // namespace throng::studio
