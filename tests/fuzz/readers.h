#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

// Each reader of users' files, as a function of bytes. libFuzzer and the suite odd_inputs both drive these.
namespace throng::fuzz {

struct Reader {
    std::string_view name;
    // Small, valid inputs that between them use most of the format.
    std::vector<std::string> (*samples)();
    // Reads the bytes and uses the result as the product would. It may throw InputError, and nothing else.
    void (*read)(std::string_view bytes);
};

extern const Reader scenarioReader, presetReader, studyReader, commandReader, levelReader, stateReader,
    recordingReader;

inline std::vector<Reader> readers() {
    return {scenarioReader, presetReader, studyReader,    commandReader,
            levelReader,    stateReader,  recordingReader};
}

// One number of the text is replaced by one at the edge of a type or a limit. Changing single bytes rarely
// gets there.
std::string withOddNumber(std::string text, unsigned seed);

} // namespace throng::fuzz
