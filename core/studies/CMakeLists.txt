find_package(Boost 1.74 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)
find_package(pagmo 2.18 REQUIRED)
find_package(Threads REQUIRED)

# The program carries the client, so that it is always of the program's version.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS running/dask_client.py)
file(READ running/dask_client.py client)
file(CONFIGURE OUTPUT dask_client.cpp @ONLY CONTENT [=[
#include "studies/running/cluster.h"
const char* const throng::daskClientSource = R"python(@client@)python";
]=])

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
throng_add_layer(studies ${sources} ${CMAKE_CURRENT_BINARY_DIR}/dask_client.cpp)
target_link_libraries(throng_studies
    PUBLIC throng_lab
    PRIVATE Boost::boost fmt::fmt nlohmann_json::nlohmann_json Pagmo::pagmo Threads::Threads)
set_source_files_properties(record.cpp PROPERTIES COMPILE_DEFINITIONS THRONG_VERSION="${PROJECT_VERSION}")
