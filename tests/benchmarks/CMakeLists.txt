find_package(benchmark REQUIRED)
find_package(fmt REQUIRED)
find_path(THRONG_DETOUR_INCLUDE DetourCrowd.h PATH_SUFFIXES recastnavigation REQUIRED)
find_library(THRONG_DETOUR Detour REQUIRED)
find_library(THRONG_DETOUR_CROWD DetourCrowd REQUIRED)

add_executable(throng-bench
    child_cost.cpp
    city.cpp
    detour_crowd.cpp
    growth.cpp
    growth_inputs.cpp
    main.cpp
    peak_memory.cpp
    profiles.cpp
    recording_costs.cpp
    report.cpp
    rows.cpp
    scalar_grid.cpp
    timings.cpp
    workloads.cpp)
target_include_directories(throng-bench SYSTEM PRIVATE ${THRONG_DETOUR_INCLUDE})
target_link_libraries(throng-bench PRIVATE
    throng_lab benchmark::benchmark fmt::fmt ${THRONG_DETOUR_CROWD} ${THRONG_DETOUR})
target_compile_definitions(throng-bench PRIVATE
    THRONG_DATA_DIR="${THRONG_DATA_DIR}" THRONG_PROGRAM="$<TARGET_FILE:throng>")
add_dependencies(throng-bench throng)
