find_package(fmt REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)
find_path(THRONG_ZSTD_INCLUDE zstd.h REQUIRED)
find_library(THRONG_ZSTD zstd REQUIRED)

file(GLOB presets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/presets/behaviours/*.json
    ${PROJECT_SOURCE_DIR}/presets/scenarios/*.json ${PROJECT_SOURCE_DIR}/presets/studies/*.json)
add_custom_command(
    OUTPUT embedded_files.cpp
    COMMAND ${CMAKE_COMMAND} -D ROOT=${PROJECT_SOURCE_DIR}/presets -D OUTPUT=embedded_files.cpp
            -P ${PROJECT_SOURCE_DIR}/cmake/EmbedFiles.cmake -- ${presets}
    DEPENDS ${presets} ${PROJECT_SOURCE_DIR}/cmake/EmbedFiles.cmake
    VERBATIM)

throng_add_layer(lab
    built_in.cpp
    child_process.cpp
    csv.cpp
    density.cpp
    execution.cpp
    insight/grid_cells.cpp
    insight/muting.cpp
    insight/observer.cpp
    insight/occupancy.cpp
    insight/overlay_lines.cpp
    insight/rules.cpp
    insight/tracer.cpp
    insight/trails.cpp
    metrics.cpp
    neighbour_counts.cpp
    output_file.cpp
    place_grid.cpp
    proximity.cpp
    recording/archive.cpp
    recording/atomic_commits.cpp
    recording/batches.cpp
    recording/compression.cpp
    recording/database.cpp
    recording/differences.cpp
    recording/inheritance.cpp
    recording/integrity.cpp
    recording/later_batches.cpp
    recording/marks.cpp
    recording/packed_frame.cpp
    recording/range_export.cpp
    recording/recorder.cpp
    recording/recording.cpp
    recording/replay.cpp
    recording/rounded_frame.cpp
    recording/samples.cpp
    recording/scribe.cpp
    recording/writing_thread.cpp
    scenario_files.cpp
    tables.cpp
    text_file.cpp
    ${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp)
target_include_directories(throng_lab SYSTEM PRIVATE ${THRONG_ZSTD_INCLUDE})
target_link_libraries(throng_lab PUBLIC throng_sim throng_geometry
    PRIVATE fmt::fmt SQLite::SQLite3 TBB::tbb Threads::Threads ${THRONG_ZSTD})
