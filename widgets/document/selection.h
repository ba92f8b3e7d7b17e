#pragma once

#include "model/items.h"
#include "widgets/document/document.h"

#include <set>

namespace throng::studio {

// The items that the next edit acts on. An item that leaves the document leaves the selection.
class Selection : public QObject {
    Q_OBJECT

public:
    explicit Selection(const Document& document, QObject* parent = nullptr);

    const std::set<Item>& items() const { return items_; }
    void set(std::set<Item> items);

signals:
    void changed();

private:
    std::set<Item> items_;
};

} // namespace throng::studio
