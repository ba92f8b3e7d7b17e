# Links the runtime as throng.wasm, which needs none of Emscripten's JavaScript. Configure it through emcmake.
cmake_minimum_required(VERSION 3.22)
project(throng_web LANGUAGES CXX)

set(THRONG_RUNTIME ${CMAKE_CURRENT_SOURCE_DIR}/runtime CACHE PATH "The runtime's source")
add_subdirectory(${THRONG_RUNTIME} runtime EXCLUDE_FROM_ALL)

file(READ ${THRONG_RUNTIME}/include/throng.h header)
string(REGEX MATCHALL "\nTHRONG_API [^(]+" declarations "${header}")
set(exports _malloc,_free)
foreach(declaration IN LISTS declarations)
    string(REGEX MATCH "throng_[a-z_]+$" name "${declaration}")
    string(APPEND exports ,_${name})
endforeach()

# CMake wants a source for each program, though all of the code is the library's.
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_executable(throng_wasm ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
set_target_properties(throng_wasm PROPERTIES
    OUTPUT_NAME throng SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(throng_wasm PRIVATE throng::throng)
target_link_options(throng_wasm PRIVATE
    --no-entry -fwasm-exceptions -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=5MB
    -sEXPORTED_FUNCTIONS=${exports})
