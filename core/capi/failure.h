#pragma once

#include "capi/arithmetic.h"
#include "capi/throng.h"
#include "model/input_error.h"

#include <span>
#include <string_view>

// Within the runtime, errors are exceptions. Here they become codes and messages.
namespace throng::capi {

class Failure : public std::runtime_error {
public:
    Failure(throng_result code, const std::string& message) : std::runtime_error(message), code_(code) {}

    throng_result code() const { return code_; }

private:
    throng_result code_;
};

// As many whole characters as fit before the final zero.
void copyText(std::string_view text, std::span<char> buffer) noexcept;

// For a catch block. A bare InputError counts as a bad value.
throng_result reportException(std::span<char> message) noexcept;

// Every call from the host runs its work through this.
template <class Work>
throng_result guarded(std::span<char> message, const Work& work) noexcept {
    const StandardArithmetic arithmetic;
    try {
        work();
        return THRONG_OK;
    } catch (...) {
        return reportException(message);
    }
}

// Runs the action. If it throws InputError, that gets this code.
template <class Action>
decltype(auto) failingAs(throng_result code, const Action& action) {
    try {
        return action();
    } catch (const InputError& error) {
        throw Failure(code, error.what());
    }
}

[[noreturn]] void refuseNull(const char* name);
[[noreturn]] void refuseValue(const std::string& message);

// `name` is that of the parameter in throng.h.
template <class Value>
Value* required(Value* pointer, const char* name) {
    if (pointer == nullptr) {
        refuseNull(name);
    }
    return pointer;
}

// An empty list needs no pointer.
template <class Item>
std::span<const Item> listOf(const Item* items, std::uint32_t count, const char* name) {
    return {count == 0 ? nullptr : required(items, name), count};
}

inline std::string_view documentOf(const void* bytes, std::uint32_t size, const char* name) {
    return {static_cast<const char*>(required(bytes, name)), size};
}

template <class Value>
void setIfAsked(Value* answer, Value value) {
    if (answer != nullptr) {
        *answer = value;
    }
}

// The rule for arrays at the top of throng.h. It returns only if so many items may be written.
void requireRoom(std::size_t needed, const void* array, const char* name, std::uint32_t capacity,
                 std::uint32_t* count);

} // namespace throng::capi
