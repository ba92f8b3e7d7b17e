#include "widgets/panels/importing/import_walls.h"

#include "geometry/import/tiled_choice.h"
#include "widgets/theme/colours.h"
#include "widgets/theme/plain_text.h"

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
            "QTreeView::item { height: 22px; }"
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
        const std::size_t index = map.groups[group].layer;
        const bool isFirst = group == 0 || map.groups[group - 1].layer != index;
        const bool isLast = group + 1 == map.groups.size() || map.groups[group + 1].layer != index;
        const std::string given = map.layers[index].name();
        const QString name = given.empty() ? tr("Unnamed layer") : toQString(given);
        const QString objects = toQString(descriptionOf(map, group));
        if (isFirst && isLast) {
            groups_.push_back(new QTreeWidgetItem(this));
            label(*groups_.back(), name + "  ·  " + objects);
        } else {
            if (isFirst) {
                layer = new QTreeWidgetItem(this);
                layer->setFlags(layer->flags() | Qt::ItemIsAutoTristate);
                layer->setExpanded(true);
                label(*layer, name);
            }
            groups_.push_back(new QTreeWidgetItem(layer));
            label(*groups_.back(), objects);
        }
        groups_.back()->setCheckState(0, walls[group] ? Qt::Checked : Qt::Unchecked);
    }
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
