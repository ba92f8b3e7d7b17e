#pragma once

#include "widgets/document/document.h"

#include <QAbstractTableModel>

namespace throng::studio {

// The spawns that are waves, one in each row. An entry is one undo step.
class WavesModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { Number, SpeciesName, Count, Start, Time, Zone, State, ColumnCount };
    // Where a cell has these, its value is a place among them.
    static constexpr int choicesRole = Qt::UserRole;

    WavesModel(Document& document, QObject* parent);

    bool refresh(); // true if rows came, went or moved
    void showFired(const std::vector<std::uint32_t>& ids);
    const std::vector<std::uint32_t>& fired() const { return fired_; }
    std::size_t indexAt(int row) const { return rows_.at(row); } // among all spawns
    const Spawn& spawnAt(int row) const { return shown_->spawns[indexAt(row)]; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& /*parent*/ = {}) const override { return ColumnCount; }
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

signals:
    void refused(const QString& reason);

private:
    QString textAt(const QModelIndex& index) const;
    QVariant valueAt(const QModelIndex& index) const;
    QStringList choicesAt(const QModelIndex& index) const;
    // A wave's own zone, the whole arena, and then the other spawns' zones. Its own may be listed positions.
    std::vector<std::pair<QString, Ring>> zonesAt(int row) const;
    void write(Scenario& scenario, const QModelIndex& index, const QVariant& value) const;

    Document& document_;
    ScenarioPtr shown_;
    std::vector<std::size_t> rows_;
    std::vector<std::size_t> numbers_; // for all spawns
    std::vector<std::uint32_t> fired_;
};

} // namespace throng::studio
