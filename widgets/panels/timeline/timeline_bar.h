#pragma once

#include "widgets/panels/timeline/timeline_menu.h"

#include <QToolBar>

class QLabel;

namespace throng::studio {

// Along the foot of the window: what is on show, the track, and the timeline's commonest commands.
class TimelineBar : public QToolBar {
    Q_OBJECT

public:
    TimelineBar(LiveSimulation& simulation, QWidget* window);

    TimelineMenu* menu() const { return menu_; }

private:
    void showState();

    LiveSimulation& simulation_;
    Marks* marks_;
    TimelineMenu* menu_;
    QLabel* state_;
};

} // namespace throng::studio
