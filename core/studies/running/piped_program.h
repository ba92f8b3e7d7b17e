#pragma once

#include "lab/child_process.h"
#include "lab/descriptor.h"

#include <chrono>
#include <string_view>

namespace throng {

// Another program, spoken to through its standard input and output. It is killed when this ends.
class PipedProgram {
public:
    // The first word is looked for on the PATH. A program that cannot be started is one that has ended.
    explicit PipedProgram(const std::vector<std::string>& words);

    void send(std::string_view bytes);
    // The whole lines that come within that time, or that came before. Empty once it has ended.
    std::optional<std::vector<std::string>> takeLines(std::chrono::milliseconds patience);

private:
    Descriptor socket_; // unlike a pipe, it can be written without risking SIGPIPE
    std::optional<ChildProcess> child_;
    std::string unread_;
};

} // namespace throng
