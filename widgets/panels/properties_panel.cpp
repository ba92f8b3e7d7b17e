#include "widgets/panels/properties_panel.h"

#include "widgets/theme/plain_text.h"

namespace throng::studio {

PropertiesPanel::PropertiesPanel(Document& document, Selection& selection,
                                 const LiveSimulation& /*simulation*/)
    : document_(document), selection_(selection) {
    QLabel* title = plainLabel({}, "heading");
    title->setAlignment(Qt::AlignTop);
    title->setContentsMargins(12, 8, 12, 8);
    setWidget(title);
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    connect(&document, &Document::changed, this, &PropertiesPanel::refresh);
    connect(&selection, &Selection::changed, this, &PropertiesPanel::refresh);
    refresh();
}

void PropertiesPanel::showSpecies(std::optional<std::size_t> species) {
    species_ = species;
    refresh();
}

void PropertiesPanel::refresh() {
    const std::set<Item>& items = selection_.items();
    const Scenario& scenario = document_.scenario();
    QString title = species_ ? toQString(scenario.species.at(*species_).name) : tr("Arena");
    if (!items.empty()) {
        title = items.size() == 1 ? toQString(labelOf(scenario, *items.begin()))
                                  : tr("%1 items").arg(groupedDigits(items.size()));
    }
    static_cast<QLabel*>(widget())->setText(title);
}

} // namespace throng::studio
