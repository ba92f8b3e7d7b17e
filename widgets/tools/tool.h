#pragma once

#include "widgets/tools/sketch.h"
#include "widgets/tools/workbench.h"

#include <QCoreApplication>
#include <QLineF>

namespace throng::studio {

// Turns the left button and a few keys into drafts. A tool's gesture lasts while its workbench is busy, so
// whatever cancels the document's gesture ends the tool's too.
class Tool {
    Q_DECLARE_TR_FUNCTIONS(Tool)

public:
    explicit Tool(Workbench& bench) : bench_(bench) {}
    virtual ~Tool() = default;

    virtual void press(const Pointer& pointer) = 0;
    virtual void move(const Pointer& pointer) = 0;
    virtual void release(const Pointer& pointer) = 0;
    // Follows the second press.
    virtual void doubleClick(const Pointer& /*pointer*/) {}
    // The pointer has left the view.
    virtual void leave() {}
    virtual void finish() {}
    // Whether the gesture holds points that were clicked one by one, which only Esc may drop.
    virtual bool hasOpenPath() const { return false; }
    // Ends such a gesture with as much of it as is valid. Says what was left out, if anything.
    virtual QString finishValidPart() { return {}; }
    // Takes away a part of what the tool works on. False if there is none.
    virtual bool removePart() { return false; }
    // Of the one selected item. Keys that would move or delete the item then act on this alone.
    virtual std::optional<Corner> chosenCorner() const { return std::nullopt; }
    virtual void choose(std::optional<Corner> /*corner*/) {}

    // Drawn over the draft and the selection.
    virtual void draw(Sketch& sketch) const = 0;
    virtual QString hint() const = 0;
    virtual Qt::CursorShape cursor() const { return Qt::CrossCursor; }

protected:
    Workbench& bench_;
};

// Whether the pointer has gone further than a shaky click does.
inline bool isDrag(QPointF pressed, QPointF pixel) {
    constexpr double slack = 4;
    return QLineF(pressed, pixel).length() > slack;
}

} // namespace throng::studio
