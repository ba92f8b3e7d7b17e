# A game's project, beside an export in the folder "out". It links the runtime in both ways.
cmake_minimum_required(VERSION 3.22)
project(conform LANGUAGES C CXX)

find_package(throng REQUIRED PATHS out NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
foreach(library throng shared)
    add_executable(with_${library} conform.c out/example/data_file.c)
    target_include_directories(with_${library} PRIVATE out/example)
    target_link_libraries(with_${library} PRIVATE throng::${library})
endforeach()
if(MINGW)
    target_link_options(with_throng PRIVATE -static)
endif()
