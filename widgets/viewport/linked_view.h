#pragma once

#include "widgets/viewport/scene.h"

#include <QWidget>

namespace throng::studio {

class SceneWindow;
class Viewport;

// Shows a viewport's other frame through that viewport's own camera, which the mouse moves here as well.
// It should have the viewport's size.
class LinkedView : public QWidget {
    Q_OBJECT

public:
    explicit LinkedView(Viewport& leader);

    QWindow* surface() const;
    const FramePtr& frame() const { return frame_; }
    const View& view() const { return view_; }

private:
    void follow(const FramePtr& frame, const View& view);

    SceneWindow* window_;
    Scene scene_;
    FramePtr frame_;
    View view_;
};

} // namespace throng::studio
