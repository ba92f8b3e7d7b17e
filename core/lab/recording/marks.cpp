#include "lab/recording/marks.h"

#include "geometry/import/words.h"
#include "lab/recording/database.h"

#include <array>

namespace throng {
namespace {

constexpr std::array<std::string_view, 3> kindNames{"edit", "wave", "branch"};

void writeRow(Database& database, std::uint64_t tick, MarkKind kind, const Difference& words) {
    database.run("INSERT INTO marks VALUES (?, ?, ?, ?, ?)", tick, kindNames[static_cast<std::size_t>(kind)],
                 words.subject, words.before, words.after);
}

// An undo leads back to where the drag began, and is a mark of its own.
bool goesOn(const Difference& drag, const Difference& next) {
    return next.subject == drag.subject && next.before == drag.after &&
           (next == drag || (next.after != drag.before && !next.after.empty() && !next.before.empty()));
}

} // namespace

void writeEditMark(Database& database, std::uint64_t tick, const std::vector<Difference>& differences) {
    if (differences.size() == 1) {
        writeRow(database, tick, MarkKind::Edit, differences[0]);
    } else if (!differences.empty()) {
        std::vector<std::string> subjects;
        subjects.reserve(differences.size());
        for (const Difference& difference : differences) {
            subjects.push_back(difference.subject);
        }
        writeMark(database, tick, MarkKind::Edit, listed(subjects, 3) + " changed");
    }
}

void writeMark(Database& database, std::uint64_t tick, MarkKind kind, std::string_view text) {
    writeRow(database, tick, kind, {std::string(text)});
}

std::vector<Mark> readMarks(Database& database, std::uint64_t longestPause) {
    std::vector<Mark> marks;
    std::optional<std::size_t> dragMark;
    Difference drag;
    for (Query rows = database.query("SELECT * FROM marks ORDER BY tick, rowid"); rows.next();) {
        const auto name = std::find(kindNames.begin(), kindNames.end(), rows.bytes(1));
        if (name == kindNames.end()) {
            continue;
        }
        const auto kind = static_cast<MarkKind>(name - kindNames.begin());
        const std::uint64_t tick = rows.count(0);
        Difference words{std::string(rows.bytes(2)), std::string(rows.bytes(3)), std::string(rows.bytes(4))};
        if (kind == MarkKind::Edit && dragMark && tick - marks[*dragMark].lastTick <= longestPause &&
            goesOn(drag, words)) {
            drag.after = words.after;
            marks[*dragMark].lastTick = tick;
            marks[*dragMark].text = drag.text();
            continue;
        }
        marks.push_back({kind, tick, tick, words.text()});
        if (kind != MarkKind::Wave) {
            dragMark = kind == MarkKind::Edit ? std::optional(marks.size() - 1) : std::nullopt;
            drag = std::move(words);
        }
    }
    return marks;
}

} // namespace throng
