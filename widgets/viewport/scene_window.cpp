#include "widgets/viewport/scene_window.h"

#include "widgets/document/load_limits.h"

#include <utility>

namespace throng::studio {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

// The last picture of a series is drawn again until it has settled.
constexpr auto settlingGap = 50ms;

} // namespace

SceneWindow::SceneWindow(const Graphics& graphics) : renderer_(graphics, *this) {
    nextDraw_.setSingleShot(true);
    nextDraw_.setTimerType(Qt::PreciseTimer);
    connect(&nextDraw_, &QTimer::timeout, this, &SceneWindow::draw);
}

void SceneWindow::requestPicture() {
    if (!std::exchange(stale_, true) || !nextDraw_.isActive()) {
        nextDraw_.start(
            std::max(1ms, std::chrono::ceil<std::chrono::milliseconds>(restingUntil_ - Clock::now())));
    }
}

bool SceneWindow::event(QEvent* event) {
    if (event->type() == QEvent::Expose || event->type() == QEvent::Resize) {
        requestPicture();
    }
    return QWindow::event(event);
}

void SceneWindow::draw() {
    if (!isExposed()) {
        return;
    }
    const Clock::time_point start = Clock::now();
    if (std::exchange(stale_, false)) {
        emit aboutToDraw();
        passesOwed_ = Renderer::passesToSettle;
    }
    renderer_.drawPass();
    const Clock::time_point end = Clock::now();
    const Duration gap = gapAfterPicture(end - start);
    restingUntil_ = end + gap;
    if (stale_) {
        nextDraw_.start(std::chrono::ceil<std::chrono::milliseconds>(gap));
    } else if (--passesOwed_ > 0) {
        // Slow pictures come far apart, and should not be taken for the last of a series.
        nextDraw_.start(settlingGap + std::chrono::floor<std::chrono::milliseconds>(4 * gap));
    }
}

} // namespace throng::studio
