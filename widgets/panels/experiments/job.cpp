#include "widgets/panels/experiments/job.h"

#include <utility>

namespace throng::studio {

Job::Job() {
    fetching_.setInterval(std::chrono::milliseconds(100));
    connect(&fetching_, &QTimer::timeout, this, &Job::fetch);
}

Job::~Job() {
    cancelled_ = true;
    if (isRunning()) {
        thread_.join();
    }
}

void Job::start(const QString& activity, std::function<void()> work) {
    stop();
    activity_ = activity;
    failure_.clear();
    thrown_.clear();
    progress_ = {};
    cancelled_ = false;
    ended_ = false;
    thread_ = std::thread([this, work = std::move(work)] {
        try {
            work();
        } catch (const std::exception& error) {
            thrown_ = QString::fromUtf8(error.what());
        }
        ended_ = true;
        ended_.notify_one();
    });
    fetching_.start();
    emit stateChanged();
}

void Job::cancel() {
    if (isRunning()) {
        cancelled_ = true;
        emit stateChanged();
    }
}

// The last news may start more work.
void Job::stop() {
    while (isRunning()) {
        cancelled_ = true;
        ended_.wait(false);
        fetch();
    }
}

StudyProgress Job::progress() const {
    const std::scoped_lock lock(mutex_);
    return progress_;
}

void Job::report(const StudyProgress& progress) {
    const std::scoped_lock lock(mutex_);
    progress_ = progress;
}

void Job::post(std::function<void()> news) {
    const std::scoped_lock lock(mutex_);
    news_ = std::move(news);
}

void Job::fetch() {
    const bool ended = ended_;
    if (ended) {
        thread_.join();
        fetching_.stop();
        failure_ = thrown_;
    }
    std::unique_lock lock(mutex_);
    const std::function<void()> news = std::exchange(news_, {});
    lock.unlock();
    if (news) {
        news();
    }
    if (ended) {
        emit stateChanged();
    } else if (isRunning()) {
        emit progressed();
    }
}

} // namespace throng::studio
