#include "dialogs.h"

#include <QAbstractButton>
#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QTest>

namespace throng::studio::test {

Dialogs::Dialogs(std::deque<Answer> answers) : answers_(std::move(answers)) {
    watch_.callOnTimeout([this] {
        auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        if (dialog != nullptr && dialog->objectName() != "progress") {
            answer(*dialog);
            if (dialog->isVisible()) {
                dialog->reject();
            }
        }
    });
    watch_.start(5);
}

void Dialogs::answer(QDialog& dialog) {
    QVERIFY2(!answers_.empty(), "One dialog too many opened.");
    const Answer next = answers_.front();
    answers_.pop_front();

    if (const auto* handle = std::get_if<std::function<void(QDialog&)>>(&next)) {
        (*handle)(dialog);
        return;
    }
    if (auto* box = qobject_cast<QMessageBox*>(&dialog)) {
        messages_.append(box->text());
        const bool isQtsOwn = qobject_cast<QFileDialog*>(box->parent()) != nullptr;
        QVERIFY(isQtsOwn || box->textFormat() == Qt::PlainText);
        const auto* button = std::get_if<QMessageBox::StandardButton>(&next);
        QVERIFY2(button != nullptr && box->button(*button) != nullptr, qPrintable(box->text()));
        box->button(*button)->click();
        return;
    }
    const auto* path = std::get_if<QString>(&next);
    QVERIFY(path != nullptr && qobject_cast<QFileDialog*>(&dialog) != nullptr);
    dialog.findChild<QLineEdit*>("fileNameEdit")->setText(*path);
    dialog.accept();
}

} // namespace throng::studio::test
