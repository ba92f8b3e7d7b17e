#include "widgets/panels/exports/video_export.h"

#include "lab/execution.h"
#include "lab/insight/observer.h"
#include "lab/recording/replay.h"
#include "widgets/panels/exports/video_file.h"
#include "widgets/panels/exports/view_pictures.h"
#include "widgets/panels/progress_dialog.h"

#include <QWidget>

#include <future>

namespace throng::studio {
namespace {

// A recording's frames at rising ticks: exact where it can be simulated again, and else as they were stored.
class Reel {
public:
    Reel(const Recording& recording, const Watch& watch) : recording_(recording), watch_(watch) {
        if (recording.isExact()) {
            replay_.emplace(recording, makeExecution());
        }
    }

    // Outside the recording, its nearest end stands in. Null if it was cancelled.
    FramePtr frameAt(std::uint64_t wanted, const std::function<bool()>& keepGoing) {
        const TickRange range = recording_.range();
        const std::uint64_t tick = std::clamp(wanted, range.first, range.last);
        if (!replay_) {
            return std::make_shared<const Frame>(
                frameOf(recording_.frameAt(tick), recording_.scenarioAt(tick)));
        }
        if (!replay_->hasWorld() && !replay_->seek(tick, [&](double) { return keepGoing(); })) {
            return nullptr;
        }
        while (replay_->world().tick() < tick && replay_->step()) {
            observer_.afterTick(replay_->world(), watch_);
            if (!keepGoing()) {
                return nullptr;
            }
        }
        Frame frame = frameOf(replay_->world(), recording_.scenarioAt(tick));
        frame.insight = std::make_shared<const Insight>(observer_.look(replay_->world(), watch_));
        return std::make_shared<const Frame>(std::move(frame));
    }

private:
    Recording recording_;
    Watch watch_;
    std::optional<Replay> replay_;
    Observer observer_;
};

QImage drawOnThreadOf(QObject* owner, const std::function<QImage()>& draw) {
    std::packaged_task<QImage()> task(draw);
    QMetaObject::invokeMethod(
        owner, [&task] { task(); }, Qt::BlockingQueuedConnection);
    return task.get_future().get();
}

bool film(const VideoExport& request, QObject* window, ViewPictures& pictures, const KeepGoing& keepGoing) {
    const VideoTiming& timing = request.timing;
    VideoFile video(request.path, VideoFile::usableSize(request.size), timing.framesPerSecond);
    Reel reel(*request.recording, request.watch);
    std::optional<Reel> originalsReel;
    if (request.original) {
        originalsReel.emplace(*request.original, request.watch);
    }
    std::uint64_t done = 0;
    const auto goOn = [&] {
        return keepGoing(static_cast<double>(done) / static_cast<double>(timing.frameCount()));
    };
    for (; done < timing.frameCount(); ++done) {
        const FramePtr frame = reel.frameAt(timing.tickOf(done), goOn);
        const FramePtr original = originalsReel ? originalsReel->frameAt(timing.tickOf(done), goOn) : frame;
        if (!frame || !original || !goOn() ||
            !video.add(
                drawOnThreadOf(window, [&] { return pictures.take(*frame, original.get(), request.view); }),
                goOn)) {
            return false;
        }
    }
    return video.commit(goOn);
}

} // namespace

// The slack keeps a product that should be whole from falling short of it.
constexpr double slack = 1e-6;

std::uint64_t VideoTiming::frameCount() const {
    const auto ticks = static_cast<double>(range.last - range.first);
    return static_cast<std::uint64_t>(ticks * framesPerSecond / (speed * tickRate) + slack) + 1;
}

std::uint64_t VideoTiming::tickOf(std::uint64_t frame) const {
    const double ticks = static_cast<double>(frame) * speed * tickRate / framesPerSecond;
    return std::min(range.first + static_cast<std::uint64_t>(ticks + slack), range.last);
}

bool exportVideo(QWidget* window, const VideoExport& request) {
    ViewPictures pictures(request.graphics, VideoFile::usableSize(request.size), request.original != nullptr);
    bool finished = false;
    runWithProgress(window, QObject::tr("Making the video…"), [&](const KeepGoing& keepGoing) {
        finished = film(request, window, pictures, keepGoing);
    });
    return finished;
}

} // namespace throng::studio
