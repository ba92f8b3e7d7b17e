#include "widgets/panels/editing/outliner_model.h"

#include "model/waves.h"
#include "widgets/document/species_edits.h"
#include "widgets/theme/colours.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

namespace throng::studio {
namespace {

using Section = OutlinerModel::Section;

// A child's internal id is its section.
constexpr quintptr topLevel = OutlinerModel::SectionCount;

Section sectionOf(const QModelIndex& index) {
    return static_cast<Section>(index.internalId() == topLevel ? index.row() : index.internalId());
}

std::optional<ItemKind> kindIn(Section section) {
    switch (section) {
    case Section::Spawns:
        return ItemKind::Spawn;
    case Section::Slopes:
        return ItemKind::Slope;
    case Section::Hills:
        return ItemKind::Hill;
    case Section::Obstacles:
        return ItemKind::Obstacle;
    default:
        return std::nullopt;
    }
}

std::optional<Item> markerIn(int section) {
    switch (section) {
    case Section::PlayerRow:
        return playerItem;
    case Section::RouteRow:
        return routeItem;
    case Section::TargetRow:
        return targetItem;
    default:
        return std::nullopt;
    }
}

} // namespace

OutlinerModel::OutlinerModel(Document& document, QObject* parent)
    : QAbstractItemModel(parent), document_(document) {}

std::vector<OutlinerModel::Row> OutlinerModel::rowsIn(Section section) const {
    const Scenario& scenario = document_.scenario();
    std::vector<Row> rows;
    if (section == SpeciesList) {
        for (std::uint32_t index = 0; index < scenario.species.size(); ++index) {
            rows.push_back({index, scenario.species[index].name, nullptr, index});
        }
    } else if (section == Spawns) {
        const std::vector<std::size_t> waves = waveNumbers(scenario.spawns);
        for (const Spawn& spawn : scenario.spawns) {
            rows.push_back({spawn.id, spawn.name, nullptr, spawn.species, waves[rows.size()]});
        }
    } else if (section == Slopes) {
        for (const Slope& slope : scenario.arena.slopes) {
            rows.push_back({slope.id, slope.name, slope.isPlatform() ? "item-platform" : "item-ramp"});
        }
    } else if (section == Hills) {
        for (const Hill& hill : scenario.arena.hills) {
            rows.push_back({hill.id, hill.name, "item-hill"});
        }
    } else if (section == Obstacles) {
        for (const Obstacle& obstacle : scenario.arena.obstacles) {
            rows.push_back({obstacle.id, obstacle.name, "item-obstacle"});
        }
    }
    return rows;
}

bool OutlinerModel::refresh() {
    bool reshaped = false;
    for (const Section section : {SpeciesList, Spawns, Slopes, Hills, Obstacles}) {
        reshaped |= update(section, rowsIn(section));
    }
    return reshaped;
}

// Rows at either end that keep their ids stay, so the view keeps its place.
bool OutlinerModel::update(Section section, std::vector<Row> rows) {
    std::vector<Row>& shown = rows_[section];
    if (shown == rows) {
        return false;
    }
    const auto sameId = [](const Row& a, const Row& b) { return a.id == b.id; };
    const int head = static_cast<int>(std::ranges::mismatch(shown, rows, sameId).in1 - shown.begin());
    const int tail = static_cast<int>(
        std::mismatch(shown.rbegin(), shown.rend() - head, rows.rbegin(), rows.rend() - head, sameId).first -
        shown.rbegin());
    const bool reshaped = head + tail != static_cast<int>(std::max(shown.size(), rows.size()));
    const QModelIndex list = index(section, 0);
    if (const int end = static_cast<int>(shown.size()) - tail; end > head) {
        beginRemoveRows(list, head, end - 1);
        shown.erase(shown.begin() + head, shown.begin() + end);
        endRemoveRows();
    }
    if (const int end = static_cast<int>(rows.size()) - tail; end > head) {
        beginInsertRows(list, head, end - 1);
        shown.insert(shown.begin() + head, rows.begin() + head, rows.begin() + end);
        endInsertRows();
    }
    for (int row = 0; row < std::ssize(rows); ++row) {
        if (shown[row] != rows[row]) {
            shown[row] = std::move(rows[row]);
            emit dataChanged(index(row, 0, list), index(row, 0, list));
        }
    }
    emit dataChanged(list, list);
    return reshaped;
}

bool OutlinerModel::isEmpty(Section section) const {
    if (section == TerrainRow) {
        return !document_.scenario().arena.terrain;
    }
    if (const std::optional<Item> marker = markerIn(section)) {
        return std::ranges::count(markersOf(document_.scenario()), *marker) == 0;
    }
    return section != ArenaRow && rows_[section].empty();
}

std::optional<std::size_t> OutlinerModel::speciesAt(const QModelIndex& index) const {
    return index.isValid() && index.internalId() == SpeciesList ? std::optional<std::size_t>(index.row())
                                                                : std::nullopt;
}

std::set<Item> OutlinerModel::itemsIn(const QItemSelection& rows) const {
    std::set<Item> items;
    for (const QItemSelectionRange& range : rows) {
        const QModelIndex list = range.parent();
        for (int row = range.top(); !list.isValid() && row <= range.bottom(); ++row) {
            if (const std::optional<Item> marker = markerIn(row);
                marker && !isEmpty(static_cast<Section>(row))) {
                items.insert(*marker);
            }
        }
        if (const auto kind = list.isValid() ? kindIn(sectionOf(list)) : std::nullopt) {
            for (int row = range.top(); row <= range.bottom(); ++row) {
                items.insert({*kind, rows_[list.row()][row].id});
            }
        }
    }
    return items;
}

QItemSelection OutlinerModel::rowsOf(const std::set<Item>& items) const {
    QItemSelection selection;
    for (int section = 0; section < SectionCount; ++section) {
        if (const std::optional<Item> marker = markerIn(section); marker && items.contains(*marker)) {
            selection.append(QItemSelectionRange(index(section, 0)));
        }
        const std::optional<ItemKind> kind = kindIn(static_cast<Section>(section));
        const std::vector<Row>& rows = rows_[section];
        const auto isChosen = [&](const Row& row) { return kind && items.contains({*kind, row.id}); };
        for (auto first = std::ranges::find_if(rows, isChosen); first != rows.end();) {
            const auto end = std::find_if_not(first, rows.end(), isChosen);
            selection.append({createIndex(static_cast<int>(first - rows.begin()), 0, section),
                              createIndex(static_cast<int>(end - rows.begin()) - 1, 0, section)});
            first = std::find_if(end, rows.end(), isChosen);
        }
    }
    return selection;
}

QModelIndex OutlinerModel::index(int row, int column, const QModelIndex& parent) const {
    if (!hasIndex(row, column, parent)) {
        return {};
    }
    return createIndex(row, column, parent.isValid() ? static_cast<quintptr>(parent.row()) : topLevel);
}

QModelIndex OutlinerModel::parent(const QModelIndex& child) const {
    return !child.isValid() || child.internalId() == topLevel ? QModelIndex()
                                                              : createIndex(sectionOf(child), 0, topLevel);
}

int OutlinerModel::rowCount(const QModelIndex& parent) const {
    if (!parent.isValid()) {
        return SectionCount;
    }
    return parent.internalId() == topLevel ? static_cast<int>(rows_[parent.row()].size()) : 0;
}

Qt::ItemFlags OutlinerModel::flags(const QModelIndex& index) const {
    if (!index.isValid()) {
        return {};
    }
    if (index.internalId() != topLevel) {
        return Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsEditable | Qt::ItemNeverHasChildren;
    }
    return index.row() < SpeciesList ? Qt::ItemIsEnabled | Qt::ItemIsSelectable : Qt::ItemIsEnabled;
}

QVariant OutlinerModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    if (index.internalId() == topLevel) {
        return sectionData(sectionOf(index), role);
    }
    const Row& row = rows_[sectionOf(index)][index.row()];
    switch (role) {
    case Qt::DisplayRole:
        return labelAt(index).simplified();
    case Qt::EditRole:
        return labelAt(index);
    case Qt::ToolTipRole:
        return plainToolTip(labelAt(index));
    case Qt::DecorationRole:
        return row.icon != nullptr ? cachedIcon(row.icon) : swatch(colours::ofSpecies(row.species));
    default:
        return {};
    }
}

