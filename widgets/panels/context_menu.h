#pragma once

#include <QMenu>

namespace throng::studio {

// An empty menu, which lives until the owner's next one of that name. Qt closes a menu before it runs the
// command and uses the menu again afterwards, so one that went with its closing could go under a dialog.
inline QMenu* newContextMenu(QWidget& owner, const QString& name) {
    if (auto* last = owner.findChild<QMenu*>(name, Qt::FindDirectChildrenOnly)) {
        last->setObjectName({});
        last->deleteLater();
    }
    auto* menu = new QMenu(&owner);
    menu->setObjectName(name);
    return menu;
}

} // namespace throng::studio
