#pragma once

#include "lab/insight/watch.h"
#include "lab/recording/recording.h"
#include "widgets/document/run/staging.h"

#include <variant>

// What can be asked of the simulation's thread.
namespace throng::studio::request {

struct Restart {
    Staging staging;
    std::string_view cause; // as Runs::start() takes it
};

struct Open {
    Recording recording;
    std::filesystem::path path;
};

// Carries an edit over to the world at the playhead, by commands where that is possible.
struct Follow {
    Staging before;
    Staging after;
};

// What a person does as the player. It is ignored where there is none.
struct Act {
    Command command;
};

struct SetPlayback {
    bool playing = false;
    double speed = 1;
    std::optional<TickRange> loop;
};

enum class Step { Forwards, Backwards };

struct Seek {
    std::optional<std::uint64_t> tick; // empty: the present
    bool exactly = true;               // or else a stored frame will do
};

enum class Fork { Branch, KeepBranch, ReturnToOriginal };

struct Record {
    std::filesystem::path path; // empty: stop
};

struct SetBookmarks {
    std::vector<Bookmark> bookmarks;
};

using Any =
    std::variant<Restart, Open, Follow, Act, SetPlayback, Step, Seek, Fork, Record, SetBookmarks, Watch>;

} // namespace throng::studio::request
