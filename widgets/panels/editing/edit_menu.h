#pragma once

#include "widgets/tools/commands.h"

#include <QMenu>

namespace throng::studio {

class EditMenu : public QMenu {
    Q_OBJECT

public:
    EditMenu(Editor& editor, QWidget* window);

    QList<QAction*> toolBarActions() const { return {undo_, redo_}; }

private:
    void addSelectionCommands();
    void addCornerCommands();

    void refresh();

    Document& document_;
    const Selection& selection_;
    Commands commands_;
    QAction* undo_;
    QAction* redo_;
    QList<QAction*> needingSelection_;
    QList<QAction*> needingCorners_;
    QAction* merge_ = nullptr;
};

} // namespace throng::studio
