#pragma once

#include <QLineEdit>

#include <functional>

namespace throng::studio {

// A line of text that is handed in when the user has finished it. Refused text stays, marked, until it is
// mended or dropped, or the value behind it changes.
class EntryField : public QLineEdit {
public:
    // `enter` gives whether the text was taken. `dropped` follows when refused text goes.
    EntryField(std::function<bool(const QString&)> enter, std::function<void()> dropped);

    void showValue(const QString& value);
    void revert();

private:
    bool handIn();
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

    std::function<bool(const QString&)> enter_;
    std::function<void()> dropped_;
    QString value_;
};

} // namespace throng::studio
