#include "capi/failure.h"

#include "model/wording.h"

#include <algorithm>
#include <array>

namespace throng::capi {

void copyText(std::string_view text, std::span<char> buffer) noexcept {
    if (buffer.empty()) {
        return;
    }
    std::size_t length = std::min(text.size(), buffer.size() - 1);
    while (length > 0 && length < text.size() &&
           (static_cast<unsigned char>(text[length]) & 0xC0U) == 0x80U) {
        --length;
    }
    *std::copy_n(text.begin(), length, buffer.begin()) = '\0';
}

throng_result reportException(std::span<char> message) noexcept {
    const auto report = [&](throng_result code, const char* text) {
        copyText(text != nullptr ? text : throng_result_text(code), message);
        return code;
    };
    try {
        throw;
    } catch (const Failure& failure) {
        return report(failure.code(), failure.what());
    } catch (const InputError& error) {
        return report(THRONG_ERROR_VALUE, error.what());
    } catch (const std::bad_alloc&) {
        return report(THRONG_ERROR_MEMORY, nullptr);
    } catch (const std::exception& error) {
        return report(THRONG_ERROR_INTERNAL, error.what());
    } catch (...) {
        return report(THRONG_ERROR_INTERNAL, nullptr);
    }
}

void refuseNull(const char* name) {
    throw Failure(THRONG_ERROR_NULL, std::string(name) + " is NULL");
}

void refuseValue(const std::string& message) {
    throw Failure(THRONG_ERROR_VALUE, message);
}

void requireRoom(std::size_t needed, const void* array, const char* name, std::uint32_t capacity,
                 std::uint32_t* count) {
    if (capacity > 0) {
        required(array, name);
    }
    setIfAsked(count, static_cast<std::uint32_t>(needed));
    if (needed > capacity) {
        throw Failure(THRONG_ERROR_SHORT_BUFFER, std::string(name) + " has room for " + countText(capacity) +
                                                     ", and needs it for " + countText(needed));
    }
}

} // namespace throng::capi

const char* throng_result_text(throng_result result) {
    constexpr std::array texts{"no error",
                               "a pointer is NULL",
                               "a value is not allowed",
                               "there is no such thing",
                               "a buffer is too short",
                               "a document is invalid",
                               "the conformance check has failed",
                               "there is not enough memory",
                               "the runtime has met an unexpected error",
                               "the runtime was built with flags that change its results"};
    static_assert(texts.size() == THRONG_ERROR_BUILD + 1);
    const auto index = static_cast<std::size_t>(result);
    return index < texts.size() ? texts[index] : "an unknown error";
}
