#include "exporting/files.h"

#include "sim/bytes.h"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

namespace throng {
namespace {

namespace fs = std::filesystem;

struct Closer {
    void operator()(std::FILE* file) const { std::fclose(file); }
};

using OpenFile = std::unique_ptr<std::FILE, Closer>;

[[noreturn]] void refuse(const fs::path& path, std::string_view verb, int cause) {
    throw InputError(fmt::format("{}: cannot be {}: {}", path.string(), verb, std::strerror(cause)));
}

} // namespace

std::string readBytes(const fs::path& path) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    if (error) {
        refuse(path, "read", error.value());
    }
    std::string bytes(size, '\0');
    const OpenFile file(std::fopen(path.c_str(), "rb"));
    if (!file || std::fread(bytes.data(), 1, bytes.size(), file.get()) != bytes.size()) {
        refuse(path, "read", errno);
    }
    return bytes;
}

Files readFiles(const fs::path& folder) {
    std::error_code error;
    const fs::recursive_directory_iterator entries(folder, fs::directory_options::follow_directory_symlink,
                                                   error);
    if (error) {
        refuse(folder, "read", error.value());
    }
    Files files;
    for (const fs::directory_entry& entry : entries) {
        if (!entry.is_directory()) {
            files[entry.path().lexically_relative(folder).generic_string()] = readBytes(entry.path());
        }
    }
    return files;
}

void writeNewFile(const fs::path& path, std::string_view bytes, const fs::path& shownAs) {
    std::error_code ignored; // opening the file reports it
    fs::create_directories(path.parent_path(), ignored);
    OpenFile file(std::fopen(path.c_str(), "wbx"));
    if (!file || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() ||
        std::fclose(file.release()) != 0) {
        refuse(shownAs, "written", errno);
    }
}

std::string fingerprintOf(std::string_view bytes) {
    return fmt::format("{:016x}", checksumOf(bytes));
}

ScratchFolder::ScratchFolder(const fs::path& within) {
    std::string name = (within / ".throng-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr) {
        refuse(within, "written", errno);
    }
    path_ = name;
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

} // namespace throng
