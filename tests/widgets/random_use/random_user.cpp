#include "random_user.h"

#include "answerer.h"
#include "witness.h"

#include "widgets/play/game.h"
#include "widgets/tools/editor.h"
#include "widgets/tools/handles.h"
#include "widgets/viewport/viewport.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QComboBox>
#include <QLineEdit>
#include <QMenuBar>
#include <QSlider>
#include <QTabBar>
#include <QWindow>

namespace throng::studio::test {
namespace {

template <typename... Types>
bool isA(const QWidget& widget) {
    return (... || (qobject_cast<const Types*>(&widget) != nullptr));
}

// The window may have shrunk since the place was chosen, and QTest warns of one that lies outside.
void useMouse(QTest::MouseAction action, QWindow& window, Qt::MouseButton button, Qt::KeyboardModifiers held,
              QPoint place) {
    QTest::mouseEvent(
        action, &window, button, held,
        {std::clamp(place.x(), 1, window.width() - 1), std::clamp(place.y(), 1, window.height() - 1)});
}

} // namespace

RandomUser::RandomUser(Studio& studio, Dice& dice, Witness& witness)
    : studio_(studio), dice_(dice), witness_(witness) {
    for (QAction* command : commandsIn(*studio.window.menuBar())) {
        untried_.append(command);
        QObject::connect(command, &QAction::triggered, &listener_,
                         [this, command] { untried_.removeAll(command); });
    }
}

void RandomUser::step() {
    struct Kind {
        const char* name;
        int weight;
        void (RandomUser::*act)();
    };
    static constexpr Kind kinds[] = {{"menu", 22, &RandomUser::useMenu},
                                     {"shortcut", 6, &RandomUser::useShortcut},
                                     {"key", 5, &RandomUser::useKey},
                                     {"tool", 11, &RandomUser::useTool},
                                     {"selection", 7, &RandomUser::useSelection},
                                     {"camera", 2, &RandomUser::useCamera},
                                     {"slider", 7, &RandomUser::useSlider},
                                     {"field", 6, &RandomUser::useField},
                                     {"button", 7, &RandomUser::useButton},
                                     {"panel", 6, &RandomUser::usePanel},
                                     {"seek", 7, &RandomUser::useTimeline},
                                     {"undo or redo", 6, &RandomUser::useHistory},
                                     {"wait", 4, &RandomUser::letItRun},
                                     {"play or pause", 4, &RandomUser::playOrPause},
                                     {"record", 2, &RandomUser::record},
                                     {"open", 2, &RandomUser::open},
                                     {"resize", 1, &RandomUser::resize}};
    // The game has taken the mouse and most keys.
    static constexpr Kind inTheGame{"game", 0, &RandomUser::playAsThePlayer};

    QList<const Kind*> lots;
    for (const Kind& kind : kinds) {
        lots += QList<const Kind*>(kind.weight, &kind);
    }
    const Kind& kind = isPlayer() ? inTheGame : *dice_.oneOf(lots);
    witness_.noteStep(kind.name);
    studio_.activate();
    (this->*kind.act)();
    awaitAnswers();
    for (QWidget* window : QApplication::topLevelWidgets()) {
        if (window != &studio_.window && window->isVisible()) {
            window->close(); // such as the manual
        }
    }
}

QStringList RandomUser::untriedCommands() const {
    QStringList captions;
    for (const QPointer<QAction>& command : untried_) {
        if (command) {
            captions.append(captionOf(*command));
        }
    }
    return captions;
}

// A menu comes up as often as it has commands.
void RandomUser::useMenu() {
    QMenuBar& bar = *studio_.window.menuBar();
    QList<QAction*> lots;
    for (QAction* title : bar.actions()) {
        lots += QList<QAction*>(commandsIn(*title->menu()).size(), title);
    }
    dice_.oneOf(lots)->menu()->popup(bar.mapToGlobal(bar.rect().bottomLeft()));
}

void RandomUser::useShortcut() {
    QList<QKeySequence> shortcuts;
    for (const QAction* command : commandsIn(*studio_.window.menuBar())) {
        shortcuts += command->shortcuts().mid(0, 1);
    }
    press(dice_.oneOf(shortcuts)[0]);
}

void RandomUser::useKey() {
    press(dice_.oneOf({Qt::Key_Escape, Qt::Key_Return, Qt::Key_Backspace, Qt::Key_Delete, Qt::Key_Tab,
                       Qt::Key_Backtab, Qt::Key_Left, Qt::Key_Right, Qt::Key_Up, Qt::Key_Down, Qt::Key_Space,
                       Qt::Key_Home, Qt::Key_PageDown}));
}

// Clicks may leave a path open for the steps that follow.
void RandomUser::useTool() {
    QList<QAction*> tools = commandsIn(*studio_.window.menuBar());
    tools.removeIf([](const QAction* command) { return !command->objectName().startsWith("tool-"); });
    trigger(dice_.oneOf(tools)->objectName());
    if (dice_.percent(60)) {
        drag(view(), Qt::LeftButton);
        return;
    }
    for (int clicks = dice_.between(1, 4); clicks > 0; --clicks) {
        click(view());
    }
    if (dice_.percent(60)) {
        press(Qt::Key_Return);
    }
}

void RandomUser::useSelection() {
    trigger("tool-select");
    if (dice_.percent(70)) {
        dice_.percent(15) ? trigger("selectAll") : poke(view());
    }
    const Handles handles(studio_.find<Editor>().bench());
    if (!handles.all().empty()) {
        drag(view(), Qt::LeftButton, dice_.oneOf(handles.all()).pixel.toPoint());
    }
}

void RandomUser::useCamera() {
    dice_.percent(40) ? scroll(view()) : drag(view(), dice_.oneOf({Qt::RightButton, Qt::MiddleButton}));
}

void RandomUser::useSlider() {
    if (const QWidget* slider = anyShown(isA<QSlider>)) {
        drag(targetOf(*slider), Qt::LeftButton);
    }
}

// Without Return, what is typed waits for whatever comes next.
void RandomUser::useField() {
    const QWidget* field = anyShown(isA<QLineEdit>);
    if (field == nullptr) {
        return;
    }
    click(targetOf(*field));
    press(Qt::CTRL | Qt::Key_A);
    const QString text = dice_.typing();
    witness_.noteDetail("types " + text);
    for (const QChar character : text) {
        QTest::keyClick(studio_.window.windowHandle(), character.toLatin1());
    }
    if (dice_.percent(80)) {
        press(Qt::Key_Return);
    }
}

void RandomUser::useButton() {
    // The tool bars have many buttons, but the menus reach those too.
    const bool inAPanel = dice_.percent(70);
    if (const QWidget* button = anyShown([inAPanel](const QWidget& widget) {
            return isA<QAbstractButton, QComboBox, QTabBar>(widget) &&
                   !(inAPanel && isA<QToolBar>(*widget.parentWidget()));
        })) {
        click(targetOf(*button));
    }
}

void RandomUser::usePanel() {
    if (const QWidget* panel = anyShown([](const QWidget& widget) {
            return isA<QAbstractItemView, QTabBar>(widget) || widget.inherits("QCustomPlot") ||
                   widget.inherits("QScrollBar");
        })) {
        poke(targetOf(*panel));
    }
}

void RandomUser::useTimeline() {
    const QWidget* track = anyShown([](const QWidget& widget) { return widget.objectName() == "track"; });
    if (track == nullptr) {
        return;
    }
    // A young run fills only the start of the track.
    Target target = targetOf(*track);
    target.area.setWidth(std::max(target.area.width() / dice_.oneOf({1, 4, 16, 40}), 1));
    dice_.percent(70) ? drag(target, Qt::LeftButton) : poke(target);
}

void RandomUser::useHistory() {
    const QString action = dice_.percent(60) ? "undo" : "redo";
    for (int times = dice_.between(1, 4); times > 0; --times) {
        trigger(action);
    }
}

void RandomUser::playAsThePlayer() {
    QWindow* window = studio_.window.windowHandle();
    const Qt::Key way = dice_.oneOf({Qt::Key_W, Qt::Key_A, Qt::Key_S, Qt::Key_D});
    QTest::keyPress(window, way);
    poke(view());
    letItRun();
    QTest::keyRelease(window, way);
    dice_.percent(40) ? press(Qt::Key_Escape) : useShortcut();
}

void RandomUser::letItRun() {
    QTest::qWait(dice_.between(20, 200));
}

void RandomUser::resize() {
    studio_.window.showNormal();
    const int width = dice_.between(700, 1366);
    studio_.window.resize(width, dice_.between(500, 768));
}

void RandomUser::trigger(const QString& action) {
    witness_.noteDetail(action);
    studio_.find<QAction>(action).trigger();
    awaitAnswers();
}

void RandomUser::press(QKeyCombination keys) {
    witness_.noteDetail("presses " + QKeySequence(keys).toString());
    QTest::keyClick(studio_.window.windowHandle(), keys.key(), keys.keyboardModifiers());
    awaitAnswers();
}

void RandomUser::click(const Target& target, Qt::MouseButton button) {
    const QPoint place = dice_.pointIn(target.area);
    witness_.noteDetail(QString("clicks button %1 at %2, %3").arg(button).arg(place.x()).arg(place.y()));
    useMouse(QTest::MouseClick, *target.window, button, modifiers(), place);
    awaitAnswers();
}

// Now and then a key is pressed while the button is down.
void RandomUser::drag(const Target& target, Qt::MouseButton button, std::optional<QPoint> from) {
    const QRect window({1, 1}, target.window->size() - QSize(2, 2));
    const Qt::KeyboardModifiers held = modifiers();
    QPoint place = from && window.contains(*from) ? *from : dice_.pointIn(target.area);
    witness_.noteDetail(QString("drags button %1 from %2, %3").arg(button).arg(place.x()).arg(place.y()));
    useMouse(QTest::MousePress, *target.window, button, held, place);
    for (int moves = dice_.between(1, 3); moves > 0; --moves) {
        const QRect near = QRect(place - QPoint(70, 70), QSize(140, 140)) & window;
        place = dice_.pointIn(dice_.percent(10) || near.isEmpty() ? window : near);
        useMouse(QTest::MouseMove, *target.window, Qt::NoButton, held, place);
        if (dice_.percent(8)) {
            dice_.percent(70) ? useShortcut() : useKey();
        }
    }
    useMouse(QTest::MouseRelease, *target.window, button, held, place);
    awaitAnswers();
}

void RandomUser::scroll(const Target& target) {
    const QPoint place = dice_.pointIn(target.area);
    const int angle = 120 * dice_.between(-6, 6);
    witness_.noteDetail(QString("scrolls by %1").arg(angle));
    QWheelEvent event(place, target.window->mapToGlobal(place), {}, {0, angle}, Qt::NoButton, modifiers(),
                      Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(target.window, &event);
}

void RandomUser::poke(const Target& target) {
    switch (dice_.below(7)) {
    case 0:
        return drag(target, Qt::LeftButton);
    case 1:
        return click(target, Qt::RightButton);
    case 2:
        return scroll(target);
    case 3:
        witness_.noteDetail("double-clicks");
        useMouse(QTest::MouseDClick, *target.window, Qt::LeftButton, {}, dice_.pointIn(target.area));
        return awaitAnswers();
    default:
        return click(target);
    }
}

// The witness ends a wait that lasts.
void RandomUser::awaitAnswers() {
    do {
        QCoreApplication::processEvents(Answerer::openWidget() != nullptr ? QEventLoop::WaitForMoreEvents
                                                                          : QEventLoop::AllEvents);
    } while (Answerer::openWidget() != nullptr);
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

Qt::KeyboardModifiers RandomUser::modifiers() {
    return dice_.percent(80) ? Qt::NoModifier
                             : dice_.oneOf({Qt::ShiftModifier, Qt::ControlModifier, Qt::AltModifier});
}

RandomUser::Target RandomUser::view() const {
    QWindow* surface = studio_.find<Viewport>().surface();
    return {surface, QRect({}, surface->size()).adjusted(2, 2, -2, -2)};
}

RandomUser::Target RandomUser::targetOf(const QWidget& widget) {
    const QWidget& parent = *widget.parentWidget();
    witness_.noteDetail(QStringList{parent.objectName(), widget.metaObject()->className(),
                                    widget.objectName(), widget.accessibleName(),
                                    widget.property("text").toString()}
                            .join(' ')
                            .simplified());
    return {studio_.window.windowHandle(),
            widget.visibleRegion().boundingRect().translated(widget.mapTo(&studio_.window, QPoint()))};
}

QWidget* RandomUser::anyShown(const std::function<bool(const QWidget&)>& suits) {
    QList<QWidget*> widgets = studio_.window.findChildren<QWidget*>();
    widgets.removeIf([&](const QWidget* widget) {
        return !widget->isVisible() || !widget->isEnabled() || widget->window() != &studio_.window ||
               !suits(*widget) || widget->visibleRegion().isEmpty();
    });
    return widgets.isEmpty() ? nullptr : dice_.oneOf(widgets);
}

bool RandomUser::isPlayer() const {
    return studio_.find<Game>().mode() != Game::Mode::Off;
}

} // namespace throng::studio::test
