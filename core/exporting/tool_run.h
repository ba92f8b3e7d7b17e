#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace throng {

// Runs a program from PATH, with no shell, and sends its output to the log. `meanwhile` is given the output
// so far, several times a second; if it throws, the program and its children are ended. Throws InputError,
// with the end of the output, if the program fails.
void runTool(const std::vector<std::string>& command, const std::filesystem::path& log,
             const std::function<void(const std::string& output)>& meanwhile);

} // namespace throng
