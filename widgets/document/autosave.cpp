#include "widgets/document/autosave.h"

#include <QElapsedTimer>

#include <utility>

namespace throng::studio {

constexpr qint64 shortestDelay = 300; // milliseconds
constexpr qint64 longestDelay = 5'000;

Autosave::Autosave(Document& document, const QString& folder)
    : document_(document), slot_(RecoverySlot::fresh(folder)) {
    writer_.setMaxThreadCount(1);
    delay_.setSingleShot(true);
    delay_.setInterval(shortestDelay);
    connect(&delay_, &QTimer::timeout, this, &Autosave::catchUp);
    // A gesture reaches the history only when it ends.
    connect(&document.history(), &QUndoStack::indexChanged, this, &Autosave::noteChange);
    connect(&document.history(), &QUndoStack::cleanChanged, this, &Autosave::noteChange);
    noteChange();
}

void Autosave::restore(const UnsavedWork& work, RecoverySlot::Ptr slot) {
    document_.replace(*work.scenario, work.path);
    document_.markUnsaved();
    writer_.waitForDone();
    std::exchange(slot_, std::move(slot))->erase();
}

void Autosave::finish() {
    disconnect(&document_.history(), nullptr, this, nullptr);
    stale_ = false;
    writer_.waitForDone();
    slot_->erase();
}

void Autosave::noteChange() {
    stale_ = true;
    if (!document_.isModified()) {
        wanted_.reset();
        catchUp();
        return;
    }
    wanted_ = {document_.sharedScenario(), document_.title(), document_.path(), QDateTime::currentDateTime()};
    // A running delay is left to run, so that a stream of edits cannot put the copy off.
    if (!delay_.isActive()) {
        delay_.start();
    }
}

void Autosave::catchUp() {
    if (busy_ || !std::exchange(stale_, false)) {
        return;
    }
    busy_ = true;
    writer_.start([this, work = wanted_] {
        QElapsedTimer clock;
        clock.start();
        QString failure;
        try {
            work ? slot_->write(*work) : slot_->erase();
        } catch (const std::exception& error) {
            failure = QString::fromUtf8(error.what());
        }
        QMetaObject::invokeMethod(
            this, [this, failure, spent = clock.elapsed()] { conclude(failure, spent); },
            Qt::QueuedConnection);
    });
}

void Autosave::conclude(const QString& failure, qint64 milliseconds) {
    busy_ = false;
    // A large terrain is slow to write, and must not keep a core busy.
    delay_.setInterval(static_cast<int>(std::clamp(2 * milliseconds, shortestDelay, longestDelay)));
    if (stale_) {
        wanted_ ? delay_.start() : catchUp();
    }
    if (!std::exchange(failing_, !failure.isEmpty()) && failing_) {
        emit failed(tr("Autosave is not working, so a crash would lose unsaved changes. %1").arg(failure));
    }
}

} // namespace throng::studio
