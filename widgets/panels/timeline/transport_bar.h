#pragma once

#include "widgets/document/live_simulation.h"
#include "widgets/panels/throttle.h"

#include <QToolBar>

class QComboBox;
class QLabel;
class QLineEdit;

namespace throng::studio {

// Play, step, restart, speed, seed and the run's clock.
class TransportBar : public QToolBar {
    Q_OBJECT

public:
    TransportBar(Document& document, LiveSimulation& simulation);

    // The same commands, for the menu bar.
    QMenu* menu() const { return menu_; }
    void addButtons(QAction* stepBack, QAction* record); // of the timeline's

private:
    QAction* addCommand(const QString& name, const QString& text, const QKeySequence& shortcut,
                        const std::function<void()>& work);
    void addSpeedBox();
    void addSeedBox();
    void shiftSpeed(int places);
    void setSeed(std::uint64_t seed);
    void showPlayback();
    void showSeed();
    void showClock();

    Document& document_;
    LiveSimulation& simulation_;
    QMenu* menu_;
    QAction* play_;
    QComboBox* speed_;
    QLineEdit* seed_;
    QLabel* clock_;
    Throttle clockUpdates_;
};

} // namespace throng::studio
