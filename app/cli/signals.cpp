#include "signals.h"

#include <atomic>
#include <csignal>
#include <cstdint>
#include <ctime>
#include <initializer_list>

namespace throng::cli {
namespace {

// timeout(1) sends one request twice: to the program, and to its group.
constexpr std::int64_t echoMilliseconds = 500;

std::atomic<int> stoppedBy = 0;
std::atomic<std::int64_t> askedAt = 0;

void onSignal(int received) {
    timespec time{};
    clock_gettime(CLOCK_MONOTONIC, &time);
    const std::int64_t now = std::int64_t{time.tv_sec} * 1000 + time.tv_nsec / 1'000'000;
    if (stoppedBy == 0) {
        askedAt = now;
        stoppedBy = received;
    } else if (now - askedAt > echoMilliseconds) {
        std::signal(received, SIG_DFL);
        std::raise(received);
    }
}

} // namespace

void stopOnSignals() {
    std::signal(SIGPIPE, SIG_IGN); // a closed pipe is then an error like any other
    std::signal(SIGXFSZ, SIG_IGN); // and so is a limit on the size of files
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        if (std::signal(number, onSignal) == SIG_IGN) { // as under nohup
            std::signal(number, SIG_IGN);
        }
    }
}

int stoppingSignal() {
    return stoppedBy;
}

} // namespace throng::cli
