#pragma once

#include "model/input_error.h"

#include <nlohmann/json.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace throng {

// Throws InputError for bad syntax, a repeated key, or a text beyond the limits.
nlohmann::json parseJson(std::string_view text);

// A value that knows its place in the file, so that each complaint can name it.
// A node refers to its parent, and must not outlive it.
class JsonNode {
public:
    explicit JsonNode(const nlohmann::json& root) : value_(root) {}

    const nlohmann::json& value() const { return value_; }
    std::string place() const;
    // Throws InputError: "arena.min " + complaint.
    [[noreturn]] void refuse(const std::string& complaint) const;

    // Keys match in any letter case.
    std::optional<JsonNode> find(std::string_view key) const&;
    JsonNode at(std::string_view key) const&;
    void warnOfKeysOtherThan(const std::vector<std::string_view>& known, Warnings& warnings) const;

    std::size_t listSize() const;
    JsonNode operator[](std::size_t index) const&;

    template <class Read>
    auto readList(const Read& read) const {
        std::vector<decltype(read(*this))> items;
        const std::size_t size = listSize();
        items.reserve(size);
        for (std::size_t i = 0; i < size; ++i) {
            items.push_back(read((*this)[i]));
        }
        return items;
    }

    double number() const;
    float singlePrecision() const;
    std::uint64_t wholeNumber(std::uint64_t max) const; // 100.0 counts as 100
    bool boolean() const;                               // 0 and 1 count too
    const std::string& text() const;

private:
    JsonNode(const nlohmann::json& value, const JsonNode* parent, std::string_view key, std::size_t index)
        : value_(value), parent_(parent), key_(key), index_(index) {}

    [[noreturn]] void refuseType(const std::string& expected) const;
    const nlohmann::json& object() const;

    const nlohmann::json& value_;
    const JsonNode* parent_ = nullptr;
    std::string_view key_; // empty within a list
    std::size_t index_ = 0;
};

} // namespace throng
