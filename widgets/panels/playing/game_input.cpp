#include "widgets/panels/playing/game_input.h"

#include "widgets/viewport/viewport.h"

#include <QAction>
#include <QApplication>
#include <QKeyEvent>
#include <QWindow>

#include <cmath>

namespace throng::studio {

GameInput::GameInput(Game& game, Viewport& viewport, QList<QAction*> allowed)
    : QObject(&game), game_(game), viewport_(viewport), surface_(viewport.surface()),
      allowed_(std::move(allowed)) {
    connect(&game, &Game::modeChanged, this, &GameInput::followMode);
    connect(&game, &Game::viewChanged, &viewport, [this] { viewport_.showPlay(game_.view()); });
}

void GameInput::followMode() {
    const bool playing = game_.mode() != Game::Mode::Off;
    surface_->setMouseGrabEnabled(playing);
    surface_->setCursor(playing ? Qt::BlankCursor : Qt::ArrowCursor);
    if (!playing) {
        qApp->removeEventFilter(this);
        held_.clear();
        return;
    }
    qApp->installEventFilter(this);
    const QPoint centre(surface_->width() / 2, surface_->height() / 2);
    const QPoint start =
        game_.mode() == Game::Mode::FirstPerson ? centre : QPoint(centre.x(), centre.y() / 2);
    game_.resize(surface_->size());
    game_.pointAt(start);
    warpTo(start);
}

// Some desktops do not let a program move the pointer, so it is asked where it is.
void GameInput::warpTo(QPoint pixel) {
    QCursor::setPos(surface_->screen(), surface_->mapToGlobal(pixel));
    pointer_ = QCursor::pos(surface_->screen());
}

bool GameInput::eventFilter(QObject* watched, QEvent* event) {
    switch (event->type()) {
    case QEvent::ShortcutOverride:
        event->setAccepted(!isAllowed(*static_cast<QKeyEvent*>(event)));
        return true;
    case QEvent::KeyPress:
    case QEvent::KeyRelease:
        useKey(*static_cast<QKeyEvent*>(event));
        return true;
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonRelease:
    case QEvent::MouseButtonDblClick:
    case QEvent::MouseMove:
        useMouse(*static_cast<QMouseEvent*>(event));
        return true;
    case QEvent::Wheel:
        if (game_.mode() == Game::Mode::FromAbove) {
            game_.zoom(std::pow(0.85F, static_cast<QWheelEvent*>(event)->angleDelta().y() / 120.0F));
        }
        return true;
    case QEvent::Resize:
        if (watched == surface_) {
            game_.resize(surface_->size());
        }
        return false;
    case QEvent::WindowDeactivate:
    case QEvent::Close:
        if (watched == viewport_.window()) {
            game_.setMode(Game::Mode::Off);
        }
        return false;
    default:
        return false;
    }
}

bool GameInput::isAllowed(const QKeyEvent& event) const {
    return std::ranges::any_of(allowed_, [&](const QAction* action) {
        return action->shortcuts().contains(QKeySequence(event.keyCombination()));
    });
}

void GameInput::useKey(const QKeyEvent& event) {
    if (event.type() == QEvent::KeyPress && event.key() == Qt::Key_Escape) {
        game_.setMode(Game::Mode::Off);
        return;
    }
    if (event.type() == QEvent::KeyPress) {
        held_.insert(event.key());
        standInForMouse(event.key());
    } else if (!event.isAutoRepeat()) {
        held_.erase(event.key());
    }
    const auto isHeld = [this](Qt::Key letter, Qt::Key arrow) {
        return held_.contains(letter) || held_.contains(arrow) ? 1 : 0;
    };
    game_.walk({isHeld(Qt::Key_D, Qt::Key_Right) - isHeld(Qt::Key_A, Qt::Key_Left),
                isHeld(Qt::Key_W, Qt::Key_Up) - isHeld(Qt::Key_S, Qt::Key_Down)});
}

void GameInput::standInForMouse(int key) {
    constexpr double turn = 30; // pixels of the mouse
    if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        game_.shoot();
    } else if ((key == Qt::Key_Q || key == Qt::Key_E) && game_.mode() == Game::Mode::FirstPerson) {
        game_.look({key == Qt::Key_Q ? -turn : turn, 0});
    }
}

void GameInput::useMouse(const QMouseEvent& event) {
    if (game_.mode() == Game::Mode::FromAbove) {
        const QPoint pixel = surface_->mapFromGlobal(event.globalPosition().toPoint());
        const QPoint within(std::clamp(pixel.x(), 0, surface_->width() - 1),
                            std::clamp(pixel.y(), 0, surface_->height() - 1));
        game_.pointAt(within);
        if (within != pixel) {
            warpTo(within);
        }
    } else if (const QPoint moved = QCursor::pos(surface_->screen()) - pointer_; !moved.isNull()) {
        // The event's own place may be from before the last warp.
        warpTo({surface_->width() / 2, surface_->height() / 2});
        game_.look(moved);
    }
    if (event.type() == QEvent::MouseButtonPress && event.button() == Qt::LeftButton) {
        game_.shoot();
    }
}

} // namespace throng::studio
