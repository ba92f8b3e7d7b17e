#include "model/population.h"
#include "widgets/document/species_edits.h"
#include "widgets/panels/properties/sheets.h"
#include "widgets/panels/properties/values.h"
#include "widgets/theme/plain_text.h"

namespace throng::studio {

PropertySheet speciesSheet(const Scenario& scenario, std::size_t species) {
    const auto rename = [species](Scenario& edited, const std::string& name) {
        renameSpecies(edited, species, name);
    };
    const auto populate = [species](Scenario& edited, double count) {
        setPopulation(edited, species, static_cast<std::size_t>(count));
    };
    const auto remove = [species](Scenario& edited) { removeSpecies(edited, species); };
    const auto remodel = [species](Scenario& edited, std::size_t model) {
        setModel(edited, species, allModels.at(model));
    };
    QStringList models;
    for (const Model model : allModels) {
        models << toQString(nameOf(model));
    }
    const QString population = QObject::tr("Population");
    return {QObject::tr("Species"),
            {nameRow(scenario.species[species].name, rename),
             numberRow(population, {0, limits::agents, "", true},
                       {{"species.population", population, QString::number(populationOf(scenario, species)),
                         populate}},
                       QObject::tr("How many there are, waves aside. Its zones share them in proportion.")),
             choiceRow("species.model", QObject::tr("Model"), models,
                       static_cast<qsizetype>(scenario.species[species].behaviour.model), remodel,
                       QObject::tr("How it decides and moves. Another model brings its own parameters, and "
                                   "places the agents anew.")),
             factRow("species.spawns", QObject::tr("Spawns"),
                     groupedDigits(std::ranges::count(scenario.spawns, species, &Spawn::species))),
             buttonRow("species.remove", QObject::tr("Remove Species"), remove,
                       QObject::tr("Its agents, spawns and relations go with it"))}};
}

} // namespace throng::studio
