#pragma once

#include <QMenu>
#include <QPushButton>
#include <QToolButton>

#include <functional>

namespace throng::studio {

// Its tooltip, for a button, names the shortcut.
inline QAction* newCommand(QObject& owner, const QString& name, const QString& text,
                           const QKeySequence& shortcut, const std::function<void()>& work) {
    auto* action = new QAction(text, &owner);
    QObject::connect(action, &QAction::triggered, action, work);
    action->setObjectName(name);
    action->setShortcut(shortcut);
    if (!shortcut.isEmpty()) {
        action->setToolTip(
            QString("%1 (%2)").arg(action->iconText(), shortcut.toString(QKeySequence::NativeText)));
    }
    return action;
}

inline QAction* addMenuCommand(QMenu& menu, const QString& name, const QString& text,
                               const QKeySequence& shortcut, const std::function<void()>& work) {
    QAction* action = newCommand(menu, name, text, shortcut, work);
    menu.addAction(action);
    return action;
}

// A button that stands for a menu's command, under the same name.
inline QPushButton* newCommandButton(QAction& command) {
    auto* button = new QPushButton(command.iconText());
    button->setObjectName(command.objectName());
    button->setProperty("role", "small");
    button->setToolTip(command.toolTip());
    button->setFocusPolicy(Qt::TabFocus);
    const auto follow = [button, &command] { button->setEnabled(command.isEnabled()); };
    QObject::connect(&command, &QAction::enabledChanged, button, follow);
    QObject::connect(button, &QPushButton::clicked, &command, &QAction::trigger);
    follow();
    return button;
}

inline QToolButton* newDropDown(const QString& name, const QString& text, QMenu& menu) {
    auto* button = new QToolButton;
    button->setObjectName(name);
    button->setText(text);
    button->setProperty("role", "dropDown");
    button->setPopupMode(QToolButton::InstantPopup);
    button->setFocusPolicy(Qt::TabFocus);
    button->setMenu(&menu);
    return button;
}

} // namespace throng::studio
