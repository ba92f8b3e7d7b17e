#pragma once

#include <filesystem>
#include <string_view>
#include <utility>

namespace throng {

// Closes its file or socket. Below 0 it has none.
class Descriptor {
public:
    explicit Descriptor(int number = -1) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor();

    int number() const { return number_; }

private:
    int number_;
};

// Makes the folder if need be, and keeps other sweeps and tunings out of it for as long as the result lives.
// The system lets go however the process ends. Throws InputError if it cannot be written or is in use.
Descriptor lockFolder(const std::filesystem::path& folder);

// The file appears whole or not at all. Throws InputError.
void writeWholeFile(const std::filesystem::path& path, std::string_view text);
// It need not exist. Throws InputError.
void removeFile(const std::filesystem::path& path);

} // namespace throng
