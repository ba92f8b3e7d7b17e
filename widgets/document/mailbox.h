#pragma once

#include "widgets/document/requests.h"
#include "widgets/document/run/moment.h"

#include <atomic>
#include <condition_variable>
#include <mutex>

namespace throng::studio {

// All that has happened since the last report was taken.
struct Report {
    std::optional<Moment> moment; // the newest, with the samples of all; empty after a failure
    bool restarted = false;
    Warnings notices;
    bool playing = false;
    bool hurrying = false; // towards a tick beyond the present
    std::uint64_t requestsServed = 0;
};

// Between the window's thread and the simulation's. Requests go one way, in order, and reports the other.
// Neither side waits for the other, and nothing piles up.
class Mailbox {
public:
    struct Batch {
        std::vector<request::Any> requests;
        std::uint64_t lastNumber = 0;
    };

    // `reportReady` is called by post(), and not again until the report has been taken.
    explicit Mailbox(std::function<void()> reportReady) : reportReady_(std::move(reportReady)) {}

    // Returns the value that Report::requestsServed has once this request is served.
    std::uint64_t send(request::Any request);
    std::uint64_t lastNumber() const { return sent_; }
    Report takeReport();
    void close();

    // Waits for a request, for the deadline or for close().
    Batch receive(std::optional<std::chrono::steady_clock::time_point> deadline);
    void post(Report report);
    bool isReportUnread() const { return announced_; }
    bool isClosed() const { return closed_; }

private:
    const std::function<void()> reportReady_;
    std::mutex mutex_; // guards every write below
    std::condition_variable wake_;
    std::vector<request::Any> requests_;
    Report report_;
    std::atomic<std::uint64_t> sent_ = 0;
    std::atomic<bool> announced_ = false;
    std::atomic<bool> closed_ = false;
};

} // namespace throng::studio
