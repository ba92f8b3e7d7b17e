#pragma once

#include "widgets/viewport/graphics.h"

#include <QTimer>
#include <QWindow>

#include <chrono>
#include <memory>

namespace Qt3DCore {
class QAspectEngine;
class QEntity;
} // namespace Qt3DCore

namespace Qt3DRender {
class QParameter;
} // namespace Qt3DRender

namespace throng::studio {

// A Qt 3D surface that draws only when asked, so a paused studio costs nothing.
class SceneWindow : public QWindow {
    Q_OBJECT

public:
    explicit SceneWindow(const Graphics& graphics);
    ~SceneWindow() override;

    Qt3DCore::QEntity* root() const { return root_; }
    // Haze and the player's light, on all that is drawn.
    void setNightAir(bool on);
    // Any number of calls before the next picture make one picture.
    void requestPicture();

signals:
    // The moment to bring the scene up to date.
    void aboutToDraw();

private:
    bool event(QEvent* event) override;
    void draw();

    std::unique_ptr<Qt3DCore::QAspectEngine> engine_;
    Qt3DCore::QEntity* root_;
    Qt3DRender::QParameter* nightAir_;
    QTimer nextDraw_;
    std::chrono::steady_clock::time_point restingUntil_;
    bool stale_ = false;
    int passesOwed_ = 0;
};

} // namespace throng::studio
