#include "exporting/tool_run.h"

#include "exporting/files.h"
#include "lab/child_process.h"
#include "lab/descriptor.h"
#include "model/input_error.h"

#include <fcntl.h>

#include <cerrno>
#include <csignal>
#include <cstring>
#include <thread>

namespace throng {
namespace {

Descriptor opened(const std::filesystem::path& path, int flags) {
    Descriptor file(open(path.c_str(), flags | O_CLOEXEC, S_IRUSR | S_IWUSR));
    if (file.number() < 0) {
        throw InputError(path.string() + ": cannot be opened: " + std::strerror(errno));
    }
    return file;
}

} // namespace

void runTool(const std::vector<std::string>& command, const std::filesystem::path& log,
             const std::function<void(const std::string& output)>& meanwhile) {
    const Descriptor nothing = opened("/dev/null", O_RDONLY);
    const Descriptor logFile = opened(log, O_WRONLY | O_CREAT | O_TRUNC);
    // Ninja's compilers lead groups of their own, so it must live to pass the signal on.
    ChildProcess child(command, {nothing.number(), logFile.number(), logFile.number()}, SIGTERM);
    if (child.startError() != 0) {
        throw InputError(command[0] + " cannot be started: " + std::strerror(child.startError()));
    }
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
