#include "widgets/viewport/linked_view.h"

#include "widgets/viewport/scene_window.h"
#include "widgets/viewport/viewport.h"

#include <QVBoxLayout>

namespace throng::studio {

LinkedView::LinkedView(Viewport& leader)
    : window_(new SceneWindow(leader.graphics())), scene_(window_->renderer(), leader.graphics()) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(createWindowContainer(window_));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);

    leader.shareControlsWith(*window_);
    connect(&leader, &Viewport::aboutToShow, this,
            [this, &leader](const View& view) { follow(leader.otherFrame(), view); });
    connect(window_, &SceneWindow::aboutToDraw, this, [this] {
        if (frame_) {
            View view = view_;
            followParticles(view.camera, *frame_);
            scene_.show(*frame_, view, devicePixelRatioF());
        }
    });
}

QWindow* LinkedView::surface() const {
    return window_;
}

// The leader also draws for the editor's marks, which change nothing here.
void LinkedView::follow(const FramePtr& frame, const View& view) {
    if (frame != frame_ || view.options != view_.options ||
        view.camera.viewProjection() != view_.camera.viewProjection()) {
        frame_ = frame;
        view_ = {view.camera, view.options, {}};
        window_->requestPicture();
    }
}

} // namespace throng::studio
