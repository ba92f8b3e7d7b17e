#pragma once

#include "model/items.h"
#include "widgets/document/document.h"

#include <QAbstractItemModel>
#include <QIcon>
#include <QItemSelection>

#include <array>
#include <set>

namespace throng::studio {

// The document as a tree of two levels. It reports only the rows that an edit changed.
class OutlinerModel : public QAbstractItemModel {
    Q_OBJECT

public:
    // The top rows, in order. The longest lists come last.
    enum Section {
        ArenaRow,
        TerrainRow,
        PlayerRow,
        RouteRow,
        TargetRow,
        SpeciesList,
        Spawns,
        Slopes,
        Hills,
        Obstacles,
        SectionCount
    };

    explicit OutlinerModel(Document& document, QObject* parent);

    bool refresh(); // true if rows came or went
    bool isEmpty(Section section) const;
    std::optional<std::size_t> speciesAt(const QModelIndex& index) const;
    std::set<Item> itemsIn(const QItemSelection& rows) const;
    QItemSelection rowsOf(const std::set<Item>& items) const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& /*parent*/ = {}) const override { return 1; }
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    struct Row {
        std::uint32_t id = 0; // of an item; a species has its index
        std::string name;
        const char* icon = nullptr; // or else it has a species' colour
        std::size_t species = 0;
        std::size_t wave = 0; // its number, by which it goes if it has no name

        bool operator==(const Row&) const = default;
    };

    std::vector<Row> rowsIn(Section section) const;
    bool update(Section section, std::vector<Row> rows);
    QVariant sectionData(Section section, int role) const;
    QString labelAt(const QModelIndex& index) const;
    const QIcon& cachedIcon(const char* name) const;

    Document& document_;
    std::array<std::vector<Row>, SectionCount> rows_;
    mutable QHash<QString, QIcon> icons_;
};

} // namespace throng::studio
