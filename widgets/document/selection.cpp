#include "widgets/document/selection.h"

namespace throng::studio {

Selection::Selection(const Document& document, QObject* parent) : QObject(parent) {
    connect(&document, &Document::replaced, this, [this] { set({}); });
    connect(&document, &Document::edited, this, [this, &document] {
        std::set<Item> left;
        for (const Item item : itemsOf(document.scenario())) {
            if (items_.contains(item)) {
                left.insert(item);
            }
        }
        set(std::move(left));
    });
}

void Selection::set(std::set<Item> items) {
    if (items != items_) {
        items_ = std::move(items);
        emit changed();
    }
}

} // namespace throng::studio
