#pragma once

#include "studies/folder.h"
#include "studies/results.h"

#include <chrono>
#include <optional>

namespace throng {

// A result as one line of text, with no line end. It gives every number back exactly.
std::string lineOf(const RunResult& result);
// Empty unless it is such a line.
std::optional<RunResult> resultOfLine(std::string_view line);

// The file to which a sweep adds each run as it ends. Each line has a checksum that covers the study's
// fingerprint, so a line that is cut off, damaged or from another study does not count, and harms no other.
class Journal {
public:
    // Makes the file if need be. It and add() throw InputError.
    Journal(std::filesystem::path path, std::uint64_t fingerprint);

    // The line outlives the process once this returns, and the machine's power within a second or so.
    void add(const RunResult& result);
    void flushIfDue();

    // In the order in which they were added. A missing file has none.
    static std::vector<RunResult> read(const std::filesystem::path& path, std::uint64_t fingerprint);

private:
    void append(std::string_view bytes);

    std::filesystem::path path_;
    std::uint64_t fingerprint_;
    Descriptor file_;
    std::optional<std::chrono::steady_clock::time_point> unflushedSince_;
};

} // namespace throng
