#include "lab/recording/compression.h"

#include "lab/recording/database.h"
#include "sim/bytes.h"

#include <zstd.h>

#include <memory>

namespace throng {
namespace {

// Nothing unpacks to more than this allowance plus so many times its size. The writer pads what would.
constexpr std::size_t allowance = std::size_t{1} << 20U;
constexpr std::size_t highestRatio = 128;
constexpr std::size_t largest = std::size_t{1} << 30U;

std::size_t checked(std::size_t result) {
    if (ZSTD_isError(result) != 0) {
        throw InputError(std::string("cannot be packed: ") + ZSTD_getErrorName(result));
    }
    return result;
}

void padToRatio(std::string& packed, std::size_t unpacked) {
    if (unpacked > allowance + highestRatio * packed.size()) {
        const std::size_t padding = (unpacked - allowance) / highestRatio - packed.size();
        append(packed, ZSTD_MAGIC_SKIPPABLE_START, 4);
        append(packed, padding, 4);
        packed.append(padding, '\0');
    }
}

} // namespace

std::string compress(std::span<const std::string_view> parts) {
    thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                                    ZSTD_freeCCtx);
    if (!context) {
        throw std::bad_alloc();
    }
    std::size_t size = 0;
    std::size_t room = ZSTD_compressBound(0);
    for (const std::string_view part : parts) {
        size += part.size();
        room += ZSTD_compressBound(part.size());
    }
    if (size > largest) {
        throw InputError("one of its parts is larger than 1 GB, which is the limit");
    }
    checked(ZSTD_CCtx_reset(context.get(), ZSTD_reset_session_only));
    checked(ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1));
    checked(ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1));
    // Columns of changes repeat in long runs or not at all, so a shallow search packs them as well. 0 is the
    // default.
    const bool isColumns = parts.size() > 1;
    checked(ZSTD_CCtx_setParameter(context.get(), ZSTD_c_minMatch, isColumns ? 7 : 0));
    checked(ZSTD_CCtx_setParameter(context.get(), ZSTD_c_hashLog, isColumns ? 8 : 0));
    checked(ZSTD_CCtx_setPledgedSrcSize(context.get(), size));

    const auto buffer = std::make_unique_for_overwrite<char[]>(room);
    ZSTD_outBuffer output{buffer.get(), room, 0};
    for (const std::string_view& part : parts) {
        ZSTD_inBuffer input{part.data(), part.size(), 0};
        checked(ZSTD_compressStream2(context.get(), &output, &input,
                                     &part == &parts.back() ? ZSTD_e_end : ZSTD_e_flush));
    }
    std::string packed(buffer.get(), output.pos);
    padToRatio(packed, size);
    return packed;
}

std::string compress(std::string_view bytes) {
    return compress(std::span(&bytes, 1));
}

std::string decompress(std::string_view packed, const std::string& what) {
    const std::uint64_t size = ZSTD_getFrameContentSize(packed.data(), packed.size());
    if (size <= std::min(largest, allowance + highestRatio * packed.size())) {
        std::string bytes(size, '\0');
        if (ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size()) == size) {
            return bytes;
        }
    }
    refuseRecordingAsDamaged(what + " cannot be unpacked");
}

} // namespace throng
