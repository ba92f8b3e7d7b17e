#include "answerer.h"

#include "dice.h"
#include "witness.h"
#include "workspace.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QPointer>
#include <QPushButton>
#include <QTest>
#include <QTimer>

namespace throng::studio::test {
namespace {

constexpr std::chrono::milliseconds betweenLooks(4);

bool quits(const QAction& action) {
    return action.shortcuts().contains(QKeySequence(Qt::CTRL | Qt::Key_Q));
}

template <typename Type>
QList<Type*> usable(const QWidget& dialog) {
    QList<Type*> parts = dialog.findChildren<Type*>();
    parts.removeIf([](const Type* part) { return !part->isVisible() || !part->isEnabled(); });
    return parts;
}

} // namespace

QList<QAction*> commandsIn(const QWidget& menu) {
    QList<QAction*> commands;
    for (QAction* action : menu.actions()) {
        if (action->menu() != nullptr) {
            commands += commandsIn(*action->menu());
        } else if (!action->isSeparator() && !quits(*action)) {
            commands += action;
        }
    }
    return commands;
}

QString captionOf(const QAction& action) {
    return action.text().remove('&').section('\t', 0, 0);
}

Answerer::Answerer(Dice& dice, const Workspace& workspace, Witness& witness)
    : dice_(dice), workspace_(workspace), witness_(witness) {
    look();
}

QWidget* Answerer::openWidget() {
    QWidget* popup = QApplication::activePopupWidget();
    return popup != nullptr ? popup : QApplication::activeModalWidget();
}

// A new timer each time, because one timer does not fire again while its slot waits for a dialog.
void Answerer::look() {
    QTimer::singleShot(betweenLooks, this, &Answerer::look);
    if (QWidget* widget = openWidget(); widget != nullptr && !inHand_.contains(widget)) {
        inHand_.insert(widget);
        answer(*widget);
        inHand_.remove(widget);
    }
}

void Answerer::answer(QWidget& widget) {
    auto* dialog = qobject_cast<QDialog*>(&widget);
    if (auto* menu = qobject_cast<QMenu*>(&widget)) {
        chooseFrom(*menu);
    } else if (dialog == nullptr) {
        chooseFromList(widget);
    } else if (auto* box = qobject_cast<QMessageBox*>(dialog)) {
        QAbstractButton* button = dice_.oneOf(box->buttons());
        witness_.noteAnswer("message", box->text().simplified().left(200) + " " + button->text());
        button->click();
    } else if (dialog->objectName() == "progress") {
        awaitProgress(*dialog);
    } else if (dice_.percent(10)) {
        witness_.noteAnswer("dialog", "cancels " + dialog->windowTitle());
        dialog->reject();
    } else if (auto* files = qobject_cast<QFileDialog*>(dialog)) {
        chooseFile(*files);
    } else if (dialog->findChild<QLineEdit*>("folder") != nullptr) {
        exportForGame(*dialog);
    } else {
        fillIn(*dialog);
    }
}

void Answerer::chooseFrom(QMenu& menu) {
    constexpr qsizetype mostLotsOfASubmenu = 4;
    QList<QAction*> lots;
    for (QAction* action : menu.actions()) {
        if (action->isEnabled() && action->isVisible() && !action->isSeparator() && !quits(*action)) {
            const qsizetype within = action->menu() != nullptr ? commandsIn(*action->menu()).size() : 1;
            lots += QList<QAction*>(std::clamp<qsizetype>(within, 1, mostLotsOfASubmenu), action);
        }
    }
    if (lots.isEmpty() || dice_.percent(3)) {
        menu.close();
        return;
    }
    QAction* chosen = dice_.oneOf(lots);
    witness_.noteAnswer("menu entry", captionOf(*chosen));
    menu.setActiveAction(chosen); // opens a submenu
    if (chosen->menu() == nullptr) {
        QTest::keyClick(&menu, Qt::Key_Return);
    }
}

void Answerer::chooseFromList(QWidget& list) {
    auto* view = list.findChild<QAbstractItemView*>();
    if (view == nullptr || view->model()->rowCount() == 0 || dice_.percent(10)) {
        list.close();
        return;
    }
    view->setCurrentIndex(view->model()->index(dice_.below(view->model()->rowCount()), 0));
    witness_.noteAnswer("list entry", view->currentIndex().data().toString());
    QTest::keyClick(view, Qt::Key_Return);
}

// With few names to save under, files are often replaced, those in use too.
void Answerer::chooseFile(QFileDialog& dialog) {
    QStringList names{"première", "two words", "reef", "no such folder/file"};
    if (dialog.fileMode() == QFileDialog::Directory) {
        names = workspace_.folders();
    } else if (dialog.acceptMode() == QFileDialog::AcceptOpen) {
        const QString offered = dialog.selectedNameFilter().section('(', 1).remove(')');
        names = workspace_.files(dice_.percent(85) ? offered.split(' ') : QStringList{"*"}) << "missing.json";
    }
    const QString name = dice_.oneOf(names);
    witness_.noteAnswer("file", dialog.windowTitle() + ": " + name);
    dialog.findChild<QLineEdit*>("fileNameEdit")->setText(workspace_.pathOf(name));
    static_cast<QDialog&>(dialog).accept();
}

void Answerer::fillIn(QDialog& dialog) {
    const QList<QLineEdit*> fields = usable<QLineEdit>(dialog);
    const QList<QComboBox*> boxes = usable<QComboBox>(dialog);
    const QList<QAbstractButton*> buttons = usable<QAbstractButton>(dialog);
    const auto* row = dialog.findChild<QDialogButtonBox*>();
    if (!fields.isEmpty() && dice_.percent(40)) {
        QLineEdit* field = dice_.oneOf(fields);
        const QString text = dice_.typing();
        witness_.noteAnswer("dialog", "types " + text);
        field->selectAll();
        QTest::keyClicks(field, text);
    } else if (!boxes.isEmpty() && dice_.percent(30)) {
        dice_.oneOf(boxes)->showPopup();
    } else if (!buttons.isEmpty()) {
        QAbstractButton* button = dice_.oneOf(buttons);
        for (QAbstractButton* each : row != nullptr && dice_.percent(60) ? row->buttons() : QList{button}) {
            button = row != nullptr && row->buttonRole(each) == QDialogButtonBox::AcceptRole ? each : button;
        }
        witness_.noteAnswer("dialog", dialog.windowTitle() + ": " + button->text() + button->objectName());
        button->click();
    }
}

// The web and the other platforms are left out, since they start compilers.
void Answerer::exportForGame(QDialog& dialog) {
    const QString target = dice_.oneOf({"json", "c", "csharp", "unity"});
    const QString folder = dice_.oneOf({"game", "jeu vidéo", "reef.json"});
    witness_.noteAnswer("dialog", "exports " + target + " into " + folder);
    dialog.findChild<QAbstractButton*>(target)->click();
    dialog.findChild<QLineEdit*>("folder")->setText(workspace_.pathOf(folder));
    dialog.findChild<QAbstractButton*>("accept")->click();
    dialog.reject();
}

void Answerer::awaitProgress(QDialog& dialog) {
    if (!dialog.property("awaited").toBool()) {
        dialog.setProperty("awaited", true);
        const int patience = dice_.oneOf({0, 300, 1'500});
        witness_.noteAnswer("progress", QString("cancels after %1 ms").arg(patience));
        QTimer::singleShot(patience, &dialog, &QDialog::reject);
    }
}

} // namespace throng::studio::test
