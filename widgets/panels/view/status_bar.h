#pragma once

#include "widgets/document/live_simulation.h"
#include "widgets/viewport/viewport.h"

#include <QElapsedTimer>
#include <QStatusBar>

class QLabel;

namespace throng::studio {

// The size and the cost of the run, and a warning when it falls behind the clock.
class StatusBar : public QStatusBar {
    Q_OBJECT

public:
    StatusBar(const LiveSimulation& simulation, const Viewport& viewport);

    // What the mouse and the keys do just now.
    void showHint(const QString& hint);

private:
    void measureFrameRate();
    QStringList figuresOf(const Frame& frame) const;
    void refresh();
    void fitHint();

    const LiveSimulation& simulation_;
    const Viewport& viewport_;
    QLabel* figures_;
    QLabel* warning_;
    QLabel* hint_;
    QLabel* grid_;
    QString wholeHint_;
    QElapsedTimer sinceCount_;
    std::uint64_t picturesCounted_ = 0;
    double frameRate_ = 0;
};

} // namespace throng::studio
