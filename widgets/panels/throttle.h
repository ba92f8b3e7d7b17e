#pragma once

#include <QTimer>

#include <chrono>
#include <functional>
#include <utility>

namespace throng::studio {

// Serves a request at once, then no more often than its interval. The last request is never lost.
class Throttle : public QObject {
public:
    Throttle(std::chrono::milliseconds interval, std::function<void()> work) : work_(std::move(work)) {
        rest_.setSingleShot(true);
        rest_.setInterval(interval);
        connect(&rest_, &QTimer::timeout, this, [this] {
            if (std::exchange(waiting_, false)) {
                request();
            }
        });
    }

    void request() {
        if (rest_.isActive()) {
            waiting_ = true;
            return;
        }
        work_();
        rest_.start();
    }

private:
    std::function<void()> work_;
    QTimer rest_;
    bool waiting_ = false;
};

} // namespace throng::studio
