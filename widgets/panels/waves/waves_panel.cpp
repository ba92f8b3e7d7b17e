#include "widgets/panels/waves/waves_panel.h"

#include "widgets/document/wave_edits.h"
#include "widgets/panels/menu_command.h"
#include "widgets/panels/value_inputs.h"
#include "widgets/panels/waves/waves_model.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QAction>
#include <QBoxLayout>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>
#include <QTableView>
#include <QTimer>
#include <QToolButton>

namespace throng::studio {
namespace {

constexpr int widestList = 480;

// The end of the double click would close the list again.
void openOnceReleased(QComboBox* box) {
    QTimer::singleShot(std::chrono::milliseconds(20), box, [box] {
        if (QGuiApplication::mouseButtons() != Qt::NoButton) {
            openOnceReleased(box);
        } else if (box->isVisible()) {
            box->showPopup();
        }
    });
}

// Edits a cell that has choices with an open list of them, and any other as text.
class ChoiceDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option,
                          const QModelIndex& index) const override {
        const QStringList choices = index.data(WavesModel::choicesRole).toStringList();
        if (choices.isEmpty()) {
            return QStyledItemDelegate::createEditor(parent, option, index);
        }
        auto* box = new ChoiceBox;
        box->setParent(parent);
        box->addItems(choices);
        connect(box, &QComboBox::activated, this, [self = const_cast<ChoiceDelegate*>(this), box] {
            emit self->commitData(box);
            emit self->closeEditor(box);
        });
        box->view()->setMinimumWidth(std::min(box->sizeHint().width(), widestList));
        openOnceReleased(box);
        return box;
    }

    void setEditorData(QWidget* editor, const QModelIndex& index) const override {
        if (auto* box = qobject_cast<QComboBox*>(editor)) {
            box->setCurrentIndex(index.data(Qt::EditRole).toInt());
        } else {
            QStyledItemDelegate::setEditorData(editor, index);
        }
    }

    void setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const override {
        if (const auto* box = qobject_cast<QComboBox*>(editor)) {
            model->setData(index, box->currentIndex());
        } else {
            QStyledItemDelegate::setModelData(editor, model, index);
        }
    }
};

Item itemOf(const Spawn& spawn) {
    return {ItemKind::Spawn, spawn.id};
}

} // namespace

WavesPanel::WavesPanel(Document& document, Selection& selection, const LiveSimulation& simulation)
    : document_(document), selection_(selection), model_(new WavesModel(document, this)),
      table_(new QTableView),
      none_(plainLabel(
          tr("No waves yet. A wave brings more agents at a time, or when the one before is cleared."),
          "muted")),
      refusal_(plainLabel({}, "refusal")) {
    setUpTable();
    none_->setAlignment(Qt::AlignCenter);
    refusal_->setObjectName("waveRefusal");
    auto* column = new QVBoxLayout;
    column->addWidget(table_, 1);
    for (QLabel* label : {none_, refusal_}) {
        label->setWordWrap(true);
        label->setMinimumWidth(1);
        column->addWidget(label, label == none_ ? 1 : 0);
    }
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(10, 4, 6, 4);
    layout->addLayout(column, 1);
    layout->addLayout(newButtons());

    connect(&document, &Document::edited, this, &WavesPanel::refresh);
    connect(&document, &Document::replaced, this, &WavesPanel::refresh);
    connect(&selection, &Selection::changed, this, &WavesPanel::showSelection);
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &WavesPanel::publishSelection);
    connect(&simulation, &LiveSimulation::frameArrived, this,
            [this, &simulation] { model_->showFired(simulation.frame()->firedWaves); });
    connect(model_, &WavesModel::refused, this, [this](const QString& reason) {
        refusal_->setText(reason);
        refusal_->show();
    });
    refresh();
}

void WavesPanel::setUpTable() {
    table_->setObjectName("waveTable");
    table_->setAccessibleName(tr("Waves"));
    table_->setModel(model_);
    table_->setItemDelegate(new ChoiceDelegate(table_));
    table_->setFrameShape(QFrame::NoFrame);
    table_->setShowGrid(false);
    table_->setWordWrap(false);
    table_->setTabKeyNavigation(false);
    table_->setIconSize({14, 14});
    table_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    table_->setSelectionBehavior(QAbstractItemView::SelectRows);
    table_->setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::EditKeyPressed);
    table_->verticalHeader()->hide();
    table_->verticalHeader()->setDefaultSectionSize(22);
    QHeaderView& header = *table_->horizontalHeader();
    header.setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    header.setSectionsClickable(false);
    constexpr int widths[WavesModel::ColumnCount] = {46, 116, 68, 124, 68, 0, 64};
    for (int column = 0; column < WavesModel::ColumnCount; ++column) {
        header.resizeSection(column, widths[column]);
    }
    header.setSectionResizeMode(WavesModel::Zone, QHeaderView::Stretch);
}

