#include "model/assignment.h"

#include "model/parameter_path.h"
#include "model/wording.h"

namespace throng {

std::size_t speciesNamed(const Scenario& scenario, std::string_view name) {
    std::vector<std::string_view> names;
    for (const Species& species : scenario.species) {
        if (species.name == name) {
            return names.size();
        }
        names.emplace_back(species.name);
    }
    throw InputError(unknownName("species", name, names));
}

void assign(Scenario& scenario, std::string_view assignment) {
    // A species' name may hold "=", so that is looked for from the right.
    const std::size_t equals = assignment.rfind('=');
    if (equals == std::string_view::npos) {
        throw InputError("expected PATH=VALUE, such as zombie.cohesion=0.5");
    }
    const ParameterPath path = findPath(scenario, assignment.substr(0, equals));
    setValueAt(scenario, path, valueNamed(*path.parameter, assignment.substr(equals + 1)));
}

} // namespace throng
