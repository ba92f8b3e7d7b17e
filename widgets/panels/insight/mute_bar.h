#pragma once

#include "widgets/document/live_simulation.h"

class QWidget;

namespace throng::studio {

// A strip that names the muted and solo rules, with a button that clears them. It is hidden while there are
// none.
QWidget* newMuteBar(const Document& document, LiveSimulation& simulation);

} // namespace throng::studio
