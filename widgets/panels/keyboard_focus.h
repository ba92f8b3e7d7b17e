#pragma once

#include <QPointer>
#include <QWidget>

namespace throng::studio {

// Works a window without a mouse. Tab goes through it in the order in which it is read, whenever its rows
// were made. A ring shows where the keys have taken the focus, and Space then presses what is within it.
class KeyboardFocus : public QObject {
public:
    explicit KeyboardFocus(QWidget& window);

    // To its list if it has one, and else to its first control.
    void moveInto(QWidget& panel);

private:
    bool eventFilter(QObject* watched, QEvent* event) override;
    bool owns(const QObject* target) const;
    bool isView(const QObject* target) const;
    void advance(bool forwards);
    void moveTo(QWidget& control, Qt::FocusReason reason);
    void follow(QWidget* focused);

    QWidget& window_;
    QPointer<QWidget> last_; // Enter leaves a field, and Tab then goes on from there
    QPointer<QWidget> ring_;
    bool byKeyboard_ = false;
};

} // namespace throng::studio
