cmake_minimum_required(VERSION 3.22)
project(Throng VERSION 0.1.0 DESCRIPTION "Swarm research and tuning" LANGUAGES CXX)

option(THRONG_STUDIO "Build the desktop studio (needs Qt 6)" ON)
option(THRONG_TESTS "Build the tests and the benchmark (needs Qt 6)" ON)
option(THRONG_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

include(cmake/BuildSettings.cmake)
include(cmake/Layers.cmake)

add_subdirectory(core)
add_subdirectory(app/cli)

if(THRONG_STUDIO)
    add_subdirectory(widgets)
    add_subdirectory(app/studio)
endif()

if(THRONG_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
