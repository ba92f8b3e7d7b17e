#pragma once

#include "widgets/document/live_simulation.h"

namespace throng::studio {

// Keeps the timeline that a restart has ended, so that restarting need ask nothing.
class PreviousRun : public QObject {
    Q_OBJECT

public:
    struct Kept {
        std::shared_ptr<const Recording> recording; // null if there is none
        std::vector<Bookmark> bookmarks;
        double seconds = 0;
    };

    PreviousRun(const Document& document, const LiveSimulation& simulation, QObject* parent);

    const Kept& kept() const { return previous_; }

signals:
    void replaced();

private:
    void followRun();
    void keepEndedRun();

    const Document& document_;
    const LiveSimulation& simulation_;
    Kept current_;
    Kept previous_;
    bool isOwn_ = true; // the current run is neither a file's nor a study's, which can be had again
};

} // namespace throng::studio
