#include "widgets/panels/import_drop.h"

#include "widgets/viewport/viewport.h"

#include <QDropEvent>
#include <QMimeData>
#include <QTimer>
#include <QWindow>

namespace throng::studio {

FileDrop::FileDrop(QWidget& window) : QObject(&window) {
    window.setAcceptDrops(true);
    window.installEventFilter(this);
}

bool FileDrop::eventFilter(QObject* watched, QEvent* event) {
    const QEvent::Type type = event->type();
    if (type == QEvent::Show) {
        // The view is a window of its own, and passes nothing on to the widgets around it.
        for (const Viewport* viewport : watched->findChildren<Viewport*>()) {
            viewport->surface()->installEventFilter(this);
        }
    }
    if (type != QEvent::DragEnter && type != QEvent::DragMove && type != QEvent::Drop) {
        return false;
    }
    auto* drag = static_cast<QDropEvent*>(event);
    QStringList paths;
    for (const QUrl& url : drag->mimeData()->urls()) {
        if (url.isLocalFile()) {
            paths.append(url.toLocalFile());
        }
    }
    // After a move, a file manager would delete the file.
    drag->setDropAction(Qt::CopyAction);
    drag->setAccepted(!paths.isEmpty() && drag->possibleActions().testFlag(Qt::CopyAction));
    if (type == QEvent::Drop && drag->isAccepted()) {
        QTimer::singleShot(0, this, [this, paths] { emit dropped(paths); });
    }
    return true;
}

} // namespace throng::studio
