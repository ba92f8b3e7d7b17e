find_package(Python REQUIRED COMPONENTS Interpreter)

function(throng_add_pytest name file)
    add_test(NAME ${name}
        COMMAND ${Python_EXECUTABLE} -B -m pytest -q -rs -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/${file})
    set_tests_properties(${name} PROPERTIES TIMEOUT 1800 SKIP_REGULAR_EXPRESSION "[0-9]+ skipped in"
        ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python;THRONG_PROGRAM=$<TARGET_FILE:throng>")
endfunction()

throng_add_pytest(python test_throng.py)
throng_add_pytest(slow_python_install test_install.py)
