#pragma once

#include "widgets/tools/drags.h"
#include "widgets/tools/tool.h"

namespace throng::studio {

// Selects items, and moves and reshapes those that are selected.
class SelectTool : public Tool {
public:
    using Tool::Tool;

    void press(const Pointer& pointer) override;
    void move(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void doubleClick(const Pointer& pointer) override;
    void leave() override { hover_ = {}; }
    bool removePart() override;
    std::optional<Corner> chosenCorner() const override;
    void choose(std::optional<Corner> corner) override;
    void draw(Sketch& sketch) const override;
    QString hint() const override;
    Qt::CursorShape cursor() const override;

private:
    // What is under the pointer.
    struct Target {
        QPointF pixel;
        std::optional<Handle> handle;
        std::optional<Hit> hit;

        // The Move handle lies over the items, and lets a click through to them.
        bool takesClicks() const { return !handle || handle->kind == Handle::Kind::Move; }
    };

    // It holds only while the scenario and the selection stay as they were.
    struct ChosenCorner {
        ScenarioPtr scenario;
        Items selection;
        Corner corner;
    };

    Target targetAt(QPointF pixel) const;
    void selectBy(const Pointer& pointer);
    void addCornerAt(const Pointer& pointer);
    void reshape(const QString& description, const std::function<void(Scenario&, Item)>& change);

    Target hover_;
    Target pressed_;
    std::optional<Drag> drag_; // without one, a drag spans a rubber band
    bool dragging_ = false;
    QRectF rubberBand_;
    Items banded_;
    std::optional<ChosenCorner> chosen_;
};

} // namespace throng::studio
