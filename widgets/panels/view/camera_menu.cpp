#include "widgets/panels/view/camera_menu.h"

#include "widgets/panels/menu_command.h"
#include "widgets/tools/editor.h"
#include "widgets/viewport/viewport.h"

namespace throng::studio {

QMenu* newCameraMenu(const Editor& editor, Viewport& viewport, QWidget* parent) {
    using Move = std::function<void(OrbitCamera&, QPointF centre)>;
    constexpr float zoomStep = 0.8F;
    constexpr double dragStep = 40; // pixels

    auto* menu = new QMenu(QObject::tr("&Move the Camera"), parent);
    const auto add = [&](const QString& name, const QString& text, const QKeySequence& key,
                         const Move& move) {
        return addMenuCommand(*menu, name, text, key, [&editor, &viewport, move] {
            viewport.moveCamera([&](OrbitCamera& camera) {
                const QPointF centre = QRectF({}, camera.size()).center();
                if (const std::optional<glm::vec3> ground = editor.bench().picker().groundAt(centre)) {
                    camera.restOn(ground->z);
                }
                move(camera, centre);
            });
        });
    };
    const auto zoom = [](float factor) {
        return [factor](OrbitCamera& camera, QPointF centre) { camera.zoom(factor, centre); };
    };
    const auto pan = [](double right, double down) {
        return [way = QPointF(right, down) * dragStep](OrbitCamera& camera, QPointF centre) {
            camera.pan(centre + way, centre);
        };
    };
    const auto orbit = [](double right, double down) {
        return [way = QPointF(right, down) * dragStep](OrbitCamera& camera, QPointF /*centre*/) {
            camera.orbit(way);
        };
    };

    add("zoomIn", QObject::tr("Zoom &In"), {}, zoom(zoomStep))
        ->setShortcuts({Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal, Qt::Key_Plus, Qt::Key_Equal});
    add("zoomOut", QObject::tr("Zoom &Out"), {}, zoom(1 / zoomStep))
        ->setShortcuts({Qt::CTRL | Qt::Key_Minus, Qt::Key_Minus});
    menu->addSeparator();
    add("panLeft", QObject::tr("Pan &Left"), Qt::ALT | Qt::Key_Left, pan(-1, 0));
    add("panRight", QObject::tr("Pan &Right"), Qt::ALT | Qt::Key_Right, pan(1, 0));
    add("panUp", QObject::tr("Pan &Up"), Qt::ALT | Qt::Key_Up, pan(0, -1));
    add("panDown", QObject::tr("Pan &Down"), Qt::ALT | Qt::Key_Down, pan(0, 1));
    menu->addSeparator();
    add("orbitLeft", QObject::tr("Orbit L&eft"), Qt::CTRL | Qt::SHIFT | Qt::Key_Left, orbit(1, 0));
    add("orbitRight", QObject::tr("Orbit Ri&ght"), Qt::CTRL | Qt::SHIFT | Qt::Key_Right, orbit(-1, 0));
    add("orbitUp", QObject::tr("Orbit &Higher"), Qt::CTRL | Qt::SHIFT | Qt::Key_Up, orbit(0, 0.5));
    add("orbitDown", QObject::tr("Orbit Lo&wer"), Qt::CTRL | Qt::SHIFT | Qt::Key_Down, orbit(0, -0.5));
    return menu;
}

} // namespace throng::studio
