#pragma once

#include "widgets/document/autosave.h"

namespace throng::studio {

// Asks about the work that studios left in the folder when they crashed, newest first, until one is restored.
// Work is destroyed only if the user says so.
void offerRecovery(QWidget& window, Autosave& autosave, const QString& folder);

} // namespace throng::studio
