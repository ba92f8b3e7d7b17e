#pragma once

#include "widgets/document/recovery_slot.h"

#include <QThreadPool>
#include <QTimer>

namespace throng::studio {

// Keeps a copy of a document for as long as it has unsaved changes. The copy is written on another thread,
// soon after each finished edit. It stays on the disk unless finish() is called.
class Autosave : public QObject {
    Q_OBJECT

public:
    Autosave(Document& document, const QString& folder);

    // The work becomes the document's, unsaved, and its slot becomes this studio's own.
    void restore(const UnsavedWork& work, RecoverySlot::Ptr slot);
    // For when the user has closed the window, and has had a say about the changes.
    void finish();
    bool isUpToDate() const { return !stale_ && !busy_; }

signals:
    void failed(const QString& message); // once, until it has worked again

private:
    void noteChange();
    void catchUp();
    void conclude(const QString& failure, qint64 milliseconds);

    Document& document_;
    std::optional<UnsavedWork> wanted_;
    bool stale_ = false;
    bool busy_ = false;
    bool failing_ = false;
    QTimer delay_;
    RecoverySlot::Ptr slot_; // the writer's, while it is busy
    QThreadPool writer_;     // last, so that it is waited for first
};

} // namespace throng::studio
