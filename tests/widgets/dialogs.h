#pragma once

#include <QMessageBox>
#include <QStringList>
#include <QTimer>

#include <deque>
#include <functional>
#include <variant>

namespace throng::studio::test {

// Answers the modal dialogs that open while it exists, in order. A dialog that does not fit the next answer
// fails the test and is cancelled. One that only shows progress is left to finish.
class Dialogs {
public:
    // A button of a message box, the path to choose in a file dialog, or what to do in any other.
    using Answer = std::variant<QMessageBox::StandardButton, QString, std::function<void(QDialog&)>>;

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
