#pragma once

#include "widgets/panels/properties/property.h"

#include <QWidget>

class QLabel;

namespace throng::studio {

class EntryField;

// Shows one row of a sheet, and under it the reason why an entry was refused.
class RowView : public QWidget {
public:
    struct Handlers {
        // Gives the reason if it refuses, and else nothing.
        std::function<QString(const Property&, const QString& text, const QString& description)> enter;
        std::function<void(int pages)> turnPage;
    };

    RowView(const PropertyRow& row, Handlers handlers);

    // The row must have the kind and the keys of the first.
    void showRow(const PropertyRow& row);
    void dropEntries(); // typed or refused

private:
    QWidget* newInput(std::size_t index);
    bool enter(std::size_t index, const QString& text);
    void showReason(std::size_t index, const QString& reason);

    PropertyRow row_;
    Handlers handlers_;
    QLabel* label_;
    QLabel* reason_;
    QStringList reasons_; // one for each value; empty where there is none
    std::vector<QWidget*> inputs_;
};

} // namespace throng::studio
