#include "designer.h"

#include "widgets/viewport/viewport.h"

#include <QDoubleSpinBox>
#include <QToolBar>
#include <QWindow>

namespace throng::studio::test {

Scenario emptyYard() {
    Scenario scenario{.name = "Yard", .seed = 3};
    scenario.arena.bounds.max = {40, 30, 10};
    scenario.species = {{"zombie", Behaviour()}};
    scenario.spawns = {{.count = 100}};
    return scenario;
}

Designer::Designer(Scenario scenario, OrbitCamera::Angle angle) : Studio(std::move(scenario)) {
    if (angle == OrbitCamera::Angle::Overhead) {
        press(Qt::Key_T);
    }
    const auto& viewport = find<Viewport>();
    if (!eventually([&] {
            return window.width() > 1'300 && viewport.picturesDrawn() > 0 &&
                   viewport.camera().size() == viewport.size();
        })) {
        qFatal("The view never took its size.");
    }
}

QWindow* Designer::surface() const {
    return find<Viewport>().surface();
}

QPoint Designer::pixelOf(glm::vec3 place) const {
    return find<Viewport>().camera().pixelOf(toQt(place)).toPoint();
}

QPoint Designer::handle(Handle::Kind kind, glm::ivec2 side) const {
    const Handles handles(editor().bench());
    for (const Handle& handle : handles.all()) {
        if (handle.kind == kind && handle.side == side) {
            return handle.pixel.toPoint();
        }
    }
    qFatal("The selection has no such handle.");
}

// QTest::mouseMove drops the modifiers.
void Designer::moveTo(QPoint pixel, Qt::KeyboardModifiers modifiers) {
    pointer_ = pixel;
    QTest::mouseEvent(QTest::MouseMove, surface(), Qt::NoButton, modifiers, pixel);
}

void Designer::hold(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers) {
    constexpr int steps = 3;
    moveTo(from, modifiers);
    QTest::mousePress(surface(), Qt::LeftButton, modifiers, from);
    for (int step = 1; step <= steps; ++step) {
        moveTo(from + (to - from) * step / steps, modifiers);
    }
}

void Designer::hold(glm::vec3 from, glm::vec3 to, Qt::KeyboardModifiers modifiers) {
    hold(pixelOf(from), pixelOf(to), modifiers);
}

void Designer::letGo(Qt::KeyboardModifiers modifiers) {
    QTest::mouseRelease(surface(), Qt::LeftButton, modifiers, pointer_);
}

void Designer::drag(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers) {
    hold(from, to, modifiers);
    letGo(modifiers);
}

void Designer::drag(glm::vec3 from, glm::vec3 to, Qt::KeyboardModifiers modifiers) {
    drag(pixelOf(from), pixelOf(to), modifiers);
}

void Designer::click(glm::vec3 place, Qt::KeyboardModifiers modifiers, Qt::MouseButton button) {
    moveTo(pixelOf(place), modifiers);
    QTest::mouseClick(surface(), button, modifiers, pointer_);
}

void Designer::doubleClick(glm::vec3 place) {
    moveTo(pixelOf(place));
    QTest::mouseDClick(surface(), Qt::LeftButton, {}, pointer_);
}

void Designer::pickTool(const QString& name) {
    QTest::mouseClick(find<QToolBar>("tools").widgetForAction(&find<QAction>("tool-" + name)),
                      Qt::LeftButton);
    QCoreApplication::processEvents(); // shows its options
}

void Designer::setOption(const QString& name, const QString& text) {
    typeInto(find<QDoubleSpinBox>(name), text);
}

QString cornersOf(Ring ring) {
    std::sort(ring.begin(), ring.end(),
              [](glm::vec2 a, glm::vec2 b) { return std::tie(a.x, a.y) < std::tie(b.x, b.y); });
    QStringList corners;
    for (const glm::vec2 corner : ring) {
        corners << QString("(%1, %2)").arg(corner.x).arg(corner.y);
    }
    return corners.join(' ');
}

QString boxCorners(glm::vec2 min, glm::vec2 max) {
    return cornersOf({min, {max.x, min.y}, max, {min.x, max.y}});
}

} // namespace throng::studio::test
