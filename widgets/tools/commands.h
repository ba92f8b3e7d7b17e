#pragma once

#include "widgets/tools/editor.h"

// The edits that need no pointer. Each interrupts a gesture first, and is one undo step.
namespace throng::studio {

class Commands {
    Q_DECLARE_TR_FUNCTIONS(Commands)

public:
    explicit Commands(Editor& editor);

    // These select the items that they bring back. Of an open path, undo takes back one point.
    void undo();
    void redo();

    void selectAll();
    void remove();
    void duplicate();
    void merge();
    // Moves the chosen corner, or else the selection, by so many grid steps to the right and up on the
    // screen. A repeat joins the step before it.
    void nudge(Point steps, bool isRepeat);

    // Whether one item is selected, and has corners. If not, the next two do nothing.
    bool offersCorners() const;
    // Goes round the outline and then round each hole.
    void chooseNextCorner(bool backwards);
    // Halves the edge that follows the chosen corner, or the first edge.
    void addCorner();

    // A scenario file's text. Empty if nothing is selected.
    QString copy();
    QString cut();
    // Under the pointer, or where the items were if the pointer is not over the ground.
    void paste(const QString& text);

private:
    // Selects the items that the change returns.
    void edit(const QString& description, const std::function<Items(Scenario&)>& change, bool amends = false);
    Region selectedOutline() const;
    void travel(void (Document::*step)());
    void removeSelected(const QString& description);

    Editor& editor_;
    Document& document_;
    Selection& selection_;
};

} // namespace throng::studio
