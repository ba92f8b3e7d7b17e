find_package(Python REQUIRED COMPONENTS Interpreter)

throng_add_pytest(manual test_manual.py)
set_property(TEST manual APPEND PROPERTY ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER}")
