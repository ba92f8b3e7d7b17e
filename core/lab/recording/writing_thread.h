#pragma once

#include "lab/recording/scribe.h"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace throng {

// Gives entries to a scribe on a thread of its own, and commits them. Any thread may call it.
class WritingThread {
public:
    WritingThread(Archive& archive, Scribe& scribe);
    WritingThread(const WritingThread&) = delete;
    WritingThread& operator=(const WritingThread&) = delete;
    ~WritingThread() { finish(); }

    // Waits while the queue is full, or a file is a second behind.
    void add(Entry entry);
    // The run is about to leave other cores idle for a while, so writing now would cost it least.
    void offerLull();
    void flush();
    void finish();
    // Ends it as a failure of its own would, after what is queued.
    void giveUp(const std::string& reason);

    bool isOver() const { return isOver_; }
    std::optional<std::string> failure() const;

private:
    using Clock = std::chrono::steady_clock;

    void run();
    bool writeQueue();
    void fail(const std::string& reason);

    Archive& archive_;
    Scribe& scribe_;
    const bool isFile_;

    mutable std::mutex mutex_; // guards the members below
    std::condition_variable work_;
    std::condition_variable progress_;
    std::vector<Entry> queue_;
    std::size_t unwrittenBytes_ = 0;
    Clock::time_point queuedAt_;                    // the first of queue_
    std::optional<Clock::time_point> unsavedSince_; // when the oldest that is not committed came
    std::uint64_t flushesAsked_ = 0;
    std::uint64_t flushesDone_ = 0;
    bool hasLull_ = false;
    bool isEnding_ = false;
    std::optional<std::string> reasonToGiveUp_;
    std::optional<std::string> failure_;

    std::atomic<bool> isOver_ = false;
    std::jthread thread_; // last, so that it starts once the rest exists
};

} // namespace throng
