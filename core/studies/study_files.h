#pragma once

#include "model/input_error.h"
#include "studies/study.h"

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace throng {

constexpr std::string_view studyFormat = "throng-study";

// The readers throw InputError, naming the place and the cause. What they return is valid for a sweep or for
// a tuning, though maybe not for both. A goal that names a recording comes back as that recording's values.

// A scenario or a recording that the text names is looked for from `folder`.
Study studyFromJson(std::string_view text, const std::filesystem::path& folder, Warnings& warnings);
// Errors and warnings start with the file's name.
Study loadStudy(const std::filesystem::path& path, Warnings& warnings);
// Whether the file says that it is a study. False if it cannot be read.
bool holdsStudy(const std::filesystem::path& path);

// With `record`, a JSON object, under a key that the readers pass over.
std::string toJson(const Study& study, const std::string& record = {});
// A failed save, also of an invalid study, throws InputError and leaves an existing file as it was.
void saveStudy(const std::filesystem::path& path, const Study& study);

// The files in presets/studies, by their names less ".json". Their scenarios are built in or inline.
std::vector<std::string_view> builtInStudyKeys();
// Throws InputError if there is none with that key.
Study builtInStudy(std::string_view key);
// Whether a program's argument stands for a built-in study. A file of that name comes first.
bool isBuiltInStudyName(const std::string& argument);

} // namespace throng
