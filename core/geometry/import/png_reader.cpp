#include "geometry/import/png_reader.h"

#include "model/limits.h"
#include "model/wording.h"

#include <png.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>

namespace throng {
namespace {

constexpr int longestSide = 16'385; // pixels

struct Pixel {
    int red;
    int green;
    int blue;
    int alpha;
};

// libpng, set to give every kind of picture as 16-bit RGBA, a row at a time.
class Decoder {
public:
    explicit Decoder(std::string_view bytes)
        : rest_(bytes), png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, ignore)),
          info_(png_create_info_struct(png_)) {}
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    ~Decoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

    glm::ivec2 readSize() {
        guarded([&] {
            png_set_read_fn(png_, this, supply);
            png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
            // Skipped unread, comments and colour profiles cannot unpack to gigabytes.
            png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
            png_read_info(png_, info_);
        });
        return {png_get_image_width(png_, info_), png_get_image_height(png_, info_)};
    }

    // Calls visit(x, y, pixel) for each, where row 0 is the top.
    template <class Visit>
    void readPixels(glm::ivec2 size, const Visit& visit) {
        guarded([&] {
            png_set_expand_16(png_);
            png_set_gray_to_rgb(png_);
            png_set_add_alpha(png_, 0xFFFF, PNG_FILLER_AFTER);
            png_read_update_info(png_, info_);
        });
        std::vector<png_byte> row(png_get_rowbytes(png_, info_));
        const bool interlaced = png_get_interlace_type(png_, info_) != PNG_INTERLACE_NONE;
        for (int pass = 0; pass < (interlaced ? PNG_INTERLACE_ADAM7_PASSES : 1); ++pass) {
            const glm::ivec2 first =
                interlaced ? glm::ivec2(PNG_PASS_START_COL(pass), PNG_PASS_START_ROW(pass)) : glm::ivec2(0);
            const glm::ivec2 step =
                interlaced ? glm::ivec2(PNG_PASS_COL_OFFSET(pass), PNG_PASS_ROW_OFFSET(pass)) : glm::ivec2(1);
            for (int y = first.y; y < size.y && first.x < size.x; y += step.y) {
                guarded([&] { png_read_row(png_, row.data(), nullptr); });
                const png_byte* sample = row.data();
                for (int x = first.x; x < size.x; x += step.x, sample += 8) {
                    visit(x, y,
                          Pixel{png_get_uint_16(sample), png_get_uint_16(sample + 2),
                                png_get_uint_16(sample + 4), png_get_uint_16(sample + 6)});
                }
            }
        }
    }

private:
    // libpng reports an error by a long jump, so `calls` must hold nothing that has a destructor.
    template <class Calls>
    void guarded(const Calls& calls) {
        if (info_ == nullptr) {
            throw std::bad_alloc();
        }
        // NOLINTNEXTLINE(modernize-avoid-setjmp-longjmp): libpng reports errors in no other way
        if (setjmp(png_jmpbuf(png_)) != 0) {
            throw InputError(std::string("not a valid PNG: ") + failure_.data());
        }
        calls();
    }

    static void supply(png_structp png, png_bytep target, std::size_t size) {
        std::string_view& rest = static_cast<Decoder*>(png_get_io_ptr(png))->rest_;
        if (size > rest.size()) {
            png_error(png, "the file ends too soon; it may have been cut off");
        }
        std::copy_n(rest.begin(), size, target);
        rest.remove_prefix(size);
    }

    static void fail(png_structp png, png_const_charp message) {
        auto& failure = static_cast<Decoder*>(png_get_error_ptr(png))->failure_;
        std::snprintf(failure.data(), failure.size(), "%s", message);
        png_longjmp(png, 1);
    }

    static void ignore(png_structp /*png*/, png_const_charp /*message*/) {}

    std::string_view rest_;
    std::array<char, 200> failure_{};
    png_structp png_;
    png_infop info_;
};

std::string sizeText(glm::ivec2 size) {
    return countText(size.x) + " by " + countText(size.y);
}

HeightImage emptyImage(glm::ivec2 pixels) {
    const int longer = std::max(pixels.x, pixels.y);
    const int blockSize = (longer - 1) / static_cast<int>(limits::terrainSide) + 1;
    if (longer > longestSide || std::min(pixels.x, pixels.y) <= blockSize) {
        throw InputError("the picture is " + sizeText(pixels) + " pixels; each side must be from " +
                         countText(longer > longestSide ? 2 : blockSize + 1) + " to " +
                         countText(longestSide));
    }
    const glm::ivec2 grid = (pixels - 1) / blockSize + 1;
    return {pixels, blockSize, grid.x, grid.y, std::vector<float>(static_cast<std::size_t>(grid.x) * grid.y)};
}

} // namespace

HeightImage readPng(std::string_view bytes, Warnings& notes) {
    constexpr int faintestColour = 4 * 257; // less is what a conversion from grey leaves
    if (!bytes.starts_with("\x89PNG")) {
        throw InputError("it is not a PNG, whatever its name says; save the picture as one");
    }
    Decoder decoder(bytes);
    HeightImage image = emptyImage(decoder.readSize());
    const int block = image.blockSize;
    bool coloured = false;
    bool transparent = false;
    // The sums are whole numbers that a float holds exactly, so the order of the pixels does not matter.
    decoder.readPixels(image.pixels, [&](int x, int y, Pixel pixel) {
        const auto [least, most] = std::minmax({pixel.red, pixel.green, pixel.blue});
        coloured = coloured || most - least > faintestColour;
        transparent = transparent || pixel.alpha != 0xFFFF;
        const int brightness = (2126 * pixel.red + 7152 * pixel.green + 722 * pixel.blue) / 10'000;
        image.values[(image.pixels.y - 1 - y) / block * image.columns + x / block] += brightness;
    });
    for (int row = 0; row < image.rows; ++row) {
        for (int column = 0; column < image.columns; ++column) {
            image.values[row * image.columns + column] /= std::min(block, image.pixels.x - column * block) *
                                                          std::min(block, image.pixels.y - row * block);
        }
    }
    if (block > 1) {
        notes.push_back("the picture's " + sizeText(image.pixels) + " pixels were averaged to " +
                        sizeText({image.columns, image.rows}) + " heights; a terrain has at most " +
                        countText(limits::terrainSide) + " a side");
    }
    if (coloured) {
        notes.emplace_back(
            "left out: the picture's colours; brightness alone gives the height, which is wrong "
            "for a map that packs heights into red, green and blue");
    }
    if (transparent) {
        notes.emplace_back("left out: the picture's transparency; every pixel counts by its brightness");
    }
    return image;
}

} // namespace throng
