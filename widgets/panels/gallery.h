#pragma once

#include <QDialog>

namespace throng::studio {

// The built-in scenarios, each as a card with a picture. A click on a card accepts the dialog.
class Gallery : public QDialog {
    Q_OBJECT

public:
    explicit Gallery(QWidget* parent);

    const std::string& chosenKey() const { return chosenKey_; }

private:
    std::string chosenKey_;
};

} // namespace throng::studio
