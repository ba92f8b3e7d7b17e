#pragma once

#include "lab/recording/recorder.h"
#include "widgets/document/timeline.h"

namespace throng::studio {

// Records one world: always into the rewind memory, and into a file when asked. A recorder that fails is
// given up with a notice, and the world never hears of it.
class Keeper {
public:
    // The memory starts with the parent's past, if there is one.
    Keeper(const World& world, const Recording* parent);

    void stepped(const World& world);
    void applied(const World& world, const std::vector<Command>& commands);
    void sampled(const MetricSample& sample);

    void startFile(const World& world, const std::filesystem::path& path);
    // A cause, such as "the run restarted", makes a notice.
    void endFile(std::string_view cause = {});
    void setBookmarks(std::vector<Bookmark> bookmarks);

    // Null if nothing is kept. It is complete only after flush().
    const std::shared_ptr<const Recording>& memory() const { return remembered_; }
    void flush();
    // Fills in the keeping and the file.
    void describe(Timeline& timeline) const;
    Warnings takeNotices();

private:
    void remember(const World& world, const Recording* parent);
    void fitMemoryTo(const World& world);
    void dropFailed();
    template <typename Tell>
    void tellAll(const Tell& tell);

    Keeping keeping_;
    std::optional<Recorder> memory_;
    std::shared_ptr<const Recording> remembered_;
    bool flushed_ = false;
    std::optional<Recorder> file_;
    std::filesystem::path path_;
    TickRange filed_;
    Warnings notices_;
};

} // namespace throng::studio
