#include "widgets/document/mailbox.h"

#include <utility>

namespace throng::studio {
namespace {

constexpr std::size_t mostUnreadNotices = 100;

// Of several like requests in a row mostly the last alone matters, so a drag cannot build up a backlog.
bool supersedes(request::Any& later, const request::Any& earlier) {
    using namespace request;
    if (later.index() != earlier.index()) {
        return false;
    }
    if (auto* follow = std::get_if<Follow>(&later)) {
        follow->before = std::get<Follow>(earlier).before;
    }
    return !std::holds_alternative<Step>(later) && !std::holds_alternative<Act>(later) &&
           !std::holds_alternative<Fork>(later) && !std::holds_alternative<Record>(later);
}

void keepUnread(SampleNews& unread, SampleNews& news) {
    news.addTo(unread.samples);
    unread.replaces = unread.replaces || news.replaces;
    std::swap(unread, news);
}

} // namespace

std::uint64_t Mailbox::send(request::Any request) {
    const std::scoped_lock lock(mutex_);
    if (!requests_.empty() && supersedes(request, requests_.back())) {
        requests_.pop_back();
    }
    requests_.push_back(std::move(request));
    wake_.notify_one();
    return ++sent_;
}

Report Mailbox::takeReport() {
    const std::scoped_lock lock(mutex_);
    announced_ = false;
    return std::exchange(report_, {});
}

void Mailbox::close() {
    const std::scoped_lock lock(mutex_);
    closed_ = true;
    wake_.notify_one();
}

Mailbox::Batch Mailbox::receive(std::optional<std::chrono::steady_clock::time_point> deadline) {
    std::unique_lock lock(mutex_);
    const auto called = [this] { return closed_ || !requests_.empty(); };
    if (deadline) {
        wake_.wait_until(lock, *deadline, called);
    } else {
        wake_.wait(lock, called);
    }
    return {std::exchange(requests_, {}), sent_};
}

void Mailbox::post(Report report) {
    std::unique_lock lock(mutex_);
    std::swap(report_, report);
    Report& unread = report;
    report_.restarted = report_.restarted || unread.restarted;
    report_.notices.insert(report_.notices.begin(), unread.notices.begin(), unread.notices.end());
    report_.notices.resize(std::min(report_.notices.size(), mostUnreadNotices));
    if (report_.moment && unread.moment) {
        keepUnread(unread.moment->samples, report_.moment->samples);
        keepUnread(unread.moment->originalSamples, report_.moment->originalSamples);
    }
    const bool announced = announced_.exchange(true);
    lock.unlock();
    if (!announced) {
        reportReady_();
    }
}

} // namespace throng::studio
