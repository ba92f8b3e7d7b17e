# Defines throng::throng, the static runtime, and throng::shared.
if(TARGET throng::throng)
    return()
endif()
# Debian also offers /usr/lib as /lib, which has no include folder beside it.
get_filename_component(throng_root "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
get_filename_component(throng_root "${throng_root}/../../.." ABSOLUTE)

add_library(throng::throng STATIC IMPORTED)
set_target_properties(throng::throng PROPERTIES
    IMPORTED_LOCATION "${throng_root}/lib/libthrong.a" INTERFACE_LINK_LIBRARIES "stdc++;m")
add_library(throng::shared SHARED IMPORTED)
set_target_properties(throng::shared PROPERTIES
    IMPORTED_LOCATION "${throng_root}/lib/libthrong.so" IMPORTED_SONAME libthrong.so)
set_target_properties(throng::throng throng::shared PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${throng_root}/include")
