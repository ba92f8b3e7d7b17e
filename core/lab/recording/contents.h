#pragma once

#include "lab/metrics.h"

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

// The plain values that a recording holds. The file's layout is in docs/recording-format.md.
//
// The state "at tick T" is always that after T steps and after every command given at T: what a person sees
// who pauses there, edits, and looks again. So commands after the last step belong to the last tick.
namespace throng {

constexpr std::uint32_t recordingFormatVersion = 1;

// Both ends are included.
struct TickRange {
    std::uint64_t first = 0;
    std::uint64_t last = ~std::uint64_t{0};

    bool holds(std::uint64_t tick) const { return tick >= first && tick <= last; }
    bool operator==(const TickRange&) const = default;
};

struct RecordingOptions {
    std::uint64_t ticksPerFrame = 0; // 0: ten frames a simulated second
    std::uint64_t ticksPerSnapshot = 300;
    double precision = 0.01; // of stored frames: metres, and metres a second
};

// A rounded picture of one tick. Of each agent it keeps the id, species, position, velocity, heading and
// flags; `ticksSinceSteered` is only 0 or 1, and `wish` is zero.
struct StoredFrame {
    std::uint64_t tick = 0;
    std::vector<Agent> agents; // by id
    std::optional<PlayerState> player;
    WaveProgress waves;
};

struct MetricSample {
    std::uint64_t tick = 0;
    Measurement measurement;
    bool hasShape = false; // it comes from measure(), so milling, nearest and clusters are filled in
};

enum class MarkKind { Edit, Wave, Branch };

// Something that happened. The steps of one drag are one mark, from `tick` to `lastTick`.
struct Mark {
    MarkKind kind = MarkKind::Edit;
    std::uint64_t tick = 0;
    std::uint64_t lastTick = 0;
    std::string text; // "zombie.cohesion: 0.15 → 0.5"; it may hold users' names

    bool operator==(const Mark&) const = default;
};

struct Bookmark {
    std::uint64_t tick = 0;
    std::string name;
    std::string note;

    bool operator==(const Bookmark&) const = default;
};

// Long work calls it often, on the working thread, with the share that is done. False cancels the work.
// An empty one never cancels.
using KeepGoing = std::function<bool(double share)>;

} // namespace throng
