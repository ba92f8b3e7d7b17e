#pragma once

#include "widgets/document/document.h"

#include <QMenu>

namespace throng::studio {

class EditMenu : public QMenu {
    Q_OBJECT

public:
    EditMenu(Document& document, QWidget* window);

private:
    void refresh();

    const Document& document_;
    QAction* undo_;
    QAction* redo_;
};

} // namespace throng::studio
