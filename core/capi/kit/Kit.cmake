# Assembles share/throng/runtime in the build folder: the runtime as a project of its own, which exports carry
# and other toolchains build. The target throng_runtime makes it and the libraries.
set(kit ${PROJECT_BINARY_DIR}/share/throng/runtime)
set(core ${PROJECT_SOURCE_DIR}/core)

# Each library's folder of headers, and its licence where Debian, Arch or Fedora keeps it.
function(throng_find_for_kit name header)
    find_path(THRONG_KIT_${name}_HEADERS ${name}/${header} REQUIRED)
    find_file(THRONG_KIT_${name}_LICENCE NAMES copyright LICENSE LICENSE.MIT copying.txt NO_DEFAULT_PATH
        PATHS ${THRONG_KIT_${name}_HEADERS}/../share/doc ${THRONG_KIT_${name}_HEADERS}/../share/licenses
        PATH_SUFFIXES ${ARGN})
    set(libraries ${libraries} -D${name}_HEADERS=${THRONG_KIT_${name}_HEADERS}
        -D${name}_LICENCE=${THRONG_KIT_${name}_LICENCE} PARENT_SCOPE)
endfunction()

set(libraries "")
throng_find_for_kit(glm glm.hpp libglm-dev glm glm-devel)
throng_find_for_kit(hwy highway.h libhwy-dev highway highway-devel)
throng_find_for_kit(nlohmann json.hpp nlohmann-json3-dev nlohmann-json json-devel)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${core}/model/* ${core}/sim/* ${core}/capi/*)
# Removing a source changes this list, and so assembles the kit again.
file(CONFIGURE OUTPUT kit-sources.txt CONTENT "${sources}")
add_custom_command(OUTPUT kit.stamp
    COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DKIT=${kit} -DPROJECT_VERSION=${PROJECT_VERSION}
        ${libraries} -P ${CMAKE_CURRENT_LIST_DIR}/Assemble.cmake
    COMMAND ${CMAKE_COMMAND} -E touch kit.stamp
    DEPENDS ${sources} ${CMAKE_CURRENT_BINARY_DIR}/kit-sources.txt ${PROJECT_SOURCE_DIR}/cmake/RuntimeSettings.cmake
        ${PROJECT_SOURCE_DIR}/LICENSE
    COMMENT "Assembling the runtime's source kit" VERBATIM)
add_custom_target(throng_runtime ALL DEPENDS kit.stamp)
add_dependencies(throng_runtime throng_static throng_shared)
