#pragma once

#include <QMenu>

#include <functional>

namespace throng::studio {

// Its tooltip, for a button, names the shortcut.
inline QAction* addMenuCommand(QMenu& menu, const QString& name, const QString& text,
                               const QKeySequence& shortcut, const std::function<void()>& work) {
    QAction* action = menu.addAction(text);
    // Not through the menu, which cuts its connections to an action that is moved within it.
    QObject::connect(action, &QAction::triggered, action, work);
    action->setObjectName(name);
    action->setShortcut(shortcut);
    if (!shortcut.isEmpty()) {
        action->setToolTip(
            QString("%1 (%2)").arg(action->iconText(), shortcut.toString(QKeySequence::NativeText)));
    }
    return action;
}

} // namespace throng::studio
