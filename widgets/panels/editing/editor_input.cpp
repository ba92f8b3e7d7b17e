#include "widgets/panels/editing/editor_input.h"

#include <QApplication>
#include <QKeyEvent>
#include <QWindow>

#include <utility>

namespace throng::studio {
namespace {

std::optional<Point> arrowOf(int key) {
    switch (key) {
    case Qt::Key_Left:
        return Point(-1, 0);
    case Qt::Key_Right:
        return Point(1, 0);
    case Qt::Key_Up:
        return Point(0, 1);
    case Qt::Key_Down:
        return Point(0, -1);
    default:
        return std::nullopt;
    }
}

} // namespace

EditorInput::EditorInput(Editor& editor, Viewport& viewport, QWidget* window)
    : QObject(&editor), editor_(editor), commands_(editor), surface_(viewport.surface()) {
    surface_->installEventFilter(this);
    window->installEventFilter(this);
    viewport.setOverlaySource([&editor] { return editor.overlay(); });
    viewport.setLevelSource([&editor](QPointF pixel) {
        const std::optional<glm::vec3> ground = editor.bench().picker().groundAt(pixel);
        return ground ? std::optional(ground->z) : std::nullopt;
    });
    connect(&viewport, &Viewport::cameraMoved, &editor, &Editor::aimAgain);
    connect(&editor, &Editor::changed, &viewport, [this, &viewport] {
        viewport.refreshOverlay();
        // The game hides the pointer.
        if (const Qt::CursorShape shown = surface_->cursor().shape();
            shown != editor_.cursor() && shown != Qt::BlankCursor) {
            surface_->setCursor(editor_.cursor());
        }
    });
}

bool EditorInput::eventFilter(QObject* watched, QEvent* event) {
    switch (event->type()) {
    case QEvent::KeyPress:
    case QEvent::KeyRelease:
        return useKey(*static_cast<QKeyEvent*>(event));
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonRelease:
    case QEvent::MouseButtonDblClick:
    case QEvent::MouseMove:
        if (watched == surface_) {
            useMouse(*static_cast<QMouseEvent*>(event));
        }
        break;
    case QEvent::Leave:
        // Paste, from the menu at the pointer, still needs the pointer's place.
        if (watched == surface_ && QApplication::activePopupWidget() == nullptr) {
            editor_.leave();
        }
        break;
    default:
        break;
    }
    return false;
}

void EditorInput::useMouse(const QMouseEvent& event) {
    const Pointer pointer{event.position(), event.modifiers().testFlag(Qt::ShiftModifier),
                          event.modifiers().testFlag(Qt::ControlModifier)};
    const bool wasHeld = std::exchange(leftHeld_, event.buttons().testFlag(Qt::LeftButton));
    if (event.type() == QEvent::MouseMove) {
        // A menu that opened in mid-drag has taken the release.
        if (wasHeld && !leftHeld_ && !editor_.hasOpenPath()) {
            editor_.bench().document.cancelGesture();
        }
        editor_.move(pointer);
    } else if (event.button() == Qt::RightButton) {
        if (event.type() != QEvent::MouseButtonRelease) {
            rightPress_ = pointer.pixel;
        } else if (!isDrag(rightPress_, pointer.pixel)) {
            useRightClick(pointer);
        }
    } else if (event.type() == QEvent::MouseButtonRelease && event.button() == Qt::LeftButton) {
        editor_.release(pointer);
    } else if (event.type() == QEvent::MouseButtonPress && !CameraControls::takesPress(event)) {
        editor_.press(pointer);
    } else if (event.type() == QEvent::MouseButtonDblClick && !CameraControls::takesPress(event)) {
        editor_.doubleClick(pointer);
    }
}

void EditorInput::useRightClick(const Pointer& pointer) {
    const Workbench& bench = editor_.bench();
    if (bench.isBusy() || editor_.tool() != ToolKind::Select) {
        editor_.finish();
        return;
    }
    if (const std::optional<Hit> hit = bench.picker().itemAt(pointer.pixel);
        hit && !bench.selection.items().contains(hit->item)) {
        bench.selection.set({hit->item});
    }
    emit menuWanted(surface_->mapToGlobal(pointer.pixel.toPoint()));
}

bool EditorInput::useKey(const QKeyEvent& event) {
    const bool isPress = event.type() == QEvent::KeyPress;
    const auto isHeld = [&](Qt::Key key, Qt::KeyboardModifier modifier) {
        return event.key() == key ? isPress : event.modifiers().testFlag(modifier);
    };
    const bool shift = isHeld(Qt::Key_Shift, Qt::ShiftModifier);
    const bool control = isHeld(Qt::Key_Control, Qt::ControlModifier);
    editor_.setModifiers(shift, control);
    if (!isPress) {
        return false;
    }
    if (const std::optional<Point> arrow = arrowOf(event.key());
        arrow && !editor_.bench().selection.items().empty()) {
        commands_.nudge(*arrow * (shift ? 10 : control ? 0.1 : 1), event.isAutoRepeat());
    } else if (event.key() == Qt::Key_Escape) {
        editor_.escape();
    } else if (event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter) {
        editor_.finish();
    } else if (event.key() == Qt::Key_Backspace) {
        if (!editor_.removePart()) {
            commands_.remove();
        }
    } else {
        return false;
    }
    return true;
}

} // namespace throng::studio
