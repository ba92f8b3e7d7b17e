#pragma once

#include "lab/recording/contents.h"

#include <array>

namespace throng {

// A frame in whole numbers, as the file has it.
struct RoundedFrame {
    // The id, the species, the flags; x, y and z of the position, the velocity and the heading.
    using Row = std::array<std::int32_t, 12>;
    // Waves begun and in all; whether there is a player; its position, velocity and heading; whether it is
    // driven; how many have reached it, and how many it has shot.
    using Extras = std::array<std::int32_t, 14>;

    std::uint64_t tick = 0;
    Extras extras{};
    std::vector<Row> rows; // by id

    bool operator==(const RoundedFrame&) const = default;
};

// Neither rounded nor sorted: the least that the simulation's thread can do.
StoredFrame copyOfFrame(const World& world);

RoundedFrame roundFrame(const StoredFrame& frame, double precision);
StoredFrame restoreFrame(const RoundedFrame& frame, double precision);

// As the change from `previous`, or by itself if that is null.
std::string packFrame(const RoundedFrame& frame, const RoundedFrame* previous);
// Throws InputError if it is damaged, or is not the frame of that tick after `previous`.
RoundedFrame unpackFrame(std::string_view packed, std::uint64_t tick, const RoundedFrame* previous);

} // namespace throng
