#include "widgets/panels/editing/edit_menu.h"

#include "widgets/panels/menu_command.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QClipboard>
#include <QGuiApplication>

namespace throng::studio {

EditMenu::EditMenu(Editor& editor, QWidget* window)
    : QMenu(tr("&Edit"), window), document_(editor.bench().document), selection_(editor.bench().selection),
      commands_(editor),
      undo_(addAction(studio::icon("undo"), QString(), this, [this] { commands_.undo(); })),
      redo_(addAction(studio::icon("redo"), QString(), this, [this] { commands_.redo(); })) {
    undo_->setObjectName("undo");
    undo_->setShortcut(QKeySequence::Undo);
    undo_->setToolTip(tr("Undo (Ctrl+Z)"));
    redo_->setObjectName("redo");
    redo_->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    redo_->setToolTip(tr("Redo (Ctrl+Shift+Z)"));
    addSelectionCommands();
    addCornerCommands();
    connect(&document_, &Document::changed, this, &EditMenu::refresh);
    connect(&document_, &Document::gestureBegan, this, &EditMenu::refresh);
    connect(&selection_, &Selection::changed, this, &EditMenu::refresh);
    refresh();
}

void EditMenu::addSelectionCommands() {
    const auto offer = [](const QString& text) {
        if (!text.isEmpty()) {
            QGuiApplication::clipboard()->setText(text);
        }
    };
    addSeparator();
    QAction* cut =
        addMenuCommand(*this, "cut", tr("Cu&t"), QKeySequence::Cut, [=, this] { offer(commands_.cut()); });
    QAction* copy = addMenuCommand(*this, "copy", tr("&Copy"), QKeySequence::Copy,
                                   [=, this] { offer(commands_.copy()); });
    addMenuCommand(*this, "paste", tr("&Paste"), QKeySequence::Paste,
                   [this] { commands_.paste(QGuiApplication::clipboard()->text()); });
    QAction* duplicate = addMenuCommand(*this, "duplicate", tr("Dup&licate"), Qt::CTRL | Qt::Key_D,
                                        [this] { commands_.duplicate(); });
    QAction* remove =
        addMenuCommand(*this, "delete", tr("&Delete"), Qt::Key_Delete, [this] { commands_.remove(); });
    needingSelection_ = {cut, copy, duplicate, remove};
    addSeparator();
    addMenuCommand(*this, "selectAll", tr("Select &All"), QKeySequence::SelectAll,
                   [this] { commands_.selectAll(); });
    merge_ = addMenuCommand(*this, "merge", tr("&Merge Obstacles"), Qt::CTRL | Qt::Key_M,
                            [this] { commands_.merge(); });
}

void EditMenu::addCornerCommands() {
    addSeparator();
    needingCorners_ = {
        addMenuCommand(*this, "nextCorner", tr("Ne&xt Corner"), Qt::Key_K,
                       [this] { commands_.chooseNextCorner(false); }),
        addMenuCommand(*this, "previousCorner", tr("Prev&ious Corner"), Qt::SHIFT | Qt::Key_K,
                       [this] { commands_.chooseNextCorner(true); }),
        addMenuCommand(*this, "addCorner", tr("Add C&orner"), Qt::Key_J, [this] { commands_.addCorner(); })};
}

void EditMenu::refresh() {
    const QUndoStack& history = document_.history();
    undo_->setEnabled(document_.canUndo());
    undo_->setText(tr("&Undo %1").arg(plainMenuText(history.undoText())).trimmed());
    redo_->setEnabled(history.canRedo());
    redo_->setText(tr("&Redo %1").arg(plainMenuText(history.redoText())).trimmed());
    for (QAction* action : needingSelection_) {
        action->setEnabled(!selection_.items().empty() || document_.isInGesture());
    }
    const bool hasCorners = commands_.offersCorners();
    for (QAction* action : needingCorners_) {
        action->setEnabled(hasCorners);
    }
    merge_->setEnabled(std::ranges::count(selection_.items(), ItemKind::Obstacle, &Item::kind) > 1);
}

} // namespace throng::studio
