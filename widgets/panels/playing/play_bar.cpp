#include "widgets/panels/playing/play_bar.h"

#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QMenu>

namespace throng::studio {

PlayBar::PlayBar(Game& game) : QToolBar(tr("Play as")), game_(game), menu_(new QMenu(tr("&Play"), this)) {
    setObjectName("playAs");
    setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    addSeparator();
    QAction* label = addWidget(plainLabel(tr("Play as"), "muted"));
    connect(this, &QToolBar::toolButtonStyleChanged, label,
            [label](Qt::ToolButtonStyle style) { label->setVisible(style != Qt::ToolButtonIconOnly); });
    addMode(Game::Mode::FirstPerson, "first-person", tr("&First Person"), Qt::Key_F5);
    addMode(Game::Mode::FromAbove, "from-above", tr("From &Above"), Qt::Key_F6);

    // Esc is the editor's too, so it is only named here.
    QAction* stop =
        menu_->addAction(tr("&Stop Playing\tEsc"), this, [&game] { game.setMode(Game::Mode::Off); });
    stop->setEnabled(false);
    connect(&game, &Game::modeChanged, stop,
            [&game, stop] { stop->setEnabled(game.mode() != Game::Mode::Off); });
}

void PlayBar::addMode(Game::Mode mode, const QString& name, const QString& text, Qt::Key key) {
    QAction* action = menu_->addAction(icon(name), text);
    action->setObjectName(name);
    action->setShortcut(key);
    action->setAutoRepeat(false);
    action->setCheckable(true);
    action->setToolTip(
        tr("Play as the player: %1 (%2)").arg(action->iconText().toLower(), action->shortcut().toString()));
    addAction(action);
    connect(action, &QAction::triggered, this,
            [this, mode](bool on) { game_.setMode(on ? mode : Game::Mode::Off); });
    connect(&game_, &Game::modeChanged, action,
            [this, action, mode] { action->setChecked(game_.mode() == mode); });
}

} // namespace throng::studio
