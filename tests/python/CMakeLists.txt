find_package(Python REQUIRED COMPONENTS Interpreter)

function(throng_add_pytest name file)
    add_test(NAME ${name}
        COMMAND ${Python_EXECUTABLE} -B -m pytest -q -rs -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/${file})
    # To CTest a skip outranks the exit status, so the pattern must not fit "1 failed, 1 skipped".
    set_tests_properties(${name} PROPERTIES
        TIMEOUT 1800 SKIP_REGULAR_EXPRESSION "\n([0-9]+ passed, )?[0-9]+ skipped in"
        ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python;THRONG_PROGRAM=$<TARGET_FILE:throng>")
endfunction()

throng_add_pytest(python test_throng.py)
throng_add_pytest(slow_python_install test_install.py)

if(CMAKE_CXX_FLAGS MATCHES -fsanitize=address)
    # Python is not built with ASan, which must be loaded first, and it frees little as it ends.
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so
        OUTPUT_VARIABLE asan OUTPUT_STRIP_TRAILING_WHITESPACE)
    set_property(TEST python APPEND PROPERTY ENVIRONMENT "LD_PRELOAD=${asan}" ASAN_OPTIONS=detect_leaks=0)
endif()