QVariant OutlinerModel::sectionData(Section section, int role) const {
    const bool isList = section >= SpeciesList;
    if (role == Qt::DisplayRole) {
        const QString titles[SectionCount] = {tr("Arena"),  tr("Terrain"),  tr("Player"), tr("Route"),
                                              tr("Target"), tr("Species"),  tr("Spawns"), tr("Slopes"),
                                              tr("Hills"),  tr("Obstacles")};
        return isList ? titles[section] + "  ·  " + groupedDigits(rows_[section].size()) : titles[section];
    }
    if (role == Qt::ForegroundRole && isList) {
        return QColor(colours::mutedText);
    }
    if (role == Qt::DecorationRole && !isList) {
        constexpr const char* icons[SpeciesList] = {"item-arena", "item-terrain", "item-player", "item-route",
                                                    "item-target"};
        return cachedIcon(icons[section]);
    }
    return {};
}

bool OutlinerModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (role != Qt::EditRole || !flags(index).testFlag(Qt::ItemIsEditable)) {
        return false;
    }
    // An item that is called by its kind must not take that for its name.
    if (value.toString() == labelAt(index)) {
        return true;
    }
    const std::uint32_t id = rows_[sectionOf(index)][index.row()].id;
    const std::optional<ItemKind> kind = kindIn(sectionOf(index));
    const std::string name = value.toString().trimmed().toStdString();
    document_.edit(tr("Rename"), [&](Scenario& scenario) {
        if (kind) {
            visitItem(scenario, {*kind, id}, [&](auto& thing) { thing.name = name; });
        } else {
            renameSpecies(scenario, id, name);
        }
    });
    return true;
}

QString OutlinerModel::labelAt(const QModelIndex& index) const {
    const Row& row = rows_[sectionOf(index)][index.row()];
    const std::optional<ItemKind> kind = kindIn(sectionOf(index));
    return toQString(kind && row.name.empty() ? labelOf(document_.scenario(), {*kind, row.id}) : row.name);
}

const QIcon& OutlinerModel::cachedIcon(const char* name) const {
    QIcon& cached = icons_[name];
    if (cached.isNull()) {
        cached = icon(name);
    }
    return cached;
}

} // namespace throng::studio
