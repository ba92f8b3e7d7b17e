#pragma once

#include "model/json_writer.h"
#include "studies/study.h"

#include <filesystem>

// What results come from. A record is a study that holds its scenario, and says which program ran it.
namespace throng {

// "throng 0.1.0 (model revision 2)", as `throng --version` prints it.
std::string programVersion();

// Equal for two studies exactly when a sweep of each, by the program of that version, gives the same
// runs.csv.
std::uint64_t fingerprintOf(const Study& study, const std::string& version = programVersion());

// "ticks, seeds and scenario": in what the first's sweep differs from the second's.
std::string differenceBetween(const Study& one, const Study& other);

// As a JSON list.
std::string seedsJson(std::uint64_t first, std::size_t count);
// Of work that used that many seeds, from the study's first.
std::string recordJson(const Study& study, std::size_t seeds, const json::Members& more = {});

struct StudyRecord {
    Study study;
    std::string version; // as programVersion() gave it
};

// Throws InputError, naming the file.
StudyRecord loadRecord(const std::filesystem::path& path);

} // namespace throng
