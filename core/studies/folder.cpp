#include "studies/folder.h"

#include "lab/output_file.h"
#include "model/input_error.h"

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>
#include <cstring>

namespace throng {

Descriptor lockFolder(const std::filesystem::path& folder) {
    std::error_code failure;
    std::filesystem::create_directories(folder, failure);
    if (failure) {
        throw InputError(folder.string() + ": cannot be made a folder: " + failure.message());
    }
    Descriptor lock(open((folder / ".lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
    if (lock.number() < 0) {
        throw InputError(folder.string() + ": cannot be written: " + std::strerror(errno));
    }
    // A file system that has no locks is used without one.
    if (flock(lock.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        throw InputError(folder.string() +
                         ": another sweep or tuning is using this folder; wait for it, or choose another");
    }
    return lock;
}

void writeWholeFile(const std::filesystem::path& path, std::string_view text) {
    OutputFile file(path);
    file.write(text);
    file.commit();
}

void removeFile(const std::filesystem::path& path) {
    std::error_code failure;
    std::filesystem::remove(path, failure);
    if (failure) {
        throw InputError(path.string() + ": cannot be removed: " + failure.message());
    }
}

} // namespace throng
