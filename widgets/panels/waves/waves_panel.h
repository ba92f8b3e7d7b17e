#pragma once

#include "widgets/document/live_simulation.h"
#include "widgets/document/selection.h"

#include <QWidget>

class QLabel;
class QTableView;

namespace throng::studio {

class WavesModel;

// The table of waves, which shares its selection with the view. Its actions add, remove and reorder them.
class WavesPanel : public QWidget {
    Q_OBJECT

public:
    WavesPanel(Document& document, Selection& selection, const LiveSimulation& simulation);

    QSize sizeHint() const override { return {900, 120}; }

signals:
    void wanted(); // an action has been used, perhaps from a menu while the panel is out of sight

private:
    void setUpTable();
    QLayout* newButtons();
    int chosenRow() const; // -1 unless just one wave is selected
    void add();
    void remove();
    void shift(int rows);
    void refresh();
    void showSelection();
    void publishSelection();
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

    Document& document_;
    Selection& selection_;
    WavesModel* model_;
    QTableView* table_;
    QLabel* none_;
    QLabel* refusal_;
    QAction* remove_ = nullptr;
    QAction* earlier_ = nullptr;
    QAction* later_ = nullptr;
    bool syncing_ = false; // the table and the Selection are being matched, so neither must answer the other
};

} // namespace throng::studio
