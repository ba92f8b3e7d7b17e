// throng-fuzz [LIBFUZZER'S FLAGS] FOLDER/READER   fuzzes that reader, with the folder as its corpus.
// throng-fuzz FOLDER/READER/FILE                  tries one input.
#include "fuzz/readers.h"
#include "model/input_error.h"

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <iostream>

using namespace throng::fuzz;

namespace {

Reader chosen;

} // namespace

extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t capacity);

int LLVMFuzzerInitialize(int* count, char*** arguments) {
    const std::filesystem::path last = (*arguments)[*count - 1];
    const std::filesystem::path corpus = std::filesystem::is_regular_file(last) ? last.parent_path() : last;
    for (const Reader& reader : readers()) {
        if (corpus.filename() == reader.name) {
            chosen = reader;
            std::filesystem::create_directories(corpus);
            for (int number = 0; const std::string& sample : reader.samples()) {
                std::ofstream(corpus / ("sample-" + std::to_string(number++)), std::ios::binary) << sample;
            }
            return 0;
        }
    }
    std::cerr << "throng-fuzz: the last argument must be a folder that is named after a reader\n";
    std::_Exit(2);
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t capacity,
                                    unsigned seed) {
    if (seed % 3 != 0) {
        return LLVMFuzzerMutate(data, size, capacity);
    }
    const std::string text = withOddNumber({data, data + size}, seed).substr(0, capacity);
    std::ranges::copy(text, data);
    return text.size();
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        chosen.read({reinterpret_cast<const char*>(data), size});
    } catch (const throng::InputError&) { // NOLINT(bugprone-empty-catch): this is the answer to bad input
    }
    return 0;
}
}
