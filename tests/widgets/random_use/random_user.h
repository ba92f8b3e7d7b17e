#pragma once

#include "../studio.h"
#include "dice.h"

#include <QPointer>

class QWindow;

namespace throng::studio::test {

class Witness;

// Works the window with mouse and keys, one random step at a time. An Answerer must see to the dialogs.
class RandomUser {
public:
    RandomUser(Studio& studio, Dice& dice, Witness& witness);

    // It returns once no menu or dialog is open.
    void step();
    // The menus' commands that no step has reached.
    QStringList untriedCommands() const;

private:
    // A place in a window, which gets the events as it does from the system.
    struct Target {
        QPointer<QWindow> window;
        QRect area;
    };

    void useMenu();
    void useShortcut();
    void useKey();
    void useTool();
    void useSelection();
    void useCamera();
    void useSlider();
    void useField();
    void useButton();
    void usePanel();
    void useTimeline();
    void useHistory();
    void playAsThePlayer();
    void letItRun();
    void playOrPause() { trigger("play"); }
    void record() { trigger("record"); }
    void open() { trigger("open"); }
    void resize();

    void trigger(const QString& action);
    void press(QKeyCombination keys);
    void click(const Target& target, Qt::MouseButton button = Qt::LeftButton);
    void drag(const Target& target, Qt::MouseButton button, std::optional<QPoint> from = {});
    void scroll(const Target& target);
    void poke(const Target& target);
    void awaitAnswers();
    Qt::KeyboardModifiers modifiers();
    Target view() const;
    Target targetOf(const QWidget& widget);
    QWidget* anyShown(const std::function<bool(const QWidget&)>& suits);
    bool isPlayer() const;

    Studio& studio_;
    Dice& dice_;
    Witness& witness_;
    QList<QPointer<QAction>> untried_;
    QObject listener_;
};

} // namespace throng::studio::test
