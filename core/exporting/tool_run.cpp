#include "exporting/tool_run.h"

#include "exporting/files.h"
#include "model/input_error.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <optional>
#include <thread>

namespace throng {
namespace {

// The leader of a process group of its own.
class Child {
public:
    Child(std::vector<std::string>& command, const std::filesystem::path& log) {
        std::vector<char*> arguments(command.size() + 1);
        for (std::size_t i = 0; i < command.size(); ++i) {
            arguments[i] = command[i].data();
        }
        posix_spawn_file_actions_t streams;
        posix_spawn_file_actions_init(&streams);
        posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
        posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_TRUNC,
                                         S_IRUSR | S_IWUSR);
        posix_spawn_file_actions_adddup2(&streams, STDOUT_FILENO, STDERR_FILENO);
        posix_spawnattr_t attributes;
        posix_spawnattr_init(&attributes);
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
        const int error = posix_spawnp(&id_, arguments[0], &streams, &attributes, arguments.data(), environ);
        posix_spawnattr_destroy(&attributes);
        posix_spawn_file_actions_destroy(&streams);
        if (error != 0) {
            throw InputError(command[0] + " cannot be started: " + std::strerror(error));
        }
    }
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;

    ~Child() {
        if (running_) {
            kill(-id_, SIGTERM);
            waitpid(id_, nullptr, 0);
        }
    }

    // Empty while it runs.
    std::optional<bool> succeeded() {
        int status = 0;
        const pid_t ended = waitpid(id_, &status, WNOHANG);
        running_ = ended == 0;
        return running_ ? std::nullopt : std::optional(ended == id_ && status == 0);
    }

private:
    pid_t id_ = 0;
    bool running_ = true;
};

} // namespace

void runTool(std::vector<std::string> command, const std::filesystem::path& log,
             const std::function<void(const std::string& output)>& meanwhile) {
    Child child(command, log);
    std::optional<bool> succeeded;
    while (!(succeeded = child.succeeded())) {
        meanwhile(readBytes(log));
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
    if (!*succeeded) {
        constexpr std::size_t mostShown = 3000;
        const std::string output = readBytes(log);
        const std::size_t start =
            output.size() > mostShown ? output.find('\n', output.size() - mostShown) + 1 : 0;
        throw InputError(command[0] + " failed. The end of its output:\n" + output.substr(start));
    }
}

} // namespace throng
