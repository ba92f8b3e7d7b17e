throng_add_layer(capi
    arithmetic.cpp
    calls/changes.cpp
    calls/queries.cpp
    calls/worlds.cpp
    chronicle.cpp
    failure.cpp
    game.cpp
    options.cpp
    trace.cpp)
target_link_libraries(throng_capi PUBLIC throng_sim PRIVATE throng_json)
target_compile_definitions(throng_capi PRIVATE THRONG_BUILDING)

# The libraries that games link. Each holds the whole runtime, and lies as it would in an installation.
get_target_property(kernels throng_sim THRONG_KERNEL_OBJECTS)
set(objects $<TARGET_OBJECTS:throng_capi> $<TARGET_OBJECTS:throng_sim> ${kernels} $<TARGET_OBJECTS:throng_model>)
configure_file(throng.h ${PROJECT_BINARY_DIR}/include/throng.h COPYONLY)

function(throng_add_library name type)
    add_library(${name} ${type} ${objects})
    add_dependencies(${name} throng_capi)
    target_include_directories(${name} INTERFACE ${PROJECT_BINARY_DIR}/include)
    set(folder ${PROJECT_BINARY_DIR}/lib)
    set_target_properties(${name} PROPERTIES OUTPUT_NAME throng LINKER_LANGUAGE CXX
        ARCHIVE_OUTPUT_DIRECTORY ${folder} LIBRARY_OUTPUT_DIRECTORY ${folder} RUNTIME_OUTPUT_DIRECTORY ${folder})
endfunction()

throng_add_library(throng_static STATIC)
add_library(throng::throng ALIAS throng_static)
if(EMSCRIPTEN)
    target_link_options(throng_static INTERFACE -fwasm-exceptions -msimd128)
    return()
endif()

throng_add_library(throng_shared SHARED)
add_library(throng::shared ALIAS throng_shared)
# Hidden visibility alone would still export what the standard library's templates instantiate.
if(WIN32)
    file(READ throng.h header)
    string(REGEX MATCHALL "\nTHRONG_API [^(]+" calls "${header}")
    list(TRANSFORM calls REPLACE "^.* (throng_[a-z_]+)$" "\\1")
    list(JOIN calls "\n" calls)
    file(CONFIGURE OUTPUT throng.def CONTENT "EXPORTS\n${calls}\n")
    target_sources(throng_shared PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/throng.def)
    set_target_properties(throng_shared PROPERTIES PREFIX "")
    target_link_options(throng_shared PRIVATE -static) # or it would need MinGW's own DLLs
elseif(APPLE)
    target_link_options(throng_shared PRIVATE LINKER:-exported_symbol,_throng_*)
else()
    file(CONFIGURE OUTPUT throng.map CONTENT "{ global: throng_*; local: *; };\n")
    target_link_options(throng_shared PRIVATE LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/throng.map)
endif()
