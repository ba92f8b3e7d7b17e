#pragma once

#include "widgets/document/live_simulation.h"

class QMenu;
class QWidget;

namespace throng::studio {

// A strip that names the muted and solo rules, with a button that clears them. It is hidden while there are
// none. The menu gets the same command.
QWidget* newMuteBar(const Document& document, LiveSimulation& simulation, QMenu& menu);

} // namespace throng::studio
