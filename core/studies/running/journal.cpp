#include "studies/running/journal.h"

#include "sim/bytes.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <charconv>
#include <cstring>
#include <fstream>

namespace throng {
namespace {

constexpr std::size_t checksumWidth = 17; // with the tab after it

std::string checksumField(std::string_view line, std::uint64_t fingerprint) {
    return fmt::format("{:016x}\t", scramble(checksumOf(line) ^ fingerprint));
}

std::string onOneLine(std::string text) {
    std::replace_if(
        text.begin(), text.end(), [](unsigned char code) { return code < ' '; }, ' ');
    return text;
}

std::string_view takeField(std::string_view& rest, char separator) {
    const std::string_view field = rest.substr(0, rest.find(separator));
    rest.remove_prefix(std::min(field.size() + 1, rest.size()));
    return field;
}

template <class Number>
bool takeNumber(std::string_view& rest, Number& number) {
    const std::string_view field = takeField(rest, ' ');
    const auto [end, error] = std::from_chars(field.data(), field.data() + field.size(), number);
    return error == std::errc() && end == field.data() + field.size();
}

[[noreturn]] void refuse(const std::filesystem::path& path, const char* action) {
    throw InputError(fmt::format("{}: cannot be {}: {}", path.string(), action, std::strerror(errno)));
}

} // namespace

std::string lineOf(const RunResult& result) {
    return fmt::format("{} {} {} {}\t{}\t{}", result.run, result.hash, result.tickSeconds,
                       fmt::join(result.means, " "), onOneLine(result.failure), onOneLine(result.notice));
}

std::optional<RunResult> resultOfLine(std::string_view line) {
    RunResult result;
    std::string_view numbers = takeField(line, '\t');
    result.failure = takeField(line, '\t');
    result.notice = line;
    bool isSound = takeNumber(numbers, result.run) && takeNumber(numbers, result.hash) &&
                   takeNumber(numbers, result.tickSeconds);
    while (isSound && !numbers.empty()) {
        isSound = takeNumber(numbers, result.means.emplace_back());
    }
    return isSound && result.failed() == result.means.empty() ? std::optional(result) : std::nullopt;
}

Journal::Journal(std::filesystem::path path, std::uint64_t fingerprint)
    : path_(std::move(path)), fingerprint_(fingerprint),
      file_(open(path_.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666)) {
    if (file_.number() < 0) {
        refuse(path_, "written");
    }
    char last = '\n';
    if (const off_t size = lseek(file_.number(), 0, SEEK_END);
        size > 0 && pread(file_.number(), &last, 1, size - 1) == 1 && last != '\n') {
        append("\n"); // else a line that was cut off would spoil the next
    }
}

void Journal::add(const RunResult& result) {
    const std::string line = lineOf(result);
    append(checksumField(line, fingerprint_) + line + "\n");
    unflushedSince_ = unflushedSince_.value_or(std::chrono::steady_clock::now());
}

void Journal::flushIfDue() {
    if (unflushedSince_ && std::chrono::steady_clock::now() - *unflushedSince_ >= std::chrono::seconds(1)) {
        unflushedSince_.reset();
        if (fsync(file_.number()) != 0) {
            refuse(path_, "written");
        }
    }
}

void Journal::append(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = write(file_.number(), bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) {
            refuse(path_, "written");
        }
        bytes.remove_prefix(std::max<ssize_t>(written, 0));
    }
}

std::vector<RunResult> Journal::read(const std::filesystem::path& path, std::uint64_t fingerprint) {
    std::ifstream file(path, std::ios::binary);
    if (!file && errno != ENOENT) {
        refuse(path, "read");
    }
    std::vector<RunResult> results;
    for (std::string whole; std::getline(file, whole);) {
        const std::string_view line = std::string_view(whole).substr(std::min(checksumWidth, whole.size()));
        auto result = whole.starts_with(checksumField(line, fingerprint)) ? resultOfLine(line) : std::nullopt;
        if (result) {
            results.push_back(std::move(*result));
        }
    }
    return results;
}

} // namespace throng
