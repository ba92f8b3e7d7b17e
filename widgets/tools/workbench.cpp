#include "widgets/tools/workbench.h"

#include "widgets/tools/edits.h"

namespace throng::studio {

const std::shared_ptr<const Ground>& Workbench::currentGround() const {
    const ScenarioPtr current = document.sharedScenario();
    if (surveyed_ != current && !(surveyed_ && surveyed_->arena.hasGroundOf(current->arena))) {
        ground_ = std::make_shared<const Ground>(current->arena);
    }
    surveyed_ = current;
    return ground_;
}

Snapping Workbench::snapping(const Pointer& pointer) const {
    constexpr double centimetre = 0.01;
    constexpr double tenthOfADegree = 0.1;
    if (!options.snap || pointer.free) {
        return {{0, 0}, centimetre, pointer.shift ? options.angleStep : tenthOfADegree};
    }
    return {Point(scenario().arena.bounds.min), options.gridStep, options.angleStep};
}

std::optional<Point> Workbench::pointAt(const Pointer& pointer) const {
    const std::optional<glm::vec3> point = picker().groundAt(pointer.pixel);
    return point ? std::optional(snapping(pointer).point(Point(*point))) : std::nullopt;
}

std::optional<Point> Workbench::endAt(Point start, const Pointer& pointer) const {
    const std::optional<glm::vec3> point = pointer.shift ? picker().groundAt(pointer.pixel) : std::nullopt;
    return point ? snapping(pointer).polar(start, Point(*point)) : pointAt(pointer);
}

void Workbench::begin(const QString& description) {
    document.beginGesture(description);
    origin_ = document.sharedScenario();
    originGround_ = currentGround();
    draft_.reset();
    refusal.clear();
}

// While a draft is invalid, the world keeps the last valid one, so the crowd does not flicker in and out of
// it.
void Workbench::propose(const Edit& edit, Reach reach) {
    Draft draft{.scenario = scenario()};
    try {
        edit(draft);
        checkShapes(draft.scenario, draft.items);
        if (isBusy() && reach == Reach::World) {
            document.updateGestureTo(draft.scenario);
        } else {
            validateEdit(scenario(), draft.scenario);
        }
    } catch (const InputError& error) {
        draft.flaw = QString::fromUtf8(error.what());
    }
    draft_ = std::move(draft);
}

void Workbench::commit(Selecting selecting) {
    std::optional<Draft> draft = std::move(draft_);
    forgetGesture();
    if (!draft || !draft->flaw.isEmpty()) {
        document.cancelGesture();
        refusal = draft ? draft->flaw : QString();
        return;
    }
    document.updateGestureTo(std::move(draft->scenario));
    document.endGesture();
    if (selecting == Selecting::DraftsItems) {
        selection.set(std::move(draft->items));
    }
}

void Workbench::forgetGesture() {
    origin_.reset();
    originGround_.reset();
    draft_.reset();
}

QString measureText(double value) {
    return QString::number(std::round(value * 100) / 100 + 0.0, 'g', 9);
}

QString sizeText(Point size) {
    return QString("%1 × %2 m").arg(measureText(std::abs(size.x)), measureText(std::abs(size.y)));
}

} // namespace throng::studio
