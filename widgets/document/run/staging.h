#pragma once

#include "lab/insight/muting.h"
#include "widgets/document/document.h"

#include <map>

namespace throng::studio {

// A document's scenario, and what a world runs for it.
struct Staging {
    ScenarioPtr written;
    Muting muting;
    ScenarioPtr run; // with the silenced rules at 0
};

Staging stage(ScenarioPtr written, Muting muting = {});

// What a document had at each tick and a recording does not say: its name, and the weights behind muted
// rules.
class StagingLog {
public:
    // A change drops what is noted for later ticks, which a branch has from its parent.
    void note(std::uint64_t tick, const Staging& staging);
    void forgetBefore(std::uint64_t tick);
    // `run` is the world's scenario at that tick. The same pointers come back while nothing differs.
    const Staging& restage(std::uint64_t tick, const ScenarioPtr& run);

private:
    struct Entry {
        std::string name;
        Muting muting;
        std::map<std::pair<std::string, std::string_view>, double> weights; // by species and rule

        bool operator==(const Entry&) const = default;
    };
    using EntryPtr = std::shared_ptr<const Entry>;

    static Staging stagingOf(const ScenarioPtr& run, const Entry& entry);
    EntryPtr at(std::uint64_t tick) const; // null before the first

    std::map<std::uint64_t, EntryPtr> entries_;
    Staging restaged_;
    EntryPtr restagedWith_;
};

} // namespace throng::studio
