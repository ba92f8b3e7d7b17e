#include "widgets/panels/edit_menu.h"

#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

namespace throng::studio {

EditMenu::EditMenu(Document& document, QWidget* window)
    : QMenu(tr("&Edit"), window), document_(document),
      undo_(addAction(studio::icon("undo"), QString(), &document, &Document::undo)),
      redo_(addAction(studio::icon("redo"), QString(), &document, &Document::redo)) {
    undo_->setObjectName("undo");
    undo_->setShortcut(QKeySequence::Undo);
    undo_->setToolTip(tr("Undo (Ctrl+Z)"));
    redo_->setObjectName("redo");
    redo_->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    redo_->setToolTip(tr("Redo (Ctrl+Shift+Z)"));
    connect(&document, &Document::changed, this, &EditMenu::refresh);
    refresh();
}

void EditMenu::refresh() {
    const QUndoStack& history = document_.history();
    undo_->setEnabled(document_.canUndo());
    undo_->setText(tr("&Undo %1").arg(plainMenuText(history.undoText())).trimmed());
    redo_->setEnabled(history.canRedo());
    redo_->setText(tr("&Redo %1").arg(plainMenuText(history.redoText())).trimmed());
}

} // namespace throng::studio
