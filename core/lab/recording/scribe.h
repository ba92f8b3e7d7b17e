#pragma once

#include "lab/recording/rounded_frame.h"

#include <atomic>
#include <memory>

namespace throng {

class Archive;
class Database;

// What the simulation's thread hands over at once. It reaches the recording all or none.
struct Entry {
    std::uint64_t tick = 0;
    std::optional<std::uint64_t> fingerprint;
    std::string snapshot; // comes with a frame
    std::optional<FrameCopy> frame;
    std::vector<Command> commands;
    std::shared_ptr<const Scenario> scenario; // at the start, and after an edit
    std::optional<Mark> mark;
    std::optional<MetricSample> sample;
    std::optional<std::vector<Bookmark>> bookmarks;

    std::size_t bytes() const; // roughly
};

// Packs entries and writes them to an archive, and keeps a rewind memory within its bound. Use it from one
// thread at a time. It throws InputError, and is then of no more use.
class Scribe {
public:
    // How soon it needs a snapshot out of turn.
    enum class Wish { None, AtNextTick, AtOnce };

    Scribe(Archive& archive, std::optional<std::uint64_t> mostBytes);

    void write(const Entry& entry);
    // Drops the oldest until so many more bytes fit. False if they would not even then.
    bool makeRoom(std::size_t bytes);

    // Any thread may call these two.
    Wish wish() const { return wish_; }
    void grantWish() { wish_ = Wish::None; }

private:
    struct Packed;

    Packed pack(const Entry& entry);
    void packFrameOf(const Entry& entry, Packed& packed);
    void insert(Database& database, const Entry& entry, const Packed& packed);
    void startAnew(const Entry& entry, Packed& packed);

    Archive& archive_;
    std::optional<std::uint64_t> mostBytes_;
    std::atomic<Wish> wish_ = Wish::None;

    std::shared_ptr<const Scenario> scenario_;
    bool isScenarioStored_ = false;
    std::uint64_t lastBatch_ = 0;

    std::optional<RoundedFrame> lastFrame_;
    std::optional<RoundedFrame> frameBefore_; // empty if the last is a key frame
    std::uint64_t keyTick_ = 0;
    std::size_t framesSinceKey_ = 0;

    std::size_t bytesSinceSnapshot_ = 0;
    bool hasWished_ = false;
    bool hasGap_ = false; // an entry did not fit, so only a snapshot can start the memory again
};

} // namespace throng
