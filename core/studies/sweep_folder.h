#pragma once

#include "studies/folder.h"
#include "studies/results.h"
#include "studies/running/journal.h"

#include <optional>

namespace throng {

// The folder of one sweep, locked. record.json says which study it is, and the journal holds its runs. All
// other files follow from those two, so a sweep that is killed at any moment loses only the runs under way.
class SweepFolder {
public:
    // Throws InputError as sweep() describes, and has then changed no result.
    SweepFolder(std::filesystem::path folder, const Study& study, bool restart);

    std::vector<RunResult> runs() const; // by RunResult::run
    Journal& journal() { return *journal_; }
    void writeTablesAndPlots(const SweepResults& results) const;

    static SweepResults load(const std::filesystem::path& folder);

private:
    void refuseOtherResults() const;
    void removeTablesAndPlots() const;

    std::filesystem::path folder_;
    const Study& study_;
    std::uint64_t fingerprint_;
    Descriptor lock_;
    std::optional<Journal> journal_;
};

// Puts the runs in order. Of two with one number, the later stays.
void sortRuns(std::vector<RunResult>& runs);

} // namespace throng
