#pragma once

#include "widgets/document/frame.h"
#include "widgets/document/run/past.h"
#include "widgets/document/run/present.h"
#include "widgets/document/run/sample_window.h"

namespace throng::studio {

// One course of events, live or from a file, and a playhead in it. Moving the playhead costs nothing:
// settle() makes the world there, and until then the run shows a stored frame.
class Run {
public:
    Run(const Staging& staging, const Execution& execution);
    Run(const Recording& file, std::filesystem::path path, Execution execution);
    // A branch from the parent's playhead, which must be settled in a recording that isExact(). The parent is
    // the original, or an earlier branch of it.
    Run(Run& parent, Run& original);

    std::uint64_t playhead() const { return playhead_; }
    TickRange range() const;
    bool isLive() const { return present_ && playhead_ == present_->world().tick(); }
    bool isExact() const { return exact_; }
    bool isFile() const { return file_ != nullptr; }
    Timeline timeline() const;

    void moveTo(std::uint64_t tick); // or as near as the range allows
    void stepBack();
    // One tick on. At the present that is a new one; at the end of a file there is none, and it gives false.
    bool advance(const Watch& watch);
    std::uint64_t nextStoredFrame();
    // False if it was cancelled. A past that cannot be simulated again leaves the stored frames, and a
    // notice.
    bool settle(const Watch& watch, const KeepGoing& keepGoing);
    const World* world() const; // null unless it is settled and exact
    std::optional<Duration> takeStepCost() { return std::exchange(stepCost_, std::nullopt); }

    // A file that is settled at its end goes on in memory, until it is made a plain file again.
    void outliveFile();
    void keepToFile();

    Present* present() { return present_.get(); } // null for a file
    void follow(const Staging& before, const Staging& after);

    void sampleIfDue();
    void sample();
    void loadSamples();
    // It may throw InputError for a damaged file.
    Frame capture(const Watch& watch, bool atRest);
    Staging stagingAt(const Frame& frame);
    const Staging& presentStaging() const { return present_ ? present_->staging() : fileStart_; }

    void resendSamples() { samples_ = {}; } // for a reader who has none of them
    SampleNews takeSamples() { return samples_.takeNews(); }
    Warnings takeNotices();

private:
    const std::shared_ptr<const Recording>& recording() const;
    const Recording& completeRecording();
    bool reachInPast(const Watch& watch, const KeepGoing& keepGoing);
    void startPresent(Run& parent);

    Execution execution_;
    std::unique_ptr<Present> present_;
    std::shared_ptr<const Recording> file_;
    std::filesystem::path path_;
    Staging fileStart_;
    StagingLog log_;

    std::uint64_t playhead_ = 0;
    bool exact_ = true;
    std::unique_ptr<Past> past_;
    std::optional<Duration> stepCost_;
    SampleWindow samples_;
    Warnings notices_;
};

} // namespace throng::studio
