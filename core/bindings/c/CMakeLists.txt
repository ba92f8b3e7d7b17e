cmake_minimum_required(VERSION 3.22)
project(throng_example LANGUAGES C CXX)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_C_STANDARD 99)

find_package(throng REQUIRED PATHS ${CMAKE_CURRENT_SOURCE_DIR} NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)

foreach(program game check)
    add_executable(${program} example/${program}.c example/data_file.c)
    target_link_libraries(${program} PRIVATE throng::throng)
endforeach()

enable_testing()
add_test(NAME conformance COMMAND check ${CMAKE_CURRENT_SOURCE_DIR}/data)
