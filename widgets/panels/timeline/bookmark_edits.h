#pragma once

#include "widgets/document/live_simulation.h"

class QWidget;

// The studio keeps one bookmark to a tick.
namespace throng::studio {

const Bookmark* bookmarkAt(const LiveSimulation& simulation, std::uint64_t tick);

// With a name of its own and no question, so that it does not hold up a game.
void addBookmark(LiveSimulation& simulation, std::uint64_t tick);
void removeBookmark(LiveSimulation& simulation, std::uint64_t tick);
// Asks for the name and the note of the bookmark there, which is made if there is none.
void editBookmark(LiveSimulation& simulation, std::uint64_t tick, QWidget* window);

} // namespace throng::studio
