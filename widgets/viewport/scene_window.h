#pragma once

#include "widgets/viewport/renderer.h"

#include <QTimer>
#include <QWindow>

#include <chrono>

namespace throng::studio {

// A Qt 3D surface that draws only when asked, so a paused studio costs nothing.
class SceneWindow : public QWindow {
    Q_OBJECT

public:
    explicit SceneWindow(const Graphics& graphics);

    Renderer& renderer() { return renderer_; }
    // Any number of calls before the next picture make one picture.
    void requestPicture();

signals:
    // The moment to bring the scene up to date.
    void aboutToDraw();

private:
    bool event(QEvent* event) override;
    void draw();

    Renderer renderer_;
    QTimer nextDraw_;
    std::chrono::steady_clock::time_point restingUntil_;
    bool stale_ = false;
    int passesOwed_ = 0;
};

} // namespace throng::studio
