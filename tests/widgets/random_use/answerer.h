#pragma once

#include <QObject>
#include <QSet>

class QAction;
class QDialog;
class QFileDialog;
class QMenu;

namespace throng::studio::test {

class Dice;
class Witness;
class Workspace;

// The commands that a menu has now, with those of its submenus. Quitting is left out.
QList<QAction*> commandsIn(const QWidget& menu);
QString captionOf(const QAction& action);

// Works whatever menu, list or modal dialog is open, at random, until it closes. It acts from the event loop,
// since the step that has opened a dialog waits for it.
class Answerer : public QObject {
public:
    Answerer(Dice& dice, const Workspace& workspace, Witness& witness);

    // Null if nothing waits for an answer.
    static QWidget* openWidget();

private:
    void look();
    void answer(QWidget& widget);
    void chooseFrom(QMenu& menu);
    void chooseFromList(QWidget& list);
    void chooseFile(QFileDialog& dialog);
    void fillIn(QDialog& dialog);
    void exportForGame(QDialog& dialog);
    void awaitProgress(QDialog& dialog);

    Dice& dice_;
    const Workspace& workspace_;
    Witness& witness_;
    QSet<const QWidget*> inHand_; // an answer may open another dialog, and returns only after that
};

} // namespace throng::studio::test
