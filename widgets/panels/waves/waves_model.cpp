#include "widgets/panels/waves/waves_model.h"

#include "model/items.h"
#include "model/waves.h"
#include "sim/walls/wall.h"
#include "widgets/document/wave_edits.h"
#include "widgets/panels/properties/values.h"
#include "widgets/theme/colours.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

namespace throng::studio {
namespace {

QString zoneText(const Spawn& spawn) {
    if (spawn.polygon.empty()) {
        return spawn.positions.empty() ? WavesModel::tr("The whole arena")
                                       : WavesModel::tr("Listed positions");
    }
    const Box box = boxOf(spawn.polygon);
    const auto metres = [](double length) { return QString::number(std::round(length * 10) / 10 + 0.0); };
    return WavesModel::tr("%1 × %2 m at %3, %4")
        .arg(metres(box.max.x - box.min.x), metres(box.max.y - box.min.y),
             metres((box.min.x + box.max.x) / 2), metres((box.min.y + box.max.y) / 2));
}

} // namespace

WavesModel::WavesModel(Document& document, QObject* parent)
    : QAbstractTableModel(parent), document_(document), shown_(document.sharedScenario()) {
    refresh();
}

bool WavesModel::refresh() {
    const ScenarioPtr next = document_.sharedScenario();
    const std::vector<std::size_t> rows = wavesIn(*next);
    const bool reshaped = !std::ranges::equal(rows_, rows, [&](std::size_t old, std::size_t now) {
        return shown_->spawns[old].id == next->spawns[now].id;
    });
    if (reshaped) {
        beginResetModel();
    }
    shown_ = next;
    rows_ = rows;
    numbers_ = waveNumbers(next->spawns);
    if (reshaped) {
        endResetModel();
    } else if (!rows_.empty()) {
        emit dataChanged(index(0, 0), index(rowCount() - 1, ColumnCount - 1));
    }
    return reshaped;
}

void WavesModel::showFired(const std::vector<std::uint32_t>& ids) {
    if (ids != fired_) {
        fired_ = ids;
        if (!rows_.empty()) {
            emit dataChanged(index(0, State), index(rowCount() - 1, State));
        }
    }
}

int WavesModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

QVariant WavesModel::headerData(int section, Qt::Orientation orientation, int role) const {
    const QString titles[ColumnCount] = {tr("Wave"), tr("Species"), tr("Count"), tr("Starts"),
                                         tr("Time"), tr("Zone"),    tr("State")};
    return orientation == Qt::Horizontal && role == Qt::DisplayRole ? titles[section] : QVariant();
}

Qt::ItemFlags WavesModel::flags(const QModelIndex& index) const {
    const bool editable = index.isValid() && index.column() != Number && index.column() != State;
    return QAbstractTableModel::flags(index) | (editable ? Qt::ItemIsEditable : Qt::NoItemFlags);
}

QVariant WavesModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    const Spawn& spawn = spawnAt(index.row());
    switch (role) {
    case Qt::DisplayRole:
        return textAt(index);
    case Qt::EditRole:
        return valueAt(index);
    case choicesRole:
        return choicesAt(index);
    case Qt::DecorationRole:
        return index.column() == SpeciesName ? swatch(colours::ofSpecies(spawn.species)) : QVariant();
    case Qt::ForegroundRole:
        return index.column() != State
                   ? QVariant()
                   : QColor(std::ranges::binary_search(fired_, spawn.id) ? colours::accent
                                                                         : colours::mutedText);
    default:
        return {};
    }
}

QString WavesModel::textAt(const QModelIndex& index) const {
    const Spawn& spawn = spawnAt(index.row());
    switch (index.column()) {
    case Number:
        return groupedDigits(numbers_[indexAt(index.row())]);
    case SpeciesName:
        return toQString(shown_->species[spawn.species].name).simplified();
    case Count:
        return groupedDigits(spawn.count);
    case Start:
        return startNames()[static_cast<qsizetype>(spawn.start)];
    case Time:
        return (spawn.start == SpawnStart::Time ? tr("%1 s") : tr("+%1 s")).arg(valueText(spawn.time));
    case Zone:
        return zoneText(spawn);
    default:
        return std::ranges::binary_search(fired_, spawn.id) ? tr("Fired") : tr("Waiting");
    }
}

QVariant WavesModel::valueAt(const QModelIndex& index) const {
    const Spawn& spawn = spawnAt(index.row());
    switch (index.column()) {
    case SpeciesName:
        return static_cast<int>(spawn.species);
    case Count:
        return QString::number(spawn.count);
    case Start:
        return static_cast<int>(spawn.start);
    case Time:
        return valueText(spawn.time);
    default:
        return 0;
    }
}

QStringList WavesModel::choicesAt(const QModelIndex& index) const {
    QStringList choices;
    if (index.column() == SpeciesName) {
        for (const Species& species : shown_->species) {
            choices << toQString(species.name).simplified();
        }
    } else if (index.column() == Start) {
        choices = startNames();
    } else if (index.column() == Zone) {
        for (const auto& [name, zone] : zonesAt(index.row())) {
            choices << name;
        }
    }
    return choices;
}

std::vector<std::pair<QString, Ring>> WavesModel::zonesAt(int row) const {
    const Spawn& own = spawnAt(row);
    std::vector<std::pair<QString, Ring>> zones{{zoneText(own), own.polygon}};
    if (!own.polygon.empty() || !own.positions.empty()) {
        zones.emplace_back(zoneText({}), Ring());
    }
    for (const Spawn& other : shown_->spawns) {
        const auto isListed = [&](const auto& zone) { return zone.second == other.polygon; };
        if (!other.polygon.empty() && std::ranges::none_of(zones, isListed)) {
            const QString label = toQString(labelOf(*shown_, {ItemKind::Spawn, other.id})).simplified();
            zones.emplace_back(tr("%1: %2").arg(label, zoneText(other)), other.polygon);
        }
    }
    return zones;
}

bool WavesModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (role != Qt::EditRole || !flags(index).testFlag(Qt::ItemIsEditable)) {
        return false;
    }
    // A shown number may be rounded, and must not replace the exact one.
    if (value.toString() == valueAt(index).toString()) {
        return true;
    }
    document_.interruptGesture();
    Scenario next = document_.scenario();
    try {
        write(next, index, value);
        validateEdit(document_.scenario(), next);
    } catch (const InputError& error) {
        emit refused(tr("Wave %1: %2").arg(textAt(index.siblingAtColumn(Number)), toQString(error.what())));
        return false;
    }
    document_.edit(tr("Change Wave"), [&](Scenario& scenario) { scenario = std::move(next); });
    return true;
}

void WavesModel::write(Scenario& scenario, const QModelIndex& index, const QVariant& value) const {
    const std::size_t wave = indexAt(index.row());
    Spawn& spawn = scenario.spawns[wave];
    switch (index.column()) {
    case SpeciesName:
        spawn.species = value.toUInt();
        break;
    case Count:
        if (!spawn.positions.empty()) {
            throw InputError("It has one agent for each listed position. Give it a zone first.");
        }
        spawn.count = static_cast<std::size_t>(
            readNumber(value.toString(), tr("Count"), {0, limits::agents, "", true}));
        break;
    case Start:
        setWaveStart(scenario, wave, static_cast<SpawnStart>(value.toInt()));
        break;
    case Time:
        setWaveTime(scenario, wave,
                    static_cast<float>(readNumber(value.toString(), tr("Time"), {0, limits::waveTime, "s"})));
        break;
    default:
        setWaveZone(scenario, wave, zonesAt(index.row()).at(value.toUInt()).second);
    }
}

} // namespace throng::studio
