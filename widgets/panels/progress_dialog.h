#pragma once

#include "lab/recording/contents.h"

#include <QString>

#include <memory>
#include <optional>

class QThreadPool;
class QWidget;

namespace throng::studio {

// Runs `work` on a thread of its own, behind a modal dialog with a bar and a Cancel button. It returns when
// the work has, and throws what that threw. The window's events go on meanwhile.
void runWithProgress(QWidget* window, const QString& text, const std::function<void(const KeepGoing&)>& work);

// The threads for work that cannot be interrupted, such as reading a file.
QThreadPool& readingPool();

// Runs such work there, and throws what it threw. If it takes more than a moment, a modal dialog appears.
// Cancel returns false at once and leaves the work to end unheeded, so that must own all that it uses.
bool runOrAbandon(QWidget* window, const QString& text, std::function<void()> work);

// The same for work with a result, which is empty if the user cancels.
template <class Work>
auto awaitResult(QWidget* window, const QString& text, Work work) {
    using Result = std::optional<std::invoke_result_t<Work>>;
    const auto result = std::make_shared<Result>();
    return runOrAbandon(window, text, [result, work = std::move(work)] { result->emplace(work()); })
               ? std::move(*result)
               : Result();
}

} // namespace throng::studio
