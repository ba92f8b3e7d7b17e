#include "model/behaviour.h"

#include "model/parameter.h"
#include "model/wording.h"

namespace throng {

std::string_view nameOf(Model model) {
    constexpr std::array<std::string_view, allModels.size()> names{"horde", "leader", "fish", "vicsek",
                                                                   "couzin"};
    return names[static_cast<std::size_t>(model)];
}

Model modelNamed(std::string_view name) {
    std::vector<std::string_view> names;
    for (const Model model : allModels) {
        if (nameOf(model) == name) {
            return model;
        }
        names.push_back(nameOf(model));
    }
    throw InputError(unknownName("model", name, names));
}

Behaviour::Behaviour(Model chosenModel) : model(chosenModel) {
    for (const Parameter& parameter : parametersOf(model)) {
        setValue(*this, parameter, parameter.initial);
    }
}

} // namespace throng
