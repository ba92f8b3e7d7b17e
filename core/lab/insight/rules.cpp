#include "lab/insight/rules.h"

#include "sim/world.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <map>
#include <mutex>

namespace throng {
namespace {

// Asks an agent, so that the list cannot differ from what really steers.
std::vector<const Parameter*> askForRules(Model model) {
    const World world({.species = {{"sample", Behaviour(model)}}, .spawns = {{.count = 1}}});
    std::vector<const Parameter*> rules;
    for (const RuleShare& share : world.explainAt(0).rules) {
        const Parameter* rule = &requireParameter(parametersOf(model), share.rule);
        if (std::ranges::find(rules, rule) == rules.end()) {
            rules.push_back(rule);
        }
    }
    return rules;
}

} // namespace

const std::vector<const Parameter*>& rulesOf(Model model) {
    static std::mutex mutex;
    static std::map<Model, std::vector<const Parameter*>> known;
    const std::scoped_lock lock(mutex);
    if (!known.contains(model)) {
        known[model] = askForRules(model);
    }
    return known.at(model);
}

float shareOf(const Decision& decision, std::string_view rule) {
    float sum = 0;
    for (const RuleShare& share : decision.rules) {
        sum += share.rule == rule ? glm::length(share.share()) : 0;
    }
    return sum;
}

} // namespace throng
