#pragma once

#include "studies/folder.h"

#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace throng {

// Another program, spoken to through its standard input and output. It does not hear the terminal's Ctrl+C.
class ChildProcess {
public:
    // The first word is looked for on the PATH. A program that cannot be started is one that has ended.
    explicit ChildProcess(std::vector<std::string> words);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess(); // kills it

    void send(std::string_view bytes);
    // The whole lines that come within that time, or that came before. Empty once it has ended.
    std::optional<std::vector<std::string>> takeLines(std::chrono::milliseconds patience);

private:
    Descriptor socket_; // unlike a pipe, it can be written without risking SIGPIPE
    int id_ = 0;
    std::string unread_;
};

} // namespace throng
