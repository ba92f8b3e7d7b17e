#pragma once

#include "widgets/document/live_simulation.h"

#include <QWidget>

class QProgressBar;

namespace throng::studio {

// For when the simulation's thread takes a while to get where it was sent, or to make a large world.
class SeekProgress : public QWidget {
    Q_OBJECT

public:
    explicit SeekProgress(LiveSimulation& simulation);

    QAction* stopAction() const { return stop_; }

signals:
    void neededChanged(bool needed);

private:
    void poll();

    LiveSimulation& simulation_;
    QProgressBar* bar_;
    QAction* stop_;
    std::optional<TickRange> seek_; // from where to where, as of the last poll
    int pollsWithoutAnswer_ = 0;
    bool needed_ = false;
};

} // namespace throng::studio
