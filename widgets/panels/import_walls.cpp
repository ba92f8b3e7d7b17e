#include "widgets/panels/import_walls.h"

#include "geometry/import/tiled_choice.h"
#include "widgets/theme/colours.h"
#include "widgets/theme/plain_text.h"

#include <QTimer>

namespace throng::studio {

ImportWalls::ImportWalls(const TiledMap& map, const std::vector<bool>& walls) {
    setHeaderHidden(true);
    setAccessibleName(tr("Walls"));
    setSelectionMode(NoSelection);
    setRootIsDecorated(false);
    setItemsExpandable(false);
    setFrameShape(NoFrame);
    // The theme draws check boxes, but not those of a list.
    setStyleSheet(
        QString(
            "QTreeView::indicator { width: 14px; height: 14px; border: 1px solid %1; border-radius: 3px; }"
            "QTreeView::indicator:checked { image: url(:/theme/icons/check.svg); }"
            "QTreeView::indicator:indeterminate { background: %1; }")
            .arg(QColor(colours::disabledText).name()));

    const auto label = [](QTreeWidgetItem& item, const QString& text) {
        item.setText(0, text);
        item.setToolTip(0, plainToolTip(text));
    };
    QTreeWidgetItem* layer = nullptr;
    for (std::size_t group = 0; group < map.groups.size(); ++group) {
        if (group == 0 || map.groups[group].layer != map.groups[group - 1].layer) {
            const QString name = toQString(map.layers[map.groups[group].layer].name());
            layer = new QTreeWidgetItem(this);
            layer->setFlags(layer->flags() | Qt::ItemIsAutoTristate);
            layer->setExpanded(true);
            label(*layer, name.isEmpty() ? tr("Unnamed layer") : name);
        }
        groups_.push_back(new QTreeWidgetItem(layer));
        groups_.back()->setCheckState(0, walls[group] ? Qt::Checked : Qt::Unchecked);
        label(*groups_.back(), toQString(descriptionOf(map, group)));
    }

    // A click on a layer changes each item within it, and counts as one change.
    auto* settled = new QTimer(this);
    settled->setSingleShot(true);
    settled->callOnTimeout(this, &ImportWalls::wallsChanged);
    connect(this, &QTreeWidget::itemChanged, settled, [settled] { settled->start(); });
}

std::vector<bool> ImportWalls::walls() const {
    std::vector<bool> chosen;
    chosen.reserve(groups_.size());
    for (const QTreeWidgetItem* group : groups_) {
        chosen.push_back(group->checkState(0) == Qt::Checked);
    }
    return chosen;
}

} // namespace throng::studio
