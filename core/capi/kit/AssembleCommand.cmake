# Sets `assemble` to the command that fills the folder `kit`.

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

set(assemble ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DKIT=${kit} -DPROJECT_VERSION=${PROJECT_VERSION}
    ${libraries} -P ${CMAKE_CURRENT_LIST_DIR}/Assemble.cmake)
