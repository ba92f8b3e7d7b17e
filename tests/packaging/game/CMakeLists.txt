# A game that gets the runtime from an installation, or with THRONG_URL, from Git.
cmake_minimum_required(VERSION 3.22)
project(Game C CXX)

if(THRONG_URL)
    include(FetchContent)
    FetchContent_Declare(throng GIT_REPOSITORY ${THRONG_URL} GIT_TAG ${THRONG_TAG})
    FetchContent_MakeAvailable(throng)
else()
    find_package(throng 0.1 REQUIRED)
endif()

foreach(kind throng shared)
    add_executable(with_${kind} ${EXPORT}/example/check.c ${EXPORT}/example/data_file.c)
    target_link_libraries(with_${kind} PRIVATE throng::${kind})
endforeach()
