#include "widgets/panels/files/file_drop.h"

#include <QCoreApplication>
#include <QDropEvent>
#include <QMimeData>
#include <QTimer>
#include <QWidget>
#include <QWindow>

namespace throng::studio {

// The view is a window of its own and text fields take drops themselves, so neither would pass a file on.
FileDrop::FileDrop(QWidget& window) : QObject(&window), window_(window) {
    window.setAcceptDrops(true);
    QCoreApplication::instance()->installEventFilter(this);
}

bool FileDrop::isWithinWindow(const QObject* target) const {
    if (const auto* surface = qobject_cast<const QWindow*>(target)) {
        const QWindow* frame = window_.windowHandle();
        return frame != nullptr && frame->isAncestorOf(surface, QWindow::ExcludeTransients);
    }
    const auto* widget = qobject_cast<const QWidget*>(target);
    return widget != nullptr && widget->window() == &window_;
}

bool FileDrop::eventFilter(QObject* watched, QEvent* event) {
    const QEvent::Type type = event->type();
    if ((type != QEvent::DragEnter && type != QEvent::DragMove && type != QEvent::Drop) ||
        !isWithinWindow(watched)) {
        return false;
    }
    auto* drag = static_cast<QDropEvent*>(event);
    QStringList paths;
    for (const QUrl& url : drag->mimeData()->urls()) {
        if (url.isLocalFile()) {
            paths.append(url.toLocalFile());
        }
    }
    if (paths.isEmpty()) {
        return false;
    }
    // After a move, a file manager would delete the file.
    drag->setDropAction(Qt::CopyAction);
    drag->setAccepted(drag->possibleActions().testFlag(Qt::CopyAction));
    if (type == QEvent::Drop && drag->isAccepted()) {
        QTimer::singleShot(0, this, [this, paths] { emit dropped(paths); });
    }
    return true;
}

} // namespace throng::studio
