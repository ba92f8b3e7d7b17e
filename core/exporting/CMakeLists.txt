find_package(fmt REQUIRED)

throng_add_layer(exporting
    cached_build.cpp
    exercise.cpp
    export.cpp
    export_check.cpp
    export_folder.cpp
    files.cpp
    gltf.cpp
    installation.cpp
    layout.cpp
    level_mesh.cpp
    manifest.cpp
    platforms.cpp
    schemas.cpp
    templates.cpp
    tool_run.cpp
    web_parts.cpp)
target_link_libraries(throng_exporting
    PUBLIC throng_lab
    PRIVATE throng_capi throng_meshes fmt::fmt throng_json)
set_source_files_properties(export.cpp PROPERTIES COMPILE_DEFINITIONS THRONG_VERSION="${PROJECT_VERSION}")

# The programs find the targets' files beside themselves, as they do once installed.
set(bindings ${PROJECT_SOURCE_DIR}/core/bindings)
set(share ${PROJECT_BINARY_DIR}/share/throng)
file(GLOB layouts CONFIGURE_DEPENDS RELATIVE ${bindings} ${bindings}/*/layout.json)
set(sources ${PROJECT_SOURCE_DIR}/LICENSE)
set(copies "")
foreach(layout IN LISTS layouts)
    get_filename_component(target ${layout} DIRECTORY)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${bindings}/${target}/*)
    list(APPEND sources ${files})
    list(APPEND copies COMMAND ${CMAKE_COMMAND} -E copy_directory ${bindings}/${target} ${share}/targets/${target})
endforeach()
# The list is a dependency too, so that a file that is removed leaves the copy.
file(CONFIGURE OUTPUT target_files.txt CONTENT "${sources}" @ONLY)
add_custom_command(
    OUTPUT ${share}/LICENSE
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${share}/targets
    ${copies}
    COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/LICENSE ${share}/LICENSE
    DEPENDS ${sources} ${CMAKE_CURRENT_BINARY_DIR}/target_files.txt
    COMMENT "Copying the export targets' files"
    VERBATIM)
add_custom_target(throng_export_targets DEPENDS ${share}/LICENSE)
add_dependencies(throng_exporting throng_export_targets throng_runtime)
