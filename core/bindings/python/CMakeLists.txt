# Debian's NumPy belongs to Debian's Python, which another on PATH may hide.
if(NOT Python_EXECUTABLE AND EXISTS /usr/bin/python3)
    set(Python_EXECUTABLE /usr/bin/python3 CACHE FILEPATH "The Python that the package is built for")
endif()
find_package(Python 3.9 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

# With PYTHONPATH=build/python, `import throng` works without installing.
set(package ${PROJECT_BINARY_DIR}/python/throng)
foreach(file __init__.py _native.pyi py.typed)
    configure_file(throng/${file} ${package}/${file} COPYONLY)
endforeach()

pybind11_add_module(throng_python NO_EXTRAS arrays.cpp module.cpp recording.cpp world.cpp)
set_target_properties(throng_python PROPERTIES OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ${package})
target_link_libraries(throng_python PRIVATE throng_lab)
target_compile_definitions(throng_python PRIVATE THRONG_VERSION="${PROJECT_VERSION}")
target_compile_options(throng_python PRIVATE -O1)
