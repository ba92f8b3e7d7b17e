#pragma once

#include "lab/recording/contents.h"
#include "lab/recording/differences.h"

namespace throng {

class Database;

// One mark for all that a batch has changed; none if that is nothing.
void writeEditMark(Database& database, std::uint64_t tick, const std::vector<Difference>& differences);
void writeMark(Database& database, std::uint64_t tick, MarkKind kind, std::string_view text);

// Edits that go on from each other within so many ticks are a drag, and come as one mark.
std::vector<Mark> readMarks(Database& database, std::uint64_t longestPause);

} // namespace throng
