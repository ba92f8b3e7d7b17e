#include "studies/running/piped_program.h"

#include "model/input_error.h"

#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>

namespace throng {

PipedProgram::PipedProgram(const std::vector<std::string>& words) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        throw InputError(words.front() + " cannot be started: " + std::strerror(errno));
    }
    socket_ = Descriptor(ends[0]);
    const Descriptor theirs(ends[1]);
    child_.emplace(words, ChildProcess::Streams{.input = theirs.number(), .output = theirs.number()},
                   SIGKILL);
}

void PipedProgram::send(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t sent = ::send(socket_.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) {
            return; // it has ended, which takeLines() reports
        }
        bytes.remove_prefix(std::max<ssize_t>(sent, 0));
    }
}

std::optional<std::vector<std::string>> PipedProgram::takeLines(std::chrono::milliseconds patience) {
    std::vector<std::string> lines;
    pollfd watch{.fd = socket_.number(), .events = POLLIN};
    if (poll(&watch, 1, static_cast<int>(patience.count())) <= 0) {
        return lines;
    }
    std::array<char, 1U << 16U> buffer{};
    const ssize_t received = read(socket_.number(), buffer.data(), buffer.size());
    if (received <= 0) {
        return std::nullopt;
    }
    unread_.append(buffer.data(), received);
    std::size_t start = 0;
    for (std::size_t end = 0; (end = unread_.find('\n', start)) != std::string::npos; start = end + 1) {
        lines.push_back(unread_.substr(start, end - start));
    }
    unread_.erase(0, start);
    return lines;
}

} // namespace throng
