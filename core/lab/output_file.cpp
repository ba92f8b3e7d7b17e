#include "lab/output_file.h"

#include "model/input_error.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <random>
#include <utility>

namespace throng {

namespace {

namespace fs = std::filesystem;

// The descriptor of standard output or standard error, if the path leads to the same file; else -1.
// Replacing that file would lose what the shell appends to, and all that is printed later.
int standardStreamAt(const fs::path& path) {
    struct stat file {};
    struct stat stream {};
    for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO}) {
        if (stat(path.c_str(), &file) == 0 && fstat(descriptor, &stream) == 0 &&
            file.st_dev == stream.st_dev && file.st_ino == stream.st_ino) {
            return descriptor;
        }
    }
    return -1;
}

} // namespace

OutputFile::OutputFile(fs::path path) : path_(std::move(path)), target_(path_) {
    std::error_code ignored; // whatever is wrong, opening the file reports it
    const fs::file_status existing = fs::status(path_, ignored);
    if (const int stream = standardStreamAt(path_); stream >= 0) {
        file_ = fdopen(dup(stream), "wb");
    } else if (!path_.has_filename() || (fs::exists(existing) && !fs::is_regular_file(existing))) {
        file_ = std::fopen(path_.c_str(), "wb");
    } else if (!fs::exists(existing) || access(path_.c_str(), W_OK) == 0) {
        constexpr int mostLinks = 40;
        for (int link = 0; link < mostLinks && fs::is_symlink(target_, ignored); ++link) {
            target_ = target_.parent_path() / fs::read_symlink(target_, ignored);
        }
        temporary_ = target_.parent_path() / (".throng-" + std::to_string(std::random_device()()) + ".tmp");
        file_ = std::fopen(temporary_.c_str(), "wbx");
        if (file_ != nullptr && fs::exists(existing)) {
            fs::permissions(temporary_, existing.permissions(), ignored);
        }
    }
    if (file_ == nullptr) {
        refuse();
    }
}

OutputFile::~OutputFile() {
    if (file_ != nullptr) {
        std::fclose(file_);
    }
    if (!temporary_.empty()) {
        std::remove(temporary_.c_str());
    }
}

void OutputFile::refuse() const {
    const int cause = errno;
    throw InputError(path_.string() + ": cannot be written: " +
                     (cause == ENOENT ? "its folder does not exist" : std::strerror(cause)));
}

void OutputFile::write(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) {
        refuse();
    }
}

void OutputFile::finish() {
    if (file_ != nullptr && (std::fflush(file_) != 0 || (!temporary_.empty() && fsync(fileno(file_)) != 0) ||
                             std::fclose(std::exchange(file_, nullptr)) != 0)) {
        refuse();
    }
}

void OutputFile::commit() {
    finish();
    if (!temporary_.empty() && std::rename(temporary_.c_str(), target_.c_str()) != 0) {
        refuse();
    }
    temporary_.clear();
}

void refuseToOverwrite(const fs::path& output, const fs::path& other, const std::string& role) {
    std::error_code ignored;
    const auto resolved = [&](const fs::path& path) {
        return fs::weakly_canonical(fs::absolute(path, ignored), ignored);
    };
    if (!fs::is_other(output, ignored) && !resolved(output).empty() && resolved(output) == resolved(other)) {
        throw InputError(output.string() + ": cannot be written: it is also " + role);
    }
}

} // namespace throng
