#include "widgets/panels/keyboard_focus.h"

#include "widgets/theme/colours.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QFocusFrame>
#include <QKeyEvent>
#include <QLayout>
#include <QPainter>
#include <QScrollArea>
#include <QToolBar>
#include <QWindow>

#include <algorithm>
#include <tuple>

namespace throng::studio {
namespace {

class Ring : public QFocusFrame {
public:
    explicit Ring(QWidget& control) : QFocusFrame(control.window()) { setWidget(&control); }

private:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter(this).fillRect(rect(), QColor(colours::accent));
    }
};

bool takesTab(const QWidget& widget) {
    return (widget.focusPolicy() & Qt::TabFocus) != 0 && widget.focusProxy() == nullptr &&
           widget.isVisible() && widget.isEnabled();
}

// Line by line, each from the left.
QList<QWidget*> controlsIn(QWidget& part) {
    constexpr int lineHeight = 12; // controls whose tops are nearer share a line
    QList<QWidget*> controls = part.findChildren<QWidget*>() << &part;
    controls.removeIf(
        [&](const QWidget* each) { return !takesTab(*each) || each->window() != part.window(); });
    const auto top = [&](const QWidget* control) { return control->mapTo(&part, QPoint()).y(); };
    const auto left = [&](const QWidget* control) { return control->mapTo(&part, QPoint()).x(); };
    std::ranges::stable_sort(controls, {}, top);
    for (auto first = controls.begin(); first != controls.end();) {
        const int below = top(*first) + lineHeight;
        const auto end =
            std::find_if(first, controls.end(), [&](const QWidget* each) { return top(each) >= below; });
        std::ranges::stable_sort(first, end, {}, left);
        first = end;
    }
    return controls;
}

// The tool bars, and then the panels column by column.
QList<QWidget*> controlsInWindow(const QWidget& window) {
    QList<QWidget*> parts = window.findChildren<QWidget*>(QString(), Qt::FindDirectChildrenOnly);
    // A panel behind another's tab is kept off the window.
    parts.removeIf(
        [&](const QWidget* part) { return part->isWindow() || !window.rect().intersects(part->geometry()); });
    std::ranges::stable_sort(parts, {}, [](const QWidget* part) {
        return qobject_cast<const QToolBar*>(part) != nullptr ? std::tuple(0, part->y(), part->x())
                                                              : std::tuple(1, part->x(), part->y());
    });
    QList<QWidget*> controls;
    for (QWidget* part : parts) {
        controls += controlsIn(*part);
    }
    return controls;
}

template <class Type>
Type* ancestorOf(const QObject& object) {
    QObject* parent = object.parent();
    while (parent != nullptr && qobject_cast<Type*>(parent) == nullptr) {
        parent = parent->parent();
    }
    return qobject_cast<Type*>(parent);
}

} // namespace

KeyboardFocus::KeyboardFocus(QWidget& window) : window_(window) {
    qApp->installEventFilter(this);
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget* /*old*/, QWidget* now) { follow(now); });
}

bool KeyboardFocus::owns(const QObject* target) const {
    const auto* widget = qobject_cast<const QWidget*>(target);
    return widget != nullptr && widget->window() == &window_;
}

// A 3D view is a window of its own.
bool KeyboardFocus::isView(const QObject* target) const {
    const auto* view = qobject_cast<const QWindow*>(target);
    return view != nullptr && window_.windowHandle() != nullptr &&
           window_.windowHandle()->isAncestorOf(view, QWindow::ExcludeTransients);
}

bool KeyboardFocus::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::MouseButtonPress) {
        byKeyboard_ = false;
        if (ring_) {
            ring_->deleteLater();
            ring_.clear();
        }
    }
    if (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride) {
        return false;
    }
    const auto& key = *static_cast<QKeyEvent*>(event);
    if (event->type() == QEvent::ShortcutOverride) {
        // Otherwise Space pauses the run.
        const bool presses = key.key() == Qt::Key_Space && ring_ &&
                             (qobject_cast<QAbstractButton*>(watched) != nullptr ||
                              qobject_cast<QComboBox*>(watched) != nullptr);
        if (presses) {
            event->accept();
        }
        return presses;
    }
    const bool isTab = (key.key() == Qt::Key_Tab || key.key() == Qt::Key_Backtab) &&
                       !key.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier);
    // From a cell that is being edited, Tab goes to the next cell.
    if (!isTab || !(owns(watched) || isView(watched)) || ancestorOf<QAbstractItemView>(*watched) != nullptr) {
        return false;
    }
    advance(key.key() == Qt::Key_Tab && !key.modifiers().testFlag(Qt::ShiftModifier));
    return true;
}

void KeyboardFocus::advance(bool forwards) {
    const QList<QWidget*> controls = controlsInWindow(window_);
    if (controls.isEmpty()) {
        return;
    }
    const qsizetype place = controls.indexOf(last_.data());
    const qsizetype next = forwards ? place + 1 : std::max<qsizetype>(place, 0) + controls.size() - 1;
    moveTo(*controls[next % controls.size()], forwards ? Qt::TabFocusReason : Qt::BacktabFocusReason);
}

void KeyboardFocus::moveInto(QWidget& panel) {
    window_.layout()->activate();
    const QList<QWidget*> controls = controlsIn(panel);
    const auto list = std::ranges::find_if(controls, [](const QWidget* control) {
        return qobject_cast<const QAbstractItemView*>(control) != nullptr;
    });
    if (!controls.isEmpty()) {
        moveTo(list != controls.end() ? **list : *controls.front(), Qt::ShortcutFocusReason);
    }
}

void KeyboardFocus::moveTo(QWidget& control, Qt::FocusReason reason) {
    byKeyboard_ = true;
    for (auto* area = ancestorOf<QScrollArea>(control); area != nullptr;
         area = ancestorOf<QScrollArea>(*area)) {
        area->ensureWidgetVisible(&control);
    }
    if (control.hasFocus()) {
        follow(&control);
    } else {
        control.setFocus(reason);
    }
}

void KeyboardFocus::follow(QWidget* focused) {
    delete ring_;
    if (!owns(focused) || !takesTab(*focused)) {
        return;
    }
    last_ = focused;
    // After a click in a view, the keys would go on arriving there.
    if (isView(QGuiApplication::focusWindow())) {
        window_.windowHandle()->requestActivate();
    }
    if (byKeyboard_) {
        ring_ = new Ring(*focused);
    }
}

} // namespace throng::studio
