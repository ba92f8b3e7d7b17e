#pragma once

#include "widgets/document/live_simulation.h"

#include <QPointF>

class QMouseEvent;

namespace throng::studio {

class Editor;
class Viewport;

// Takes those clicks of the Select tool that are meant for an agent. It must be made after the EditorInput,
// to see the mouse first.
class AgentPicker : public QObject {
    Q_OBJECT

public:
    AgentPicker(Editor& editor, const LiveSimulation& simulation, const Viewport& viewport, QWidget* window);

    void pickAtCentre(); // the agent nearest to the middle of the view

    bool eventFilter(QObject* watched, QEvent* event) override;

signals:
    void picked(std::uint32_t id);
    void dismissed(); // by Esc, once the editor has nothing left to cancel

private:
    bool isEditorIdle() const;
    std::optional<std::uint32_t> agentAt(QPointF pixel) const;
    bool useMouse(const QMouseEvent& event);

    Editor& editor_;
    const LiveSimulation& simulation_;
    const Viewport& viewport_;
    std::optional<std::uint32_t> pressedAgent_;
    QPointF pressedAt_;
};

} // namespace throng::studio
