# Defines throng::throng, the static runtime, and throng::shared. They are the binaries in lib/ where it has some for
# this platform. Otherwise, or with THRONG_FROM_SOURCE, they are built from runtime/.
if(TARGET throng::throng)
    return()
endif()
option(THRONG_FROM_SOURCE "Build Throng's runtime, even where the export holds its binaries" OFF)

function(throng_import_binaries root)
    string(TOLOWER "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" platform)
    string(REGEX REPLACE "x86_64|amd64" "x64" platform "${platform}")
    string(REPLACE "aarch64" "arm64" platform "${platform}")
    set(lib "${root}/lib/${platform}")
    if(THRONG_FROM_SOURCE OR NOT CMAKE_SIZEOF_VOID_P EQUAL 8 OR NOT EXISTS "${lib}/libthrong.a")
        return()
    endif()

    add_library(throng::shared SHARED IMPORTED)
    if(WIN32)
        set_target_properties(throng::shared PROPERTIES
            IMPORTED_LOCATION "${lib}/throng.dll" IMPORTED_IMPLIB "${lib}/libthrong.dll.a")
    else()
        set_target_properties(throng::shared PROPERTIES
            IMPORTED_LOCATION "${lib}/libthrong.so" IMPORTED_SONAME libthrong.so)
    endif()

    add_library(throng::throng STATIC IMPORTED)
    set_target_properties(throng::throng PROPERTIES
        IMPORTED_LOCATION "${lib}/libthrong.a" INTERFACE_LINK_LIBRARIES "stdc++;m")
    set_target_properties(throng::throng throng::shared PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${root}/include")
endfunction()

get_filename_component(throng_root "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)
throng_import_binaries("${throng_root}")
if(NOT TARGET throng::throng)
    enable_language(CXX)
    add_subdirectory("${throng_root}/runtime" "${CMAKE_BINARY_DIR}/throng-runtime" EXCLUDE_FROM_ALL)
endif()
