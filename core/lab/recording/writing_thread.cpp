#include "lab/recording/writing_thread.h"

#include "lab/recording/archive.h"

#include <csignal>
#include <utility>

namespace throng {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t mostQueuedBytes = std::size_t{16} << 20U;
constexpr auto gathering = 20ms; // waking for each tick would cost more than writing it
constexpr auto commitAfter = 400ms;
constexpr auto longestLag = 1s;

// A limit on the size of files is then an error like a full disk, and does not end the program.
void blockFileSizeSignal() {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGXFSZ);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

} // namespace

WritingThread::WritingThread(Archive& archive, Scribe& scribe)
    : archive_(archive), scribe_(scribe), isFile_(!archive.path().empty()), thread_([this] { run(); }) {}

void WritingThread::add(Entry entry) {
    std::unique_lock lock(mutex_);
    progress_.wait(lock, [this] {
        const bool lags = isFile_ && unsavedSince_ && Clock::now() - *unsavedSince_ > longestLag;
        return isOver_ || (unwrittenBytes_ < mostQueuedBytes && !lags);
    });
    if (isOver_ || isEnding_) {
        return;
    }
    const bool isFirst = queue_.empty();
    const std::size_t bytes = entry.bytes();
    queue_.push_back(std::move(entry));
    unwrittenBytes_ += bytes;
    if (isFirst) {
        queuedAt_ = Clock::now();
        unsavedSince_ = unsavedSince_.value_or(queuedAt_);
    }
    if (isFirst || unwrittenBytes_ > mostQueuedBytes / 2) {
        work_.notify_one();
    }
}

void WritingThread::offerLull() {
    const std::scoped_lock lock(mutex_);
    if (!queue_.empty() && Clock::now() - queuedAt_ > gathering / 4) {
        hasLull_ = true;
        work_.notify_one();
    }
}

void WritingThread::flush() {
    std::unique_lock lock(mutex_);
    const std::uint64_t asked = ++flushesAsked_;
    work_.notify_one();
    progress_.wait(lock, [&] { return isOver_ || flushesDone_ >= asked; });
}

void WritingThread::finish() {
    std::unique_lock lock(mutex_);
    isEnding_ = true;
    work_.notify_one();
    progress_.wait(lock, [this] { return isOver(); });
}

void WritingThread::giveUp(const std::string& reason) {
    {
        const std::scoped_lock lock(mutex_);
        reasonToGiveUp_ = reason;
    }
    finish();
}

std::optional<std::string> WritingThread::failure() const {
    const std::scoped_lock lock(mutex_);
    return failure_;
}

void WritingThread::run() {
    blockFileSizeSignal();
    try {
        while (writeQueue()) {
        }
    } catch (const std::bad_alloc&) {
        fail(archive_.info().name + ": there is not enough memory");
    } catch (const std::exception& error) {
        fail(error.what());
    }
    const std::scoped_lock lock(mutex_);
    queue_ = std::vector<Entry>();
    isOver_ = true;
    progress_.notify_all();
}

// Returns false once it has written the last.
bool WritingThread::writeQueue() {
    std::unique_lock lock(mutex_);
    const auto isUrgent = [this] {
        return isEnding_ || hasLull_ || flushesAsked_ > flushesDone_ || unwrittenBytes_ > mostQueuedBytes / 2;
    };
    const auto hasWork = [&] { return isUrgent() || !queue_.empty(); };
    if (unsavedSince_) {
        work_.wait_until(lock, *unsavedSince_ + commitAfter, hasWork);
    } else {
        work_.wait(lock, hasWork);
    }
    work_.wait_until(lock, queuedAt_ + gathering, isUrgent);

    std::vector<Entry> entries = std::exchange(queue_, {});
    hasLull_ = false;
    const std::size_t bytes = unwrittenBytes_;
    const std::uint64_t flushes = flushesAsked_;
    const bool isLast = isEnding_;
    const std::optional<std::string> reasonToGiveUp = reasonToGiveUp_;
    const bool mustCommit = !isFile_ || flushes > flushesDone_;
    const std::optional<Clock::time_point> since = unsavedSince_;
    lock.unlock();

    for (const Entry& entry : entries) {
        scribe_.write(entry);
    }
    entries.clear();
    if (isLast && !reasonToGiveUp) {
        archive_.markAsFinished();
    }
    const bool commits = isLast || (since && (mustCommit || Clock::now() >= *since + commitAfter));
    if (commits) {
        archive_.commit();
    }
    if (reasonToGiveUp) {
        throw InputError(*reasonToGiveUp);
    }

    lock.lock();
    unwrittenBytes_ -= bytes;
    flushesDone_ = flushes;
    if (commits) {
        unsavedSince_ = queue_.empty() ? std::nullopt : std::optional(queuedAt_);
    }
    progress_.notify_all();
    return !isLast;
}

void WritingThread::fail(const std::string& reason) {
    std::string message = reason + ". The recording has stopped";
    try {
        archive_.commit();
    } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): the first failure is the one to report
    }
    try {
        message += ", and keeps all up to tick " + countText(archive_.read(rangeIn).last) + ".";
    } catch (const std::exception&) {
        message += ".";
    }
    const std::scoped_lock lock(mutex_);
    failure_ = std::move(message);
}

} // namespace throng
