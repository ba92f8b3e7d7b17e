#pragma once

#include "widgets/document/selection.h"

#include <QWidget>

#include <optional>

class QAction;
class QTreeView;

namespace throng::studio {

class OutlinerModel;

// Lists all that the level holds by name, to select and to rename. Species are added and removed here.
class Outliner : public QWidget {
    Q_OBJECT

public:
    Outliner(Document& document, Selection& selection);

signals:
    // Species are not part of the Selection. Empty once no species' row is the one selected.
    void speciesChosen(std::optional<std::size_t> species);
    void wanted(); // a name is to be typed here, perhaps while the panel is out of sight

private:
    QLayout* newHeading();
    void addCommands();
    void refresh();
    void showSelection();
    void publishSelection();
    void chooseSpecies(std::optional<std::size_t> species);
    void addAndNameSpecies();
    void keyPressEvent(QKeyEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

    Document& document_;
    Selection& selection_;
    OutlinerModel* model_;
    QTreeView* tree_;
    QAction* rename_ = nullptr;
    QAction* addSpecies_ = nullptr;
    QAction* removeSpecies_ = nullptr;
    std::optional<std::size_t> species_;
    bool syncing_ = false; // the tree and the Selection are being matched, so neither must answer the other
};

} // namespace throng::studio
