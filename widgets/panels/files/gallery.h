#pragma once

#include <QDialog>

namespace throng::studio {

// The built-in scenarios, each as a card with a picture. A click on a card accepts the dialog.
class Gallery : public QDialog {
    Q_OBJECT

public:
    // It lies in the middle of `room`, a part of the desktop, and scrolls if that is too small. The card of
    // the scenario called `openName` has the focus.
    Gallery(QWidget* parent, QRect room, const QString& openName);

    const std::string& chosenKey() const { return chosenKey_; }

private:
    std::string chosenKey_;
};

} // namespace throng::studio
