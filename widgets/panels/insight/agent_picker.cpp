#include "widgets/panels/insight/agent_picker.h"

#include "widgets/tools/editor.h"
#include "widgets/tools/handles.h"
#include "widgets/viewport/viewport.h"

#include <QMouseEvent>
#include <QWindow>

namespace throng::studio {
namespace {

constexpr double leastBodyPixels = 3;
constexpr double generousPixels = 12;

struct Candidate {
    const Agent* agent = nullptr;
    double missedBy = 0; // from its body; below 0 within it
    float depth = 0;
};

// A body counts as a rod, which for a walker stands from its feet to its eyes.
Candidate nearestOnScreen(const Frame& frame, const OrbitCamera& camera, QPointF pixel, double reach) {
    const QMatrix4x4 worldToClip = camera.viewProjection();
    const Point half = Point(camera.size().width(), camera.size().height()) / 2.0;
    const auto pixelOf = [&](QVector4D clip) {
        return half + half * Point(clip.x(), -clip.y()) / static_cast<double>(clip.w());
    };
    const Point pointer(pixel.x(), pixel.y());
    Candidate best{.missedBy = reach};
    for (const Agent& agent : frame.agents) {
        const Behaviour& behaviour = frame.scenario->species[agent.species].behaviour;
        const QVector4D foot = worldToClip * QVector4D(toQt(agent.position), 1);
        const QVector4D head = foot + worldToClip.column(2) * behaviour.eyeHeight;
        if (std::min(foot.w(), head.w()) < camera.nearestDepth()) {
            continue;
        }
        const Point rod = pixelOf(head) - pixelOf(foot);
        const Point offset = pointer - pixelOf(foot);
        const double along = std::clamp(dot(offset, rod) / std::max(squaredLength(rod), 1e-9), 0.0, 1.0);
        const double body =
            std::max<double>(behaviour.radius / (camera.pixelAngle() * foot.w()), leastBodyPixels);
        // From afar a walker is drawn at its feet alone, so those count for a little more.
        const double missedBy = lengthOf(offset - rod * along) - body + along;
        const float depth = foot.z() / foot.w();
        const bool overlapping = swims(behaviour.model) && missedBy < 0 && best.missedBy < 0;
        if (overlapping ? depth < best.depth : missedBy < best.missedBy) {
            best = {&agent, missedBy, depth};
        }
    }
    return best;
}

// A zone is often full of agents, and its outline is then the place to click.
bool isOnZonesOutline(const Workbench& bench, const Hit& hit) {
    constexpr double reach = 4; // pixels
    if (hit.item.kind != ItemKind::Spawn) {
        return false;
    }
    const Region zone = footprintOf(bench.scenario(), hit.item);
    const Point place(hit.point);
    return !zone.polygon.empty() &&
           lengthOf(nearestEdge(zone, place).point - place) <=
               reach * bench.camera.pixelAngle() * bench.camera.depthOf(toQt(hit.point));
}

} // namespace

AgentPicker::AgentPicker(Editor& editor, const LiveSimulation& simulation, const Viewport& viewport,
                         QWidget* window)
    : QObject(&editor), editor_(editor), simulation_(simulation), viewport_(viewport) {
    viewport.surface()->installEventFilter(this);
    window->installEventFilter(this);
}

void AgentPicker::pickAtCentre() {
    const FramePtr frame = simulation_.frame();
    const QRectF view({}, viewport_.camera().size());
    if (const Agent* agent =
            frame ? nearestOnScreen(*frame, viewport_.camera(), view.center(), view.width()).agent
                  : nullptr) {
        editor_.bench().document.interruptGesture();
        editor_.bench().selection.set({});
        emit picked(agent->id);
    }
}

bool AgentPicker::isEditorIdle() const {
    return editor_.tool() == ToolKind::Select && !editor_.bench().document.isInGesture();
}

// A near miss will do on open ground and in a spawn's zone. Where the editor has more to offer, it takes a
// hit.
std::optional<std::uint32_t> AgentPicker::agentAt(QPointF pixel) const {
    const Workbench& bench = editor_.bench();
    const FramePtr& frame = simulation_.frame();
    if (!frame || Handles(bench).at(pixel)) {
        return std::nullopt;
    }
    const Candidate nearest = nearestOnScreen(*frame, bench.camera, pixel, generousPixels);
    const Agent* const agent = nearest.agent;
    if (agent == nullptr) {
        return std::nullopt;
    }
    const std::optional<Hit> hit = bench.picker().itemAt(pixel);
    const bool contested = !bench.selection.items().empty() || (hit && hit->item.kind != ItemKind::Spawn);
    const auto distanceOf = [&](glm::vec3 point) {
        const Ray ray = bench.camera.rayAt(pixel).value();
        return glm::length(Point(point) - Point(ray.origin));
    };
    const bool hidden = hit && hit->item.kind == ItemKind::Obstacle &&
                        (bench.camera.angle() == OrbitCamera::Angle::Overhead
                             ? hit->point.z > agent->position.z
                             : distanceOf(hit->point) < distanceOf(agent->position));
    // A second click reaches what lies under the agent.
    const bool passesThrough =
        hit && (agent->id == simulation_.watch().inspected || isOnZonesOutline(bench, *hit));
    if (hidden || passesThrough || (contested && nearest.missedBy > 0)) {
        return std::nullopt;
    }
    return agent->id;
}

bool AgentPicker::eventFilter(QObject* watched, QEvent* event) {
    switch (event->type()) {
    case QEvent::KeyPress:
        if (static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape && isEditorIdle() &&
            editor_.bench().selection.items().empty()) {
            pressedAgent_.reset();
            emit dismissed();
        }
        return false;
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonRelease:
    case QEvent::MouseMove:
        return watched == viewport_.surface() && useMouse(*static_cast<QMouseEvent*>(event));
    default:
        return false;
    }
}

// The editor does not hear of a press on an agent, unless it turns out to begin a drag.
bool AgentPicker::useMouse(const QMouseEvent& event) {
    if (event.type() == QEvent::MouseButtonPress) {
        const bool plain = event.buttons() == Qt::LeftButton && event.modifiers() == Qt::NoModifier;
        pressedAgent_ = plain && isEditorIdle() ? agentAt(event.position()) : std::nullopt;
        pressedAt_ = event.position();
        return pressedAgent_.has_value();
    }
    if (!pressedAgent_) {
        return false;
    }
    if (event.type() == QEvent::MouseMove) {
        if (isDrag(pressedAt_, event.position())) {
            pressedAgent_.reset();
            if (event.buttons().testFlag(Qt::LeftButton)) {
                editor_.press({pressedAt_});
            }
        }
        return false;
    }
    editor_.bench().selection.set({});
    emit picked(*pressedAgent_);
    pressedAgent_.reset();
    return false;
}

} // namespace throng::studio
