#pragma once

#include "lab/output_file.h"
#include "sim/world.h"

#include <string>
#include <string_view>

namespace throng {

// A user's text as one field that a spreadsheet shows as text: quoted where needed, and behind an
// apostrophe if it starts like a formula.
std::string csvField(std::string_view text);

// A table that gains rows as a run goes on.
struct CsvTable {
    void (*writeHeader)(OutputFile&);
    void (*writeRows)(OutputFile&, const World&); // for the world's present tick
};

// A row for each agent, by id, with enough digits to give each float back.
extern const CsvTable trajectoryTable;
// One row, over all agents.
extern const CsvTable metricTable;

} // namespace throng
