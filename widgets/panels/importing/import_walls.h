#pragma once

#include "geometry/import/tiled_map.h"

#include <QTreeWidget>

namespace throng::studio {

// A Tiled map's object layers, and within each its classes of objects, to tick those that are walls.
class ImportWalls : public QTreeWidget {
    Q_OBJECT

public:
    ImportWalls(const TiledMap& map, const std::vector<bool>& walls);

    std::vector<bool> walls() const; // for each of the map's groups

private:
    std::vector<QTreeWidgetItem*> groups_;
};

} // namespace throng::studio
