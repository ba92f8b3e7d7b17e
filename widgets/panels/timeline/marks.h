#pragma once

#include "widgets/document/live_simulation.h"

namespace throng::studio {

// The edits, waves and forks on the timeline, by tick. Beyond a branch's present they are its original's.
class Marks : public QObject {
    Q_OBJECT

public:
    Marks(const LiveSimulation& simulation, QObject* parent);

    const std::vector<Mark>& all() const { return marks_; }
    // The ticks of the marks and the bookmarks within reach, ascending.
    std::vector<std::uint64_t> stops() const;
    void refresh();

signals:
    void changed();

private:
    // What was last read from one recording.
    struct Reading {
        std::weak_ptr<const Recording> recording;
        std::uint64_t revision = 0;
        std::vector<Mark> marks;

        void renew(const std::shared_ptr<const Recording>& from);
    };

    const LiveSimulation& simulation_;
    Reading own_;
    Reading original_;
    std::vector<Mark> marks_;
};

} // namespace throng::studio