QLayout* WavesPanel::newButtons() {
    auto* buttons = new QVBoxLayout;
    buttons->setSpacing(1);
    const auto offer = [&](const char* name, const char* picture, const QString& text, Qt::Key key,
                           const std::function<void()>& work) {
        QAction* action = newCommand(*this, name, text, Qt::CTRL | Qt::ALT | key, [this, work] {
            emit wanted();
            work();
        });
        action->setIcon(icon(picture));
        addAction(action);
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setIconSize({14, 14});
        buttons->addWidget(button);
        return action;
    };
    offer("addWave", "add", tr("A&dd Wave"), Qt::Key_N, [this] { add(); });
    remove_ = offer("removeWave", "remove", tr("&Remove Wave"), Qt::Key_X, [this] { remove(); });
    earlier_ = offer("earlierWave", "chevron-up", tr("Move &Earlier"), Qt::Key_E, [this] { shift(-1); });
    later_ = offer("laterWave", "chevron-down", tr("Move &Later"), Qt::Key_B, [this] { shift(1); });
    buttons->addStretch();
    return buttons;
}

int WavesPanel::chosenRow() const {
    const QModelIndexList rows = table_->selectionModel()->selectedRows();
    return rows.size() == 1 ? rows.front().row() : -1;
}

void WavesPanel::add() {
    const int before = model_->rowCount();
    document_.edit(tr("Add Wave"), [this](Scenario& scenario) { addWave(scenario, model_->fired()); });
    if (model_->rowCount() > before) {
        selection_.set({itemOf(model_->spawnAt(before))});
    }
}

void WavesPanel::remove() {
    document_.edit(tr("Remove Wave"), [this](Scenario& scenario) {
        std::erase_if(scenario.spawns, [this](const Spawn& spawn) {
            return spawn.isWave() && selection_.items().contains(itemOf(spawn));
        });
    });
}

void WavesPanel::shift(int rows) {
    document_.edit(tr("Reorder Waves"), [&](Scenario& scenario) {
        if (const int row = chosenRow(); row >= 0 && row + rows >= 0 && row + rows < model_->rowCount()) {
            swapWaves(scenario, model_->indexAt(row), model_->indexAt(row + rows));
        }
    });
}

void WavesPanel::refresh() {
    {
        const QScopedValueRollback guard(syncing_, true);
        model_->refresh();
    }
    refusal_->hide();
    table_->setHidden(model_->rowCount() == 0);
    none_->setVisible(model_->rowCount() == 0);
    showSelection();
}

void WavesPanel::showSelection() {
    QItemSelection rows;
    for (int row = 0; row < model_->rowCount(); ++row) {
        if (selection_.items().contains(itemOf(model_->spawnAt(row)))) {
            rows.select(model_->index(row, 0), model_->index(row, WavesModel::ColumnCount - 1));
        }
    }
    if (!syncing_) {
        const QScopedValueRollback guard(syncing_, true);
        table_->selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
        if (!rows.isEmpty() && !rows.contains(table_->currentIndex())) {
            table_->selectionModel()->setCurrentIndex(rows.front().topLeft(), QItemSelectionModel::NoUpdate);
        }
    }
    const int row = chosenRow();
    remove_->setEnabled(!rows.isEmpty());
    earlier_->setEnabled(row > 0);
    later_->setEnabled(row >= 0 && row + 1 < model_->rowCount());
}

void WavesPanel::publishSelection() {
    if (syncing_) {
        return;
    }
    const QScopedValueRollback guard(syncing_, true);
    std::set<Item> items;
    for (const QModelIndex& row : table_->selectionModel()->selectedRows()) {
        items.insert(itemOf(model_->spawnAt(row.row())));
    }
    selection_.set(std::move(items));
}

// Here F2 edits a cell, and does not rename the spawn.
bool WavesPanel::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride && static_cast<QKeyEvent*>(event)->key() == Qt::Key_F2) {
        event->accept();
        return true;
    }
    return QWidget::event(event);
}

// The table passes on an arrow that leads nowhere, and the window would nudge the selection with it.
void WavesPanel::keyPressEvent(QKeyEvent* event) {
    event->setAccepted(event->key() >= Qt::Key_Left && event->key() <= Qt::Key_Down);
}

} // namespace throng::studio
