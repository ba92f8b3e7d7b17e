#pragma once

#include "model/scenario_json.h"
#include "studies/study_files.h"
#include "support/program.h"
#include "support/scenes.h"

namespace throng::test {

inline Scenario yard(std::size_t agents = 40) {
    Scenario scenario = field(14, 12);
    addCrowd(scenario, agents);
    return scenario;
}

// 6 points on 3 seeds.
inline Study smallStudy() {
    return {.scenario = yard(),
            .ticks = 50,
            .warmup = 20,
            .seeds = 3,
            .vary = {{.path = "zombie.wander", .interval = Interval{0.1, 0.7, 3}},
                     {.path = "update_budget", .values = {0, 7}}}};
}

// The text of a study of "yard.json", with these further keys.
inline QByteArray studyWith(const QByteArray& keys) {
    return R"({"format": "throng-study", "version": 1, "scenario": "yard.json", )" + keys + "}";
}

struct StudyFolder : Folder {
    explicit StudyFolder(const Study& study = smallStudy()) {
        write("yard.json", QByteArray::fromStdString(toJson(study.scenario)));
        write("study.json", QByteArray::fromStdString(toJson(study)));
    }
};

// Of a table with no quoted fields.
inline QList<QList<QByteArray>> rowsOf(const QByteArray& csv) {
    QList<QList<QByteArray>> rows;
    for (const QByteArray& line : csv.trimmed().split('\n')) {
        rows.append(line.split(','));
    }
    return rows;
}

} // namespace throng::test
