#include "widgets/panels/insight/overlay_menu.h"

#include "widgets/viewport/viewport.h"

#include <QSettings>

namespace throng::studio {
namespace {

constexpr auto settingsKey = "view/overlays";

// The ground under all that the camera may show, from the arena's floor to its ceiling.
Box groundInView(const OrbitCamera& camera, const Bounds& bounds) {
    const QRectF view({}, camera.size());
    std::optional<Box> box;
    for (const QPointF corner : {view.topLeft(), view.topRight(), view.bottomLeft(), view.bottomRight()}) {
        const std::optional<Ray> ray = camera.rayAt(corner);
        if (!ray) {
            // The view reaches the horizon, where lines would be too small to read.
            const QVector3D eye = camera.viewProjection().inverted().map(QVector3D(0, 0, -1));
            return Box::around({eye.x(), eye.y()}, 6 * camera.metresPerPixel() * view.height());
        }
        const Box along = Box::spanning(ray->at(bounds.min.z), ray->at(bounds.max.z));
        box = box ? box->joined(along) : along;
    }
    return *box;
}

double widthOf(const Box& box) {
    return lengthOf(box.max - box.min);
}

} // namespace

OverlayMenu::OverlayMenu(LiveSimulation& simulation, const Viewport& viewport, QWidget* parent)
    : QMenu(tr("&Overlays"), parent), simulation_(simulation), viewport_(viewport) {
    const std::tuple<OverlayKind, const char*, QString> overlays[] = {
        {OverlayKind::Senses, "overlaySenses", tr("Lines to &Neighbours")},
        {OverlayKind::Scent, "overlayScent", tr("Lines to &Scent")},
        {OverlayKind::Closest, "overlayClosest", tr("Each Fish's &Closest")},
        {OverlayKind::Grid, "overlayGrid", tr("Neighbour &Grid")},
        {OverlayKind::ScentArrows, "overlayScentArrows", tr("Scent &Arrows")},
        {OverlayKind::Paths, "overlayPaths", tr("Leaders' &Paths")},
        {OverlayKind::Trails, "overlayTrails", tr("&Trails")}};
    const QStringList remembered = QSettings().value(settingsKey).toStringList();
    for (const auto& [kind, name, text] : overlays) {
        QAction* action = addAction(text);
        action->setObjectName(name);
        action->setShortcut(Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + indexOf(kind)));
        action->setCheckable(true);
        action->setChecked(remembered.contains(name));
        connect(action, &QAction::toggled, this, &OverlayMenu::apply);
        switches_[indexOf(kind)] = action;
    }
    addSeparator();
    addAction(tr("&Hide All"), this, [this] {
        for (QAction* action : switches_) {
            action->setChecked(false);
        }
    })->setObjectName("hideOverlays");

    connect(&viewport, &Viewport::viewChanged, this, &OverlayMenu::followView);
    apply();
}

void OverlayMenu::apply() {
    Watch watch = simulation_.watch();
    QStringList names;
    for (std::size_t index = 0; index < overlayKinds; ++index) {
        watch.overlays[index] = switches_[index]->isChecked();
        if (watch.overlays[index]) {
            names.append(switches_[index]->objectName());
        }
    }
    if (watch.overlays != simulation_.watch().overlays) {
        QSettings().setValue(settingsKey, names);
        simulation_.setWatch(watch);
        followView();
    }
}

// It asks for more than is in view, so that most moves of the camera need not disturb the run's thread.
void OverlayMenu::followView() {
    Watch watch = simulation_.watch();
    if (watch.overlays.none() || !simulation_.frame()) {
        return;
    }
    const Box seen = groundInView(viewport_.camera(), simulation_.frame()->scenario->arena.bounds);
    if (!watch.inView.holds(seen) || widthOf(watch.inView) > 1.6 * widthOf(seen)) {
        watch.inView = seen.grown(widthOf(seen) / 12);
        simulation_.setWatch(watch);
    }
}

} // namespace throng::studio
