#pragma once

#include "widgets/tools/tool.h"

namespace throng::studio {

// Makes a thing from points that are clicked one after another.
class PathTool : public Tool {
public:
    using Make = void (*)(const Workbench& bench, Draft& draft, const Ring& points, bool closed);

    struct Recipe {
        QString description; // of the undo step
        QString hint;
        Make make;
        std::size_t fewestPoints;
        Workbench::Reach reach = Workbench::Reach::World;
    };

    PathTool(Workbench& bench, Recipe recipe) : Tool(bench), recipe_(std::move(recipe)) {}

    void press(const Pointer& pointer) override;
    void move(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void leave() override { aim_.reset(); }
    void finish() override { finishAs(false); }
    bool hasOpenPath() const override { return bench_.isBusy() && points_.size() > 1; }
    QString finishValidPart() override;
    bool removePart() override;
    void draw(Sketch& sketch) const override;
    QString hint() const override;

private:
    std::optional<glm::vec2> aimOf(const Pointer& pointer) const;
    bool closesAt(glm::vec2 point) const { return points_.size() >= 3 && point == points_.front(); }
    void propose(const Ring& points, bool closed);
    void finishAs(bool closed);

    Recipe recipe_;
    Ring points_; // never empty during a gesture
    std::optional<glm::vec2> aim_;
    QPointF pressed_;
};

} // namespace throng::studio
