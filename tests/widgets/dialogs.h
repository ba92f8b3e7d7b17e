#pragma once

#include <QMessageBox>
#include <QStringList>
#include <QTimer>

#include <deque>
#include <variant>

namespace throng::studio::test {

// Answers the modal dialogs that open while it exists, in order. A dialog that does not fit the next answer
// fails the test and is cancelled.
class Dialogs {
public:
    // A button of a message box, or the path to choose in a file dialog.
    using Answer = std::variant<QMessageBox::StandardButton, QString>;

    explicit Dialogs(std::deque<Answer> answers);

    bool allAnswered() const { return answers_.empty(); }
    const QStringList& messages() const { return messages_; }

private:
    void answer(QDialog& dialog);

    std::deque<Answer> answers_;
    QStringList messages_;
    QTimer watch_;
};

} // namespace throng::studio::test
