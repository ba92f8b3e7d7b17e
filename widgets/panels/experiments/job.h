#pragma once

#include "studies/progress.h"

#include <QTimer>

#include <atomic>
#include <functional>
#include <mutex>
#include <thread>

namespace throng::studio {

// One piece of long work at a time, on a thread of its own. The window's thread fetches its news, so a busy
// window gets fewer of them and no backlog. Destroying it cancels the work, waits, and drops the news.
class Job : public QObject {
    Q_OBJECT

public:
    Job();
    ~Job() override;

    // `activity` reads as "Sweeping". Work under way is stopped first. `work` may throw.
    void start(const QString& activity, std::function<void()> work);
    void cancel();
    void stop(); // cancels, and waits until it has ended

    bool isRunning() const { return thread_.joinable(); }
    const QString& activity() const { return activity_; }
    const QString& failure() const { return failure_; } // what the last work threw

    // Any thread may call these.
    bool isCancelled() const { return cancelled_; }
    StudyProgress progress() const;
    void report(const StudyProgress& progress);
    // `news` is run on the window's thread, unless later news overtakes it.
    void post(std::function<void()> news);

signals:
    void progressed();
    void stateChanged();

private:
    void fetch();

    QString activity_;
    QString failure_;
    QTimer fetching_;
    std::atomic<bool> cancelled_ = false;
    std::atomic<bool> ended_ = false;
    QString thrown_; // the work's, until `ended_`

    mutable std::mutex mutex_; // guards the two below
    StudyProgress progress_;
    std::function<void()> news_;

    std::thread thread_;
};

} // namespace throng::studio
