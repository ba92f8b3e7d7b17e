#pragma once

#include "lab/recording/contents.h"

#include <algorithm>
#include <filesystem>
#include <memory>

namespace throng {
class Recording;
}

namespace throng::studio {

// What the rewind memory keeps. The larger the crowd, the less.
enum class Keeping { Everything, FewerFrames, Nothing };

// What a branch is compared with.
struct Original {
    std::shared_ptr<const Recording> recording;
    TickRange range;
    std::uint64_t fork = 0; // the branch has the same states before this tick
};

// How far a run reaches, and where in it the studio looks.
struct Timeline {
    // The rewind memory or the opened file, which any thread may read. Null if nothing is kept.
    std::shared_ptr<const Recording> recording;
    TickRange range{0, 0}; // it ends at the present
    std::uint64_t playhead = 0;
    bool isLive = true;  // the playhead is at the present of a run that can go on
    bool isExact = true; // false: there are only stored frames
    Keeping keeping = Keeping::Everything;
    std::optional<Original> original;
    std::filesystem::path opened; // the file that is played; empty for a live run
    std::filesystem::path file;   // the one that is being recorded, if any
    std::uint64_t fileStart = 0;  // its first tick

    // Where the playhead can go: the range, and on to the end of the original's.
    TickRange reach() const {
        return {range.first, std::max(range.last, original ? original->range.last : 0)};
    }
};

} // namespace throng::studio
