#pragma once

#include "widgets/document/selection.h"
#include "widgets/tools/picking.h"
#include "widgets/tools/snapping.h"
#include "widgets/tools/tool_options.h"

namespace throng::studio {

struct Pointer {
    QPointF pixel;
    bool shift = false; // adds to the selection, or keeps a shape regular
    bool free = false;  // suspends snapping
};

// What a gesture would make of the level if it ended now.
struct Draft {
    Scenario scenario;
    Items items;                 // those that it adds or changes
    std::vector<glm::vec2> path; // a guide on the ground, for what is not an item yet
    std::optional<Obstacle> cut; // the volume that it takes away
    QString measure;
    QString flaw; // empty if the draft is valid
};

// What all tools work with. It turns their drafts into gestures of the document, and lets no invalid one in.
class Workbench {
public:
    // Alters a draft that starts as the level before the gesture. It may throw InputError with a flaw.
    using Edit = std::function<void(Draft&)>;
    // Whether the running world gets a draft before the gesture ends.
    enum class Reach { World, OverlayOnly };
    enum class Selecting { DraftsItems, AsBefore };

    Workbench(Document& openDocument, Selection& chosen, const OrbitCamera& view)
        : document(openDocument), selection(chosen), camera(view) {}

    // As they were before the gesture, so that nothing that is being drawn gets in the pointer's way.
    const Scenario& scenario() const { return origin_ ? *origin_ : document.scenario(); }
    const Ground& ground() const { return originGround_ ? *originGround_ : *currentGround(); }
    Picker picker() const { return {scenario(), ground(), camera}; }
    const std::shared_ptr<const Ground>& currentGround() const;

    Snapping snapping(const Pointer& pointer) const;
    // On the ground, snapped.
    std::optional<Point> pointAt(const Pointer& pointer) const;
    // The same for the end of a line, which Shift holds to round angles.
    std::optional<Point> endAt(Point start, const Pointer& pointer) const;

    void begin(const QString& description);
    bool isBusy() const { return origin_ != nullptr; }
    // Outside a gesture, the draft is only shown.
    void propose(const Edit& edit, Reach reach = Reach::World);
    const std::optional<Draft>& draft() const { return draft_; }
    void dropDraft() { draft_.reset(); }
    // Makes one undo step of a valid draft. Otherwise it cancels the gesture.
    void commit(Selecting selecting = Selecting::DraftsItems);
    // For when the document has cancelled the gesture.
    void forgetGesture();

    Document& document;
    Selection& selection;
    const OrbitCamera& camera;
    ToolOptions options;
    QString refusal; // why the last gesture was not committed

private:
    ScenarioPtr origin_;
    std::shared_ptr<const Ground> originGround_;
    std::optional<Draft> draft_;
    mutable ScenarioPtr surveyed_;
    mutable std::shared_ptr<const Ground> ground_;
};

// "12.5", to a hundredth at most.
QString measureText(double value);
// "4 × 2.5 m"
QString sizeText(Point size);

} // namespace throng::studio
