#pragma once

#include "widgets/document/run/moment.h"
#include "widgets/document/run/run.h"

namespace throng::studio {

// Such an act concerns the present alone, wherever the playhead has gone meanwhile, and starts no branch.
bool letsGoOfThePlayer(const Command& command);

// The run on show and, while that is a branch under comparison, its original. Their playheads move together.
class Runs {
public:
    explicit Runs(Execution execution) : execution_(std::move(execution)) {}

    // A cause, such as "the run restarted", is for the notice that a file being recorded has ended.
    void start(const Staging& staging, std::string_view cause);
    void open(const Recording& file, const std::filesystem::path& path);
    // After a failure. An opened file stays, because its other ticks may be sound.
    void giveUp();

    // All below need a run.
    bool isEmpty() const { return shown_ == nullptr; }
    Run& shown() { return *shown_; }

    // These three need settled runs. Anywhere but at the present they branch, or start a new run where that
    // cannot be done.
    void follow(const Staging& before, const Staging& after);
    void act(const Command& command);
    void branch();
    void keepBranch();
    void returnToOriginal();

    void moveTo(std::uint64_t tick);
    void stepBack();
    bool advance(const Watch& watch); // false at the end of a file
    bool settle(const Watch& watch, const KeepGoing& keepGoing);
    void sampleIfDue();

    Moment capture(const Watch& watch, bool atRest, const Pace& pace);
    bool takeRestart() { return std::exchange(restarted_, false); }
    Warnings takeNotices();

private:
    void clear(std::string_view cause);
    void endFile(std::string_view cause);
    void comeToPresent();
    void alignOriginal();

    Execution execution_;
    std::unique_ptr<Run> shown_;
    std::unique_ptr<Run> original_;
    std::uint64_t fork_ = 0;
    bool restarted_ = false;
    Warnings notices_;
};

} // namespace throng::studio
