#pragma once

#include "widgets/document/document.h"

#include <QDateTime>
#include <QLockFile>

#include <vector>

namespace throng::studio {

struct UnsavedWork {
    ScenarioPtr scenario;
    QString title;
    QString path; // of the user's own file; empty if it has none
    QDateTime time;
};

// Within the user's data folder.
QString recoveryFolder();

// Where one studio keeps its unsaved work. It holds a lock for as long as that studio lives, so a slot that
// can be locked has been left behind. Destroying it gives up the lock and keeps the work.
class RecoverySlot {
public:
    using Ptr = std::unique_ptr<RecoverySlot>;

    // Nothing is on the disk until it is written to.
    static Ptr fresh(const QString& folder);
    // Locked, and the newest first. Those that hold no work are cleared away.
    static std::vector<Ptr> leftBehindIn(const QString& folder);

    RecoverySlot(const QString& folder, const QString& name);

    QString file() const { return place_ + "/work.autosave"; }
    // These two throw InputError. A write that fails or is cut off leaves the last one whole.
    void write(const UnsavedWork& work);
    UnsavedWork read() const;
    void erase();

private:
    QString place_; // a folder, which also takes the temporary files
    QLockFile lock_;
};

} // namespace throng::studio
