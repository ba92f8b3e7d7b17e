#pragma once

#include <optional>
#include <string>
#include <vector>

namespace throng {

// Another program. It leads a process group of its own, so it does not hear the terminal's Ctrl+C, and its
// children end with it.
class ChildProcess {
public:
    // Our descriptors that become its standard ones.
    struct Streams {
        int input = 0;
        int output = 1;
        int errors = 2;
    };

    // The first word is looked for on the PATH, and there is no shell. A program that cannot be started is
    // one that has failed.
    ChildProcess(std::vector<std::string> words, Streams streams, int endingSignal);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess(); // if it still runs, sends the signal and waits

    // An errno, or 0 if it was started.
    int startError() const { return startError_; }
    // Empty while it runs.
    std::optional<bool> succeeded();

private:
    int endingSignal_;
    int id_ = 0;
    int startError_ = 0;
    std::optional<bool> succeeded_;
};

} // namespace throng
