#include "signals.h"

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace throng::cli {
namespace {

std::atomic<int> stoppedBy = 0;

} // namespace

void stopOnSignals() {
    std::signal(SIGPIPE, SIG_IGN); // a closed pipe is then an error like any other
    std::signal(SIGXFSZ, SIG_IGN); // and so is a limit on the size of files
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        const auto before = std::signal(number, [](int received) {
            stoppedBy = received;
            std::signal(received, SIG_DFL);
        });
        if (before == SIG_IGN) { // as under nohup
            std::signal(number, SIG_IGN);
        }
    }
}

int stoppingSignal() {
    return stoppedBy;
}

} // namespace throng::cli
