#pragma once

#include "model/input_error.h"

#include <glm/vec2.hpp>

#include <string_view>

namespace throng {

// A picture's brightness, from 0 to 65,535. In a picture too large for a terrain, each value is the mean of a
// square block of pixels.
struct HeightImage {
    glm::ivec2 pixels{};
    int blockSize = 1;
    int columns = 0;
    int rows = 0;
    std::vector<float> values; // row by row from the south, which is the picture's bottom
};

// Any kind of PNG. Its samples are taken as they are stored, whatever it says of gamma. Throws InputError.
HeightImage readPng(std::string_view bytes, Warnings& notes);

} // namespace throng
