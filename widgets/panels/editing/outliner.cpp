#include "widgets/panels/editing/outliner.h"

#include "widgets/document/species_edits.h"
#include "widgets/panels/editing/outliner_model.h"
#include "widgets/panels/menu_command.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QAction>
#include <QBoxLayout>
#include <QKeyEvent>
#include <QScopedValueRollback>
#include <QToolButton>
#include <QTreeView>

#include <utility>

namespace throng::studio {

Outliner::Outliner(Document& document, Selection& selection)
    : document_(document), selection_(selection), model_(new OutlinerModel(document, this)),
      tree_(new QTreeView) {
    tree_->setObjectName("outline");
    tree_->setAccessibleName(tr("Outliner"));
    tree_->setModel(model_);
    tree_->setHeaderHidden(true);
    tree_->setUniformRowHeights(true);
    tree_->setIndentation(14);
    tree_->setIconSize({14, 14});
    tree_->setFrameShape(QFrame::NoFrame);
    tree_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    tree_->setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::EditKeyPressed);
    tree_->setContextMenuPolicy(Qt::ActionsContextMenu);
    tree_->installEventFilter(this);
    addCommands();

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(newHeading());
    layout->addWidget(tree_);

    connect(&document, &Document::edited, this, &Outliner::refresh);
    connect(&document, &Document::replaced, this, [this] {
        tree_->reset(); // drops the current row without a signal
        rename_->setEnabled(false);
        refresh();
        tree_->expandAll();
        chooseSpecies(std::nullopt);
    });
    connect(&selection, &Selection::changed, this, &Outliner::showSelection);
    connect(tree_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &Outliner::publishSelection);
    connect(
        tree_->selectionModel(), &QItemSelectionModel::currentChanged, this,
        [this](const QModelIndex& row) { rename_->setEnabled(row.flags().testFlag(Qt::ItemIsEditable)); });
    refresh();
    tree_->expandAll();
}

void Outliner::addCommands() {
    rename_ = newCommand(*this, "rename", tr("Re&name"), Qt::Key_F2, [this] {
        emit wanted();
        if (!tree_->isPersistentEditorOpen(tree_->currentIndex())) {
            tree_->edit(tree_->currentIndex());
        }
    });
    addSpecies_ = newCommand(*this, "addSpecies", tr("Add &Species"), {}, [this] { addAndNameSpecies(); });
    addSpecies_->setIcon(icon("add"));
    addSpecies_->setIconText(tr("Species"));
    addSpecies_->setToolTip(tr("Add a species"));
    removeSpecies_ = newCommand(*this, "removeSpecies", tr("Remo&ve Species"), {}, [this] {
        if (const std::optional<std::size_t> species = species_) {
            document_.edit(tr("Remove Species"),
                           [&](Scenario& scenario) { removeSpecies(scenario, *species); });
        }
    });
    rename_->setEnabled(false);
    removeSpecies_->setEnabled(false);
    addActions({rename_, addSpecies_, removeSpecies_});
    tree_->addActions(actions());
}

QLayout* Outliner::newHeading() {
    auto* add = new QToolButton;
    add->setObjectName("newSpecies");
    add->setDefaultAction(addSpecies_);
    add->setIconSize({14, 14});

    add->setAccessibleName(add->toolTip());
    add->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    add->setFocusPolicy(Qt::TabFocus);

    auto* heading = new QHBoxLayout;
    heading->setContentsMargins(12, 5, 6, 3);
    heading->addWidget(plainLabel(tr("Outliner"), "heading"), 1);
    heading->addWidget(add);
    return heading;
}

void Outliner::refresh() {
    const QScopedValueRollback guard(syncing_, true);
    const int speciesBefore = model_->rowCount(model_->index(OutlinerModel::SpeciesList, 0));
    const bool reshaped = model_->refresh();
    for (int section = 0; section < OutlinerModel::SectionCount; ++section) {
        const bool empty = model_->isEmpty(static_cast<OutlinerModel::Section>(section));
        if (empty != tree_->isRowHidden(section, {})) {
            tree_->setRowHidden(section, {}, empty);
            tree_->expand(model_->index(section, 0));
        }
    }
    // A species' row would now stand for another species.
    if (speciesBefore != std::ssize(document_.scenario().species)) {
        chooseSpecies(std::nullopt);
    }
    if (reshaped && !species_) {
        tree_->selectionModel()->select(model_->rowsOf(selection_.items()),
                                        QItemSelectionModel::ClearAndSelect);
    }
}

void Outliner::showSelection() {
    if (syncing_) {
        return;
    }
    const QScopedValueRollback guard(syncing_, true);
    const QItemSelection rows = model_->rowsOf(selection_.items());
    if (!rows.isEmpty()) {
        tree_->selectionModel()->setCurrentIndex(rows.front().topLeft(), QItemSelectionModel::NoUpdate);
        tree_->scrollTo(rows.front().topLeft());
    }
    tree_->selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
    chooseSpecies(std::nullopt);
}

void Outliner::publishSelection() {
    if (syncing_) {
        return;
    }
    const QScopedValueRollback guard(syncing_, true);
    const QItemSelection rows = tree_->selectionModel()->selection();
    selection_.set(model_->itemsIn(rows));
    const bool single = rows.size() == 1 && rows.front().height() == 1;
    chooseSpecies(single ? model_->speciesAt(rows.front().topLeft()) : std::nullopt);
}

void Outliner::chooseSpecies(std::optional<std::size_t> species) {
    if (std::exchange(species_, species) != species) {
        removeSpecies_->setEnabled(species.has_value());
        emit speciesChosen(species);
    }
}

void Outliner::addAndNameSpecies() {
    const int row = static_cast<int>(document_.scenario().species.size());
    document_.edit(tr("Add Species"), addSpecies);
    const QModelIndex added = model_->index(row, 0, model_->index(OutlinerModel::SpeciesList, 0));
    if (added.isValid()) {
        tree_->selectionModel()->setCurrentIndex(added, QItemSelectionModel::ClearAndSelect);
        tree_->scrollTo(added);
        rename_->trigger();
    }
}

// The tree passes on an arrow that leads nowhere, and the window would nudge the selection with it.
void Outliner::keyPressEvent(QKeyEvent* event) {
    event->setAccepted(event->key() >= Qt::Key_Left && event->key() <= Qt::Key_Down);
}

// On a species, Delete comes before the window's shortcut, which is for items.
bool Outliner::eventFilter(QObject* /*watched*/, QEvent* event) {
    const bool isKey = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
    if (!isKey || !species_ || static_cast<QKeyEvent*>(event)->key() != Qt::Key_Delete) {
        return false;
    }
    event->accept();
    if (event->type() == QEvent::KeyPress) {
        removeSpecies_->trigger();
    }
    return true;
}

} // namespace throng::studio
