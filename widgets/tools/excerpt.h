#pragma once

#include "widgets/tools/shapes.h"

// Items on their way from one level to another. An excerpt is itself a valid scenario, so the clipboard needs
// no format of its own.
namespace throng::studio {

// The items, with the species that their spawns use. The player and its route go together.
Scenario excerptOf(const Scenario& scenario, const Items& items);

// Spawns find their species by name, and bring along one that is missing. Heights keep their distance from
// the floor. A marker comes only to a level that lacks it. Returns the new items.
Items insertExcerpt(Scenario& scenario, Scenario excerpt, Point shift);

Items everythingIn(const Scenario& scenario);

} // namespace throng::studio
