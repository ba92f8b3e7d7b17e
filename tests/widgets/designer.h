#pragma once

#include "studio.h"

#include "widgets/tools/editor.h"
#include "widgets/tools/handles.h"

class QWindow;

namespace throng::studio::test {

// 40 × 30 m with nothing in it but 100 zombies.
Scenario emptyYard();

// Works a studio with mouse and key events alone. Places are in the world, at the height where they are seen.
class Designer : public Studio {
public:
    explicit Designer(Scenario scenario = emptyYard(),
                      OrbitCamera::Angle angle = OrbitCamera::Angle::Overhead);

    QPoint pixelOf(glm::vec3 place) const;
    QPoint handle(Handle::Kind kind, glm::ivec2 side = {}) const;

    void moveTo(QPoint pixel, Qt::KeyboardModifiers modifiers = {});
    // Presses at `from`, and moves to `to` in a few steps.
    void hold(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {});
    void hold(glm::vec3 from, glm::vec3 to, Qt::KeyboardModifiers modifiers = {});
    void letGo(Qt::KeyboardModifiers modifiers = {});
    void drag(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {});
    void drag(glm::vec3 from, glm::vec3 to, Qt::KeyboardModifiers modifiers = {});
    void click(glm::vec3 place, Qt::KeyboardModifiers modifiers = {},
               Qt::MouseButton button = Qt::LeftButton);
    void doubleClick(glm::vec3 place);

    void pickTool(const QString& name); // from the tool bar
    void setOption(const QString& name, const QString& text);

    const Arena& arena() const { return document.scenario().arena; }
    const Items& selected() const { return editor().bench().selection.items(); }
    int undoSteps() const { return document.history().index(); }
    Overlay::Caption caption() const { return editor().overlay().caption; }
    const Editor& editor() const { return find<Editor>(); }
    QWindow* surface() const;

private:
    QPoint pointer_;
};

// "(1, 2) (3, 4)", sorted, so that the first corner and the direction do not matter.
QString cornersOf(Ring ring);
QString boxCorners(glm::vec2 min, glm::vec2 max);

} // namespace throng::studio::test
