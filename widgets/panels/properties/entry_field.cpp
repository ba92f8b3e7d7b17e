#include "widgets/panels/properties/entry_field.h"

#include "widgets/theme/theme.h"

#include <QApplication>
#include <QKeyEvent>
#include <QTimer>

#include <utility>

namespace throng::studio {

EntryField::EntryField(std::function<bool(const QString&)> enter, std::function<void()> dropped)
    : enter_(std::move(enter)), dropped_(std::move(dropped)) {
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setProperty("role", "property");
}

void EntryField::showValue(const QString& value) {
    if (std::exchange(value_, value) != value) {
        revert();
    }
}

void EntryField::revert() {
    setText(value_);
    setCursorPosition(0); // where it is too long, its start matters most
    if (property("invalid").toBool()) {
        setStyleFlag(*this, "invalid", false);
        dropped_();
    }
}

bool EntryField::handIn() {
    setModified(false);
    // A shown number may be rounded, and must not replace the exact one.
    const bool taken = text() == value_ || enter_(text());
    taken ? revert() : setStyleFlag(*this, "invalid", true);
    return taken;
}

// With nothing typed, undo and redo are the studio's.
bool EntryField::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride && !isModified()) {
        const auto& key = *static_cast<QKeyEvent*>(event);
        if (key.matches(QKeySequence::Undo) || key.matches(QKeySequence::Redo)) {
            return false;
        }
    }
    return QLineEdit::event(event);
}

// Tool buttons and shortcuts take no focus, and the view takes it only after it has changed the selection.
// What was typed must count before any of them acts.
bool EntryField::eventFilter(QObject* /*watched*/, QEvent* event) {
    const bool clicksElsewhere =
        event->type() == QEvent::MouseButtonPress &&
        !rect().contains(mapFromGlobal(static_cast<QMouseEvent*>(event)->globalPosition().toPoint()));
    if (isModified() &&
        (clicksElsewhere || event->type() == QEvent::Shortcut || event->type() == QEvent::Close)) {
        handIn();
    }
    return false;
}

void EntryField::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape) {
        revert();
        clearFocus();
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        handIn() ? clearFocus() : selectAll();
    } else {
        QLineEdit::keyPressEvent(event);
    }
    // The window would take a spare key to nudge or delete the selection.
    event->accept();
}

void EntryField::focusInEvent(QFocusEvent* event) {
    QLineEdit::focusInEvent(event);
    QCoreApplication::instance()->installEventFilter(this);
    if (event->reason() == Qt::MouseFocusReason) {
        // Later, because the click has yet to place the cursor.
        QTimer::singleShot(0, this, [this] {
            if (hasFocus() && !isModified()) {
                selectAll();
            }
        });
    }
}

void EntryField::focusOutEvent(QFocusEvent* event) {
    QCoreApplication::instance()->removeEventFilter(this);
    QLineEdit::focusOutEvent(event);
    if (isModified() && event->reason() != Qt::PopupFocusReason) {
        handIn();
    }
}

} // namespace throng::studio
