find_package(Qt6 6.2 REQUIRED COMPONENTS Test)

set(THRONG_DATA_DIR ${PROJECT_SOURCE_DIR}/../shared/data CACHE PATH
    "Holds levels made by others, in maps/, wkt/, tiled/ and heightmaps/. What needs them is skipped where they are absent.")

set(THRONG_SUITES "" CACHE STRING "A regular expression. Only the suites whose paths match it are built.")

add_library(throng_test_suite STATIC support/suite.cpp)
target_include_directories(throng_test_suite PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(throng_test_suite PUBLIC Qt6::Test)

# throng_add_tests(PROGRAM SOURCES file... [LAUNCHER word...]) builds one program, and gives CTest one test
# for each NAME_test.cpp among its sources. A NAME that starts with slow_ is left to ./run test --all.
function(throng_add_tests program)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LAUNCHER")
    add_executable(${program})
    set_target_properties(${program} PROPERTIES AUTOMOC ON)
    target_link_libraries(${program} PRIVATE throng_test_suite)
    target_compile_options(${program} PRIVATE -O1)
    foreach(source IN LISTS arg_SOURCES)
        if(source MATCHES "([a-z_]+)_test\\.cpp$")
            set(suite ${CMAKE_MATCH_1})
            if(NOT source MATCHES ".*(${THRONG_SUITES})")
                continue()
            endif()
            add_test(NAME ${suite} COMMAND ${arg_LAUNCHER} $<TARGET_FILE:${program}> ${suite})
            set_tests_properties(${suite} PROPERTIES
                TIMEOUT 900 SKIP_REGULAR_EXPRESSION " 0 failed, [1-9][0-9]* skipped")
            if(suite MATCHES "^slow_")
                set_tests_properties(${suite} PROPERTIES
                    TIMEOUT 7200 COST 1000 ENVIRONMENT QTEST_FUNCTION_TIMEOUT=7200000)
            endif()
        endif()
        target_sources(${program} PRIVATE ${source})
    endforeach()
endfunction()

file(GLOB suites CONFIGURE_DEPENDS
    app/*.cpp capi/*.cpp exporting/*.cpp fuzz/*_test.cpp geometry/*.cpp lab/*.cpp lab/*/*.cpp model/*.cpp sim/*.cpp studies/*.cpp)
throng_add_tests(core_tests SOURCES
    ${suites}
    support/allocations.cpp
    support/aquarium.cpp
    support/core_main.cpp
    support/hunts.cpp
    support/program.cpp
    support/reference.cpp
    support/reference_fish.cpp
    support/scenes.cpp
    support/uneven.cpp)
target_link_libraries(core_tests PRIVATE throng_exporting throng_fuzz_readers throng_studies)
file(GLOB game_suites capi/*.cpp exporting/*.cpp)
set_source_files_properties(${game_suites} PROPERTIES INCLUDE_DIRECTORIES ${PROJECT_BINARY_DIR}/layers/capi)
target_precompile_headers(core_tests PRIVATE <QTest> <QProcess> <QTemporaryDir> <glm/geometric.hpp> <random>)
target_compile_definitions(core_tests PRIVATE
    THRONG_DATA_DIR="${THRONG_DATA_DIR}"
    THRONG_GOLDEN_DIR="${CMAKE_CURRENT_SOURCE_DIR}/golden"
    THRONG_PROGRAM="$<TARGET_FILE:throng>")
add_dependencies(core_tests throng)

add_subdirectory(benchmarks)
add_subdirectory(fuzz)
if(NOT CMAKE_CXX_FLAGS MATCHES -fsanitize) # a sanitized runtime works only in a sanitized game
    add_subdirectory(packaging)
endif()
if(TARGET throng_widgets)
    add_subdirectory(widgets)
endif()
if(TARGET throng_python AND "tests/python/" MATCHES ".*(${THRONG_SUITES})")
    add_subdirectory(python)
    if(TARGET throng_widgets AND NOT CMAKE_CXX_FLAGS MATCHES -fsanitize) # a tutorial builds a game
        add_subdirectory(manual)
    endif()
endif()
