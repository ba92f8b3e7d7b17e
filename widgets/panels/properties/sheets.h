#pragma once

#include "model/items.h"
#include "widgets/panels/properties/property.h"

#include <set>

namespace throng::studio {

// With the terrain, if there is one.
PropertySheet arenaSheet(const Scenario& scenario);
PropertySheet speciesSheet(const Scenario& scenario, std::size_t species);
// For one item or more. A single one also lists a page of its points, from `firstPoint` or as near as fills
// it.
PropertySheet itemSheet(const Scenario& scenario, const std::set<Item>& items, std::size_t firstPoint);

} // namespace throng::studio
