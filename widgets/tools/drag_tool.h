#pragma once

#include "widgets/tools/tool.h"

namespace throng::studio {

// Makes a thing from one drag over the ground, and may make one of a usual size from a click.
class DragTool : public Tool {
public:
    // What the drag spans. Shift makes a rectangle square, and holds a line to round angles. With nothing to
    // span, it carries what a click places.
    enum class Span { Rectangle, Line, Radius, Nothing };
    using Make = void (*)(const Workbench& bench, Draft& draft, Point from, Point to);
    using Place = void (*)(const Workbench& bench, Draft& draft, const Pointer& pointer);

    struct Recipe {
        QString description; // of the undo step
        QString hint;
        Span span;
        Make dragged;
        Place clicked = nullptr;
        Workbench::Reach reach = Workbench::Reach::World;
        bool aimsAtObstacles = false;
    };

    DragTool(Workbench& bench, Recipe recipe) : Tool(bench), recipe_(std::move(recipe)) {}

    void press(const Pointer& pointer) override;
    void move(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void doubleClick(const Pointer& pointer) override;
    void leave() override { aim_.reset(); }
    void draw(Sketch& sketch) const override;
    QString hint() const override { return recipe_.hint; }

private:
    std::optional<Point> startAt(const Pointer& pointer) const;
    std::optional<Point> endAt(const Pointer& pointer) const;
    void proposeClick(const Pointer& pointer);

    Recipe recipe_;
    Pointer pressed_;
    Point start_{};
    bool dragging_ = false;
    std::optional<Point> aim_;
};

} // namespace throng::studio
