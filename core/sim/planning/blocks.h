#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

namespace throng {

// A list that grows without moving its items, so that no tick has to copy a long one. It keeps its memory
// when it shrinks.
template <class T>
class Blocks {
public:
    std::uint32_t size() const { return size_; }
    bool empty() const { return size_ == 0; }

    T& operator[](std::uint32_t index) { return (*blocks_[index / blockSize])[index % blockSize]; }
    const T& operator[](std::uint32_t index) const {
        return (*blocks_[index / blockSize])[index % blockSize];
    }

    void push(const T& item) {
        if (size_ == blocks_.size() * blockSize) {
            blocks_.push_back(std::make_unique<std::array<T, blockSize>>());
        }
        (*this)[size_++] = item;
    }
    T pop() { return (*this)[--size_]; }
    void clear() { size_ = 0; }

private:
    static constexpr std::uint32_t blockSize = 512;

    std::vector<std::unique_ptr<std::array<T, blockSize>>> blocks_;
    std::uint32_t size_ = 0;
};

} // namespace throng
