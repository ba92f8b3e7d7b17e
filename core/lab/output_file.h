#pragma once

#include <cstdio>
#include <filesystem>
#include <string_view>

namespace throng {

// A file that appears whole or not at all: it is written under a temporary name, and renamed by commit().
// Devices, pipes and the standard streams are written directly. Everything throws InputError, naming the
// file.
class OutputFile {
public:
    explicit OutputFile(std::filesystem::path path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile(); // discards what was not committed

    void write(std::string_view bytes);
    // Brings all to the disk. Calling it on several files before committing any makes them fail together.
    void finish();
    void commit();

    // For a library that opens files by itself. Empty where the file is written directly.
    const std::filesystem::path& temporaryPath() const { return temporary_; }

private:
    [[noreturn]] void refuse() const;

    std::filesystem::path path_;   // as the user gave it
    std::filesystem::path target_; // with links followed
    std::filesystem::path temporary_;
    std::FILE* file_ = nullptr;
};

// Throws InputError if writing `output` would replace `other`, which is described as `role`.
void refuseToOverwrite(const std::filesystem::path& output, const std::filesystem::path& other,
                       const std::string& role);

} // namespace throng
