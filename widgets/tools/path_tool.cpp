#include "widgets/tools/path_tool.h"

#include "widgets/theme/colours.h"

namespace throng::studio {

void PathTool::press(const Pointer& pointer) {
    const std::optional<glm::vec2> point = aimOf(pointer);
    if (!point) {
        return;
    }
    pressed_ = pointer.pixel;
    if (!bench_.isBusy()) {
        bench_.begin(recipe_.description);
        bench_.selection.set({});
        points_ = {*point};
    } else if (*point == points_.back() || closesAt(*point)) {
        finishAs(closesAt(*point));
    } else {
        points_.push_back(*point);
        move(pointer);
    }
}

void PathTool::move(const Pointer& pointer) {
    aim_ = aimOf(pointer);
    if (!bench_.isBusy()) {
        return;
    }
    Ring points = points_;
    if (aim_ && *aim_ != points.back() && !closesAt(*aim_)) {
        points.push_back(*aim_);
    }
    propose(points, aim_ && closesAt(*aim_));
}

// A drag from the first point counts as a second click, and is the whole of a straight wall.
void PathTool::release(const Pointer& pointer) {
    if (!bench_.isBusy() || points_.size() > 1 || !isDrag(pressed_, pointer.pixel)) {
        return;
    }
    if (const std::optional<glm::vec2> point = aimOf(pointer); point && *point != points_.back()) {
        points_.push_back(*point);
        if (points_.size() >= recipe_.fewestPoints) {
            finish();
        }
    }
}

bool PathTool::removePart() {
    if (!bench_.isBusy()) {
        return false;
    }
    if (points_.size() == 1) {
        bench_.document.cancelGesture();
    } else {
        points_.pop_back();
        propose(points_, false);
    }
    return true;
}

// The path's ends attract the pointer, so that a click near one finishes the path.
std::optional<glm::vec2> PathTool::aimOf(const Pointer& pointer) const {
    if (!bench_.isBusy()) {
        return bench_.pointAt(pointer);
    }
    const auto isAt = [&](glm::vec2 point) {
        constexpr double reach = 5;
        const glm::vec3 place(point, bench_.ground().heightAt(point));
        return QLineF(bench_.camera.pixelOf(toQt(place)), pointer.pixel).length() <= reach;
    };
    if (isAt(points_.back()) || !isDrag(pressed_, pointer.pixel)) {
        return points_.back();
    }
    if (points_.size() >= 3 && isAt(points_.front())) {
        return points_.front();
    }
    return bench_.endAt(points_.back(), pointer);
}

void PathTool::propose(const Ring& points, bool closed) {
    bench_.propose(
        [&](Draft& draft) {
            draft.path = points;
            if (closed) {
                draft.path.push_back(points.front());
            }
            if (draft.path.size() >= 2) {
                const Point last = draft.path.back() - draft.path[draft.path.size() - 2];
                draft.measure =
                    tr("%1 m at %2°")
                        .arg(measureText(lengthOf(last)), measureText(std::round(degreesOf(last) * 10) / 10));
            }
            if (points.size() >= recipe_.fewestPoints) {
                recipe_.make(bench_, draft, points, closed);
            }
        },
        recipe_.reach);
}

// A path that is not valid yet stays open, so that its points are not lost.
void PathTool::finishAs(bool closed) {
    if (!bench_.isBusy() || points_.size() < recipe_.fewestPoints) {
        return;
    }
    propose(points_, closed);
    if (const std::optional<Draft>& draft = bench_.draft(); draft && draft->flaw.isEmpty()) {
        bench_.commit();
    }
}

QString PathTool::finishValidPart() {
    QString flaw;
    for (Ring points = points_; points.size() >= recipe_.fewestPoints; points.pop_back()) {
        propose(points, false);
        const std::optional<Draft>& draft = bench_.draft();
        if (draft && draft->flaw.isEmpty()) {
            bench_.commit(Workbench::Selecting::AsBefore);
            return flaw.isEmpty() ? QString()
                                  : tr("Only the first %1 of the %2 points were kept: %3")
                                        .arg(points.size())
                                        .arg(points_.size())
                                        .arg(flaw);
        }
        flaw = draft ? draft->flaw : flaw;
    }
    return tr("The unfinished shape was left out: %1")
        .arg(flaw.isEmpty() ? tr("it needs at least %1 points").arg(recipe_.fewestPoints) : flaw);
}

void PathTool::draw(Sketch& sketch) const {
    if (bench_.isBusy()) {
        for (const glm::vec2 point : points_) {
            sketch.dot(sketch.pixelOnGround(point), 3, colours::text);
        }
    }
    if (aim_) {
        sketch.dot(sketch.pixelOnGround(*aim_), bench_.isBusy() && closesAt(*aim_) ? 6 : 3, colours::accent);
    }
}

QString PathTool::hint() const {
    return bench_.isBusy()
               ? tr("Double-click or Enter finishes  ·  the first point closes  ·  Backspace takes "
                    "one back  ·  Esc cancels")
               : recipe_.hint;
}

} // namespace throng::studio
