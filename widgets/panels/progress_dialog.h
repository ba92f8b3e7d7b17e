#pragma once

#include "lab/recording/contents.h"

#include <QString>

class QWidget;

namespace throng::studio {

// Runs `work` on a thread of its own, behind a modal dialog with a bar and a Cancel button. It returns when
// the work has, and throws what that threw. The window's events go on meanwhile.
void runWithProgress(QWidget* window, const QString& text, const std::function<void(const KeepGoing&)>& work);

} // namespace throng::studio
