# throng_add_layer(NAME SOURCE...) makes the static library throng_NAME from the current folder.
#
# Its headers are included as "NAME/header.h", through a folder that holds a link to this layer alone.
# So only targets that link the layer can include it, and an include against the architecture fails to build.
function(throng_add_layer name)
    add_library(throng_${name} STATIC ${ARGN})
    set(include_root ${PROJECT_BINARY_DIR}/layers/${name})
    file(MAKE_DIRECTORY ${include_root})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${include_root}/${name} SYMBOLIC)
    target_include_directories(throng_${name} PUBLIC ${include_root})
endfunction()
