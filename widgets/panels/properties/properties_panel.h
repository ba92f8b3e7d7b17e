#pragma once

#include "widgets/document/selection.h"

#include <QScrollArea>

class QLabel;
class QVBoxLayout;

namespace throng::studio {

class RowView;
struct Property;
struct PropertyRow;

// The exact numbers of what is selected, or else of the arena.
class PropertiesPanel : public QScrollArea {
    Q_OBJECT

public:
    PropertiesPanel(Document& document, Selection& selection);

    // It is shown while no item is selected.
    void showSpecies(std::optional<std::size_t> species);

private:
    void changeSubject(std::size_t firstPoint);
    void turnPage(int pages);
    void refresh();
    RowView* viewFor(const PropertyRow& row);
    void arrange(const std::vector<RowView*>& views);
    QString enter(const Property& value, const QString& text, const QString& description);

    Document& document_;
    Selection& selection_;
    std::optional<std::size_t> species_;
    std::size_t firstPoint_ = 0;
    QLabel* title_;
    QVBoxLayout* rows_;
    // By their first key. None is ever destroyed, since an entry in one may be what changes the sheet.
    QHash<QString, RowView*> views_;
    std::vector<RowView*> shown_;
};

} // namespace throng::studio
