cmake_minimum_required(VERSION 3.22)
project(Throng VERSION 0.1.0 DESCRIPTION "Swarm research and tuning" LANGUAGES CXX)

include(CMakeDependentOption)
cmake_dependent_option(THRONG_RUNTIME_ONLY "Within another project, build only the runtime" ON "NOT PROJECT_IS_TOP_LEVEL" OFF)
if(THRONG_RUNTIME_ONLY)
    include(core/capi/kit/Subproject.cmake)
    return()
endif()

option(THRONG_PROGRAMS "Build the command line, and the runtime that it exports" ON)
cmake_dependent_option(THRONG_STUDIO "Build the desktop studio (needs Qt 6)" ON THRONG_PROGRAMS OFF)
cmake_dependent_option(THRONG_TESTS "Build the tests and the benchmark (needs Qt 6)" ON THRONG_PROGRAMS OFF)
option(THRONG_PYTHON "Build the Python package (needs pybind11)" OFF)
option(THRONG_FUZZER "Build throng-fuzz (needs Clang and a sanitizer)" OFF)
option(THRONG_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

include(cmake/BuildSettings.cmake)
include(cmake/Layers.cmake)

add_subdirectory(core)

if(THRONG_PROGRAMS)
    add_subdirectory(app/cli)
endif()

if(THRONG_STUDIO)
    add_subdirectory(widgets)
    add_subdirectory(app/studio)
endif()

if(THRONG_PROGRAMS)
    add_subdirectory(packaging)
endif()

if(THRONG_TESTS)
    enable_testing()
    add_subdirectory(tests)
    include(cmake/Sanitizers.cmake)
endif()
