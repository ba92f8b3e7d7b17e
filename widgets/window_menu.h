#pragma once

#include "widgets/docks.h"

class QAction;

namespace throng::studio {

class KeyboardFocus;
class PanelLayout;

struct WindowParts {
    Docks docks;
    QWidget& view;
    QAction& timeline; // these two show and hide
    QAction& experiments;
};

// Shows and hides the panels, takes the keyboard to them, and resets them.
QMenu* newWindowMenu(QMainWindow& window, const WindowParts& parts, PanelLayout& layout,
                     KeyboardFocus& focus);

} // namespace throng::studio
