#pragma once

#include "lab/recording/rounded_frame.h"

namespace throng {

// As the change from `previous`, or by itself if that is null.
std::string packFrame(const RoundedFrame& frame, const RoundedFrame* previous);
// Throws InputError if it is damaged, or is not the frame of that tick after `previous`.
RoundedFrame unpackFrame(std::string_view packed, std::uint64_t tick, const RoundedFrame* previous);

} // namespace throng
