find_package(Boost 1.74 REQUIRED)
find_package(Iconv REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)
find_package(PNG REQUIRED)
find_package(pugixml REQUIRED)

throng_add_layer(geometry
    free_area.cpp
    import/cell_outlines.cpp
    import/heightmap.cpp
    import/level.cpp
    import/moving_ai.cpp
    import/png_reader.cpp
    import/tiled_arena.cpp
    import/tiled_choice.cpp
    import/tiled_json.cpp
    import/tiled_map.cpp
    import/tiled_object.cpp
    import/tiled_sources.cpp
    import/tiled_tree.cpp
    import/tiled_xml.cpp
    import/wkt_arena.cpp
    import/wkt_reader.cpp
    outline_index.cpp
    polygon_check.cpp
    region_algebra.cpp
    region_cleaning.cpp
    regions.cpp)
target_link_libraries(throng_geometry
    PUBLIC throng_model
    PRIVATE Boost::headers Iconv::Iconv nlohmann_json::nlohmann_json PNG::PNG pugixml::pugixml)
set_source_files_properties(regions.cpp PROPERTIES
    COMPILE_DEFINITIONS "BOOST_ALLOW_DEPRECATED_HEADERS;BOOST_GEOMETRY_NO_ROBUSTNESS"
    COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
