#pragma once

#include "lab/insight/muting.h"
#include "lab/insight/watch.h"
#include "sim/world.h"
#include "widgets/document/document.h"
#include "widgets/document/metric_history.h"
#include "widgets/document/tick_pacer.h"
#include "widgets/document/timeline.h"

#include <QObject>
#include <QTimer>

namespace throng::studio {

class DocumentLink;
class SimulationThread;
struct Moment;

// The run that follows a document, as the GUI's thread sees it. It starts paused.
//
// Everything is shown as it is at the playhead, the document too. An edit or an act anywhere but at the
// present starts a branch there, which is compared with its original until one of the two is chosen.
class LiveSimulation : public QObject {
    Q_OBJECT

public:
    LiveSimulation(Document& document, Execution execution);
    ~LiveSimulation() override;

    void setPlaying(bool playing);
    void setSpeed(double speed); // simulated seconds for each real one, or fullSpeed
    void restart();              // an opened recording goes back to its start
    void act(Command command);   // as the player: DrivePlayer or Shoot
    bool isPlaying() const { return playing_; }
    double speed() const { return speed_; }

    // What the frames' insight is to hold.
    void setWatch(const Watch& watch);
    const Watch& watch() const { return watch_; }
    // The run follows the document with these rules at 0. It lasts through restarts, until another is opened.
    void setMuting(Muting muting);
    const Muting& muting() const;

    // These five pause first.
    void step();
    void stepBack();
    // To the exact state. Beyond the present, a live run gets there at full speed.
    void seek(std::uint64_t tick);
    // Shows the stored frame at once, and seeks when no further call comes for a moment.
    void scrub(std::uint64_t tick);
    void goToPresent();

    const Timeline& timeline() const { return timeline_; }
    // Where the playhead is, or is on its way to.
    std::uint64_t playhead() const { return destination_.value_or(timeline_.playhead); }

    // The part to loop, save or export.
    void chooseRange(std::optional<TickRange> range);
    const std::optional<TickRange>& chosenRange() const { return chosenRange_; }
    TickRange chosenOrWholeRange() const; // within timeline().range
    void setLooping(bool looping);        // chooses the whole timeline if no range is chosen
    bool isLooping() const { return looping_; }

    void setBookmarks(std::vector<Bookmark> bookmarks);
    const std::vector<Bookmark>& bookmarks() const { return bookmarks_; } // by tick

    // Replaces the document, and plays the file from its start. Throws InputError, and then nothing changes.
    void openRecording(const QString& path);
    // From the present on, until it is stopped or its run is left. A failure comes as a notice.
    void startRecording(const QString& path);
    void stopRecording();

    void branch(); // at the playhead, with no change
    bool isComparing() const { return timeline_.original.has_value(); }
    void keepBranch();
    void returnToOriginal();

    const FramePtr& frame() const { return frame_; } // null until the first world is made
    const MetricHistory& history() const { return history_; }
    // Of the same tick and Watch, where the original has that tick. Null and empty unless isComparing().
    const FramePtr& originalFrame() const { return originalFrame_; }
    const MetricHistory& originalHistory() const { return originalHistory_; }
    // Whether frame() shows the effect of every edit and call so far. If it is paused then, the timeline's
    // recordings hold all of their ranges.
    bool isUpToDate() const;
    // It may be ahead of frame().
    std::uint64_t latestTick() const;

signals:
    void playbackChanged(); // also the looping and the chosen range
    void mutingChanged();
    void restarted();
    void frameArrived();
    void historyChanged();
    void timelineChanged(); // or playhead()
    void bookmarksChanged();
    void comparisonChanged(); // it began or ended, or its fork moved; frameArrived() follows
    void noticed(const QString& message);

private:
    void sendPlayback();
    void movePlayhead(std::uint64_t tick, bool exactly);
    void prepareToMove();
    void showBookmarks(std::vector<Bookmark> bookmarks);
    void forgetMarks();
    void readReport();
    void useMoment(const Moment& moment, bool isNewRun);

    Document& document_;
    bool playing_ = false;
    double speed_ = 1;
    bool looping_ = false;
    std::optional<TickRange> chosenRange_;
    Watch watch_;
    std::vector<Bookmark> bookmarks_;
    std::vector<Bookmark> originalBookmarks_; // as they were when the branch under comparison began
    std::optional<std::uint64_t> destination_;
    QTimer rest_; // runs while a stored frame stands in for the exact one

    Timeline timeline_;
    FramePtr frame_;
    FramePtr originalFrame_;
    MetricHistory history_;
    MetricHistory originalHistory_;

    // Requests go by their numbers, as Mailbox::send() gives them.
    std::uint64_t lastPlayback_ = 0;
    std::uint64_t lastMove_ = 0;
    std::uint64_t lastServed_ = 0;
    bool hurrying_ = false;
    std::unique_ptr<SimulationThread> thread_;
    std::unique_ptr<DocumentLink> link_;
};

} // namespace throng::studio
