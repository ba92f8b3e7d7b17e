#pragma once

#include "widgets/document/live_simulation.h"

#include <QMenu>

namespace throng::studio {

class Viewport;

// Switches the overlays, remembers them, and tells the run which part of it is in view.
class OverlayMenu : public QMenu {
    Q_OBJECT

public:
    OverlayMenu(LiveSimulation& simulation, const Viewport& viewport, QWidget* parent);

private:
    void apply();
    void followView();

    LiveSimulation& simulation_;
    const Viewport& viewport_;
    std::array<QAction*, overlayKinds> switches_{};
};

} // namespace throng::studio
