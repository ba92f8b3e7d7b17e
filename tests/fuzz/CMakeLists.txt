add_library(throng_fuzz_readers STATIC documents.cpp levels.cpp odd_numbers.cpp stored_runs.cpp trials.cpp)
target_include_directories(throng_fuzz_readers PUBLIC ..)
target_link_libraries(throng_fuzz_readers PUBLIC throng_studies PRIVATE Qt6::Core)
target_compile_definitions(throng_fuzz_readers PRIVATE THRONG_GOLDEN_DIR="${PROJECT_SOURCE_DIR}/tests/golden")
target_compile_options(throng_fuzz_readers PRIVATE -O1)

add_library(throng_fuzzer OBJECT fuzzer.cpp)
target_link_libraries(throng_fuzzer PUBLIC throng_fuzz_readers)

if(THRONG_FUZZER)
    add_executable(throng-fuzz)
    target_link_libraries(throng-fuzz PRIVATE throng_fuzzer)
    target_link_options(throng-fuzz PRIVATE -fsanitize=fuzzer)
    foreach(layer model sim geometry lab studies)
        target_compile_options(throng_${layer} PRIVATE -fsanitize=fuzzer-no-link)
    endforeach()
    # A tick compares too much for libFuzzer to follow.
    target_compile_options(throng_sim PRIVATE -fno-sanitize-coverage=trace-cmp)
endif()
