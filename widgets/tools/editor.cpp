#include "widgets/tools/editor.h"

#include "widgets/theme/colours.h"
#include "widgets/tools/markers.h"
#include "widgets/tools/toolbox.h"

namespace throng::studio {

Editor::Editor(Document& document, Selection& selection, const OrbitCamera& camera, QObject* parent)
    : QObject(parent), bench_(document, selection, camera), tool_(makeTool(kind_, bench_)) {
    connect(&document, &Document::gestureCancelled, this, [this] { bench_.forgetGesture(); });
    connect(&document, &Document::gestureInterrupted, this, &Editor::keepOpenPath);
    connect(&document, &Document::changed, this, &Editor::followDocument);
    connect(&selection, &Selection::changed, this, &Editor::followDocument);
}

// What the pointer was over may be gone.
void Editor::followDocument() {
    if (!bench_.isBusy()) {
        bench_.dropDraft();
        bench_.refusal.clear();
        tool_->leave();
        emit changed();
    }
}

void Editor::keepOpenPath() {
    if (const QString loss = hasOpenPath() ? tool_->finishValidPart() : QString(); !loss.isEmpty()) {
        emit noticed(loss);
    }
}

void Editor::setTool(ToolKind kind) {
    if (kind == kind_) {
        return;
    }
    bench_.document.interruptGesture();
    kind_ = kind;
    tool_ = makeTool(kind, bench_);
    followDocument();
    aimAgain();
    emit toolChanged();
}

void Editor::setOptions(const ToolOptions& options) {
    bench_.options = options;
    aimAgain();
}

void Editor::press(const Pointer& pointer) {
    pointer_ = pointer;
    tool_->press(pointer);
    emit changed();
}

void Editor::move(const Pointer& pointer) {
    constexpr double refusalReach = 40; // pixels
    if (QLineF(pointer.pixel, refusedAt_).length() > refusalReach) {
        bench_.refusal.clear();
    }
    pointer_ = pointer;
    tool_->move(pointer);
    emit changed();
}

void Editor::release(const Pointer& pointer) {
    pointer_ = pointer;
    refusedAt_ = pointer.pixel;
    tool_->release(pointer);
    emit changed();
}

void Editor::doubleClick(const Pointer& pointer) {
    tool_->doubleClick(pointer);
    emit changed();
}

void Editor::leave() {
    if (!bench_.isBusy()) {
        pointer_.reset();
        followDocument();
    }
}

void Editor::aimAgain() {
    if (pointer_) {
        move(Pointer(*pointer_));
    } else {
        emit changed();
    }
}

void Editor::setModifiers(bool shift, bool free) {
    if (pointer_ && (pointer_->shift != shift || pointer_->free != free)) {
        move({pointer_->pixel, shift, free});
    }
}

void Editor::finish() {
    tool_->finish();
    emit changed();
}

void Editor::escape() {
    if (bench_.document.isInGesture()) {
        bench_.document.cancelGesture();
    } else if (kind_ != ToolKind::Select) {
        setTool(ToolKind::Select);
    } else if (chosenCorner()) {
        choose(std::nullopt);
    } else {
        bench_.selection.set({});
    }
}

void Editor::choose(std::optional<Corner> corner) {
    setTool(ToolKind::Select);
    tool_->choose(corner);
    emit changed();
}

bool Editor::removePart() {
    refusedAt_ = pointer_ ? pointer_->pixel : refusedAt_;
    const bool removed = tool_->removePart();
    emit changed();
    return removed;
}

Overlay Editor::overlay() const {
    Sketch sketch(bench_.camera, *bench_.currentGround());
    const std::optional<Draft>& draft = bench_.draft();
    drawLandmarks(sketch);
    if (!draft || !bench_.isBusy()) {
        sketch.outline(bench_.document.scenario(), bench_.selection.items(), {colours::accent, 2});
    }
    if (draft) {
        drawDraft(sketch, *draft);
    }
    tool_->draw(sketch);
    if (!bench_.refusal.isEmpty()) {
        sketch.caption({.text = tr("Nothing was changed"), .warning = bench_.refusal, .beside = refusedAt_});
    }
    return sketch.take();
}

// What the scene itself does not show.
void Editor::drawLandmarks(Sketch& sketch) const {
    const Scenario& scenario = bench_.document.scenario();
    const Pen faint = Pen{colours::text}.faded();
    const Bounds& bounds = scenario.arena.bounds;
    for (const Slope& slope : scenario.arena.slopes) {
        sketch.ascent(slope, bounds, {faint.colour});
        if (bounds.edges == Edges::Solid &&
            !std::ranges::all_of(slope.polygon, [&](Point corner) { return isWithin(bounds, corner); })) {
            sketch.edges(slope, {colours::mutedText, 1.2F, true});
        }
    }
    for (const Hill& hill : scenario.arena.hills) {
        sketch.outline(hill, faint);
    }
    for (const Spawn& spawn : scenario.spawns) {
        sketch.ringOnGround(spawn.polygon,
                            {(colours::ofSpecies(spawn.species) & RGB_MASK) | 0xa0000000U, 1.2F, true});
    }
    drawMarkers(sketch, scenario, *bench_.currentGround());
}

void Editor::drawDraft(Sketch& sketch, const Draft& draft) const {
    const Pen pen{draft.flaw.isEmpty() ? colours::accent : Overlay::warningColour,
                  bench_.isBusy() ? 2 : 1.2F};
    sketch.outline(draft.scenario, draft.items, pen);
    for (std::size_t index = 1; index < draft.path.size(); ++index) {
        sketch.lineOnGround(draft.path[index - 1], draft.path[index],
                            {draft.flaw.isEmpty() ? colours::text : pen.colour, 1.2F, true});
    }
    if (draft.cut) {
        sketch.outline(*draft.cut, {draft.flaw.isEmpty() ? colours::attention : pen.colour, 2});
    }
    if (pointer_) {
        const std::optional<Box> box = bench_.isBusy() ? boxOf(draft.scenario, draft.items) : std::nullopt;
        sketch.caption({draft.measure, draft.flaw, pointer_->pixel,
                        box ? sketch.pixelOnGround(centreOf(*box)) : QPointF()});
    }
}

} // namespace throng::studio
