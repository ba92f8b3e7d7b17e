#include "lab/child_process.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>

namespace throng {

ChildProcess::ChildProcess(std::vector<std::string> words, Streams streams, int endingSignal)
    : endingSignal_(endingSignal) {
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) {
        arguments[i] = words[i].data();
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, streams.input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, streams.output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, streams.errors, STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    startError_ = posix_spawnp(&id_, arguments[0], &actions, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (startError_ != 0) {
        succeeded_ = false;
    }
}

ChildProcess::~ChildProcess() {
    if (!succeeded_.has_value()) {
        kill(-id_, endingSignal_);
        while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
        }
    }
}

std::optional<bool> ChildProcess::succeeded() {
    if (!succeeded_.has_value()) {
        int status = 0;
        if (const pid_t ended = waitpid(id_, &status, WNOHANG); ended != 0) {
            succeeded_ = ended == id_ && status == 0;
        }
    }
    return succeeded_;
}

} // namespace throng
