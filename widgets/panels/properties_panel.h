#pragma once

#include "widgets/document/live_simulation.h"
#include "widgets/document/selection.h"

#include <QScrollArea>

namespace throng::studio {

// The exact numbers of what is selected, or else of the arena.
class PropertiesPanel : public QScrollArea {
    Q_OBJECT

public:
    PropertiesPanel(Document& document, Selection& selection, const LiveSimulation& simulation);

    // It is shown while no item is selected.
    void showSpecies(std::optional<std::size_t> species);

private:
    void refresh();

    Document& document_;
    Selection& selection_;
    std::optional<std::size_t> species_;
};

} // namespace throng::studio
