#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace throng {

// Bad input, or a file that cannot be read or written. what() is fit to show to the user as it is.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// Messages about input that was accepted, each fit to show to the user as it is.
using Warnings = std::vector<std::string>;

} // namespace throng
