#pragma once

#include "lab/recording/contents.h"

#include <array>

namespace throng {

// A world's columns as they are, neither rounded nor sorted: the least that the simulation's thread can do.
struct FrameCopy {
    explicit FrameCopy(const World& world);

    std::size_t bytes() const;

    std::uint64_t tick;
    float tickRate;
    std::optional<PlayerState> player;
    WaveProgress waves;
    std::vector<std::uint32_t> ids, species, steeredAt, anchoredAt, flags;
    std::array<std::vector<float>, 9> vectors; // x, y and z of the position, the velocity and the heading
};

// A frame in whole numbers, as the file has it.
struct RoundedFrame {
    using Values = std::vector<std::int32_t>; // one for each agent, by id
    // Waves begun and in all; whether there is a player; its position, velocity and heading; whether it is
    // driven; how many have reached it, and how many it has shot.
    using Extras = std::array<std::int32_t, 14>;

    std::uint64_t tick = 0;
    Extras extras{};
    Values ids;
    std::array<Values, 11> columns; // the species, the flags, and the nine of the vectors
};

RoundedFrame roundFrame(const FrameCopy& frame, double precision);
StoredFrame restoreFrame(const RoundedFrame& frame, double precision);

} // namespace throng
