#include "lab/text_file.h"

#include "model/limits.h"
#include "model/wording.h"

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

namespace throng {
namespace {

[[noreturn]] void refuseSize() {
    throw InputError("the file is larger than " + countText(limits::fileBytes >> 20U) +
                     " MB, which is the limit");
}

[[noreturn]] void refuseToRead() {
    throw InputError(std::string("cannot be read: ") + std::strerror(errno));
}

std::string readBytes(const std::filesystem::path& path) {
    std::error_code unknownSize; // pipes have none
    if (std::filesystem::file_size(path, unknownSize) > limits::fileBytes && !unknownSize) {
        refuseSize();
    }
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"), std::fclose);
    if (!file) {
        refuseToRead();
    }
    std::string bytes;
    std::array<char, 65536> piece{};
    while (const std::size_t size = std::fread(piece.data(), 1, piece.size(), file.get())) {
        if (bytes.size() + size > limits::fileBytes) {
            refuseSize();
        }
        bytes.append(piece.data(), size);
    }
    if (std::ferror(file.get()) != 0) {
        refuseToRead();
    }
    return bytes;
}

void appendUtf8(std::string& text, std::uint32_t code) {
    const unsigned trailing = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    constexpr std::array<std::uint32_t, 4> leads{0x00, 0xC0, 0xE0, 0xF0};
    text += static_cast<char>(leads[trailing] | code >> (6 * trailing));
    for (unsigned i = trailing; i-- > 0;) {
        text += static_cast<char>(0x80U | (code >> (6 * i) & 0x3FU));
    }
}

std::string fromUtf16(std::string_view bytes, bool bigEndian) {
    const auto unitAt = [&](std::size_t at) -> std::uint32_t {
        if (at + 1 >= bytes.size()) {
            throw InputError("the UTF-16 text ends in the middle of a character; it may have been cut off");
        }
        return static_cast<unsigned char>(bytes[at + (bigEndian ? 0 : 1)]) * 256U +
               static_cast<unsigned char>(bytes[at + (bigEndian ? 1 : 0)]);
    };
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 2) {
        std::uint32_t code = unitAt(at);
        if ((code & 0xFC00U) == 0xD800 && (unitAt(at + 2) & 0xFC00U) == 0xDC00) {
            at += 2;
            code = 0x10000 + ((code & 0x3FFU) << 10U | (unitAt(at) & 0x3FFU));
        }
        appendUtf8(text, code);
    }
    return text;
}

} // namespace

std::string readTextFile(const std::filesystem::path& path) {
    std::string text = readBytes(path);
    using namespace std::string_view_literals;
    if (text.starts_with("\xFF\xFE\0\0"sv) || text.starts_with("\0\0\xFE\xFF"sv)) {
        throw InputError("the text is UTF-32; save the file as UTF-8");
    }
    // Every format that we read starts with ASCII, so a zero byte there gives away UTF-16 with no mark.
    if (text.size() >= 2 && (text.starts_with("\xFE\xFF") || (text[0] == 0 && text[1] != 0))) {
        text = fromUtf16(text, true);
    } else if (text.size() >= 2 && (text.starts_with("\xFF\xFE") || (text[0] != 0 && text[1] == 0))) {
        text = fromUtf16(text, false);
    }
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    if (text.starts_with(byteOrderMark)) {
        text.erase(0, byteOrderMark.size());
    }
    return text;
}

} // namespace throng
