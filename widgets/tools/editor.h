#pragma once

#include "widgets/tools/tool.h"

namespace throng::studio {

// The level editor without its widgets: the pointer and keys go in, and edits and an overlay come out.
class Editor : public QObject {
    Q_OBJECT

public:
    Editor(Document& document, Selection& selection, const OrbitCamera& camera, QObject* parent = nullptr);

    ToolKind tool() const { return kind_; }
    void setTool(ToolKind kind);
    const ToolOptions& options() const { return bench_.options; }
    void setOptions(const ToolOptions& options);
    const Workbench& bench() const { return bench_; }

    void press(const Pointer& pointer);
    void move(const Pointer& pointer);
    void release(const Pointer& pointer);
    void doubleClick(const Pointer& pointer);
    void leave();
    // For when the view or the modifiers change under a pointer that rests.
    void aimAgain();
    void setModifiers(bool shift, bool free);
    const std::optional<Pointer>& pointer() const { return pointer_; }

    void finish();
    bool hasOpenPath() const { return tool_->hasOpenPath(); }
    // Cancels the gesture, or else goes back to Select, or else lets go of the corner, or of the selection.
    void escape();
    // The tool's last point or chosen corner. False if it has none.
    bool removePart();
    std::optional<Corner> chosenCorner() const { return tool_->chosenCorner(); }
    // Of the one selected item. It goes to Select.
    void choose(std::optional<Corner> corner);

    Overlay overlay() const;
    QString hint() const { return tool_->hint(); }
    Qt::CursorShape cursor() const { return tool_->cursor(); }

signals:
    void changed(); // in anything that is shown
    void toolChanged();
    void noticed(const QString& message);

private:
    void drawLandmarks(Sketch& sketch) const;
    void drawDraft(Sketch& sketch, const Draft& draft) const;
    void followDocument();
    void keepOpenPath();

    Workbench bench_;
    ToolKind kind_ = ToolKind::Select;
    std::unique_ptr<Tool> tool_;
    std::optional<Pointer> pointer_; // empty while it is outside the view
    QPointF refusedAt_;
};

} // namespace throng::studio
