# Assembles share/throng/runtime in the build folder: the runtime as a project of its own, which exports carry
# and other toolchains build. The target throng_runtime makes it and the libraries.
set(kit ${PROJECT_BINARY_DIR}/share/throng/runtime)
set(core ${PROJECT_SOURCE_DIR}/core)

include(${CMAKE_CURRENT_LIST_DIR}/AssembleCommand.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${core}/model/* ${core}/sim/* ${core}/capi/*)
# Removing a source changes this list, and so assembles the kit again.
file(CONFIGURE OUTPUT kit-sources.txt CONTENT "${sources}")
add_custom_command(OUTPUT kit.stamp
    COMMAND ${assemble}
    COMMAND ${CMAKE_COMMAND} -E touch kit.stamp
    DEPENDS ${sources} ${CMAKE_CURRENT_BINARY_DIR}/kit-sources.txt ${PROJECT_SOURCE_DIR}/cmake/RuntimeSettings.cmake
        ${PROJECT_SOURCE_DIR}/LICENSE
    COMMENT "Assembling the runtime's source kit" VERBATIM)
add_custom_target(throng_runtime ALL DEPENDS kit.stamp)
add_dependencies(throng_runtime throng_static throng_shared)
