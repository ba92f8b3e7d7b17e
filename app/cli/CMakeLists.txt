find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(throng ${sources})
target_link_libraries(throng PRIVATE throng_exporting throng_studies CLI11::CLI11 fmt::fmt)

# Optimising the parser of arguments would treble its time to compile, and gain nothing.
file(GLOB parsers main.cpp options/*.cpp)
set_source_files_properties(${parsers} PROPERTIES COMPILE_OPTIONS -O0)
