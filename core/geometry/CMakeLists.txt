find_package(Boost 1.74 REQUIRED)

throng_add_layer(geometry
    cell_outlines.cpp
    moving_ai.cpp
    polygon_check.cpp
    region_algebra.cpp
    region_cleaning.cpp
    regions.cpp)
target_link_libraries(throng_geometry PUBLIC throng_model PRIVATE Boost::headers)
set_source_files_properties(regions.cpp PROPERTIES
    COMPILE_DEFINITIONS "BOOST_ALLOW_DEPRECATED_HEADERS;BOOST_GEOMETRY_NO_ROBUSTNESS"
    COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
