# What the presets `sanitize` and `sanitize-threads` need beyond their flags. It comes after all targets.

set(THRONG_UNOPTIMISED "" CACHE STRING "Targets that would take longer to optimise than their tests take to run")
foreach(target IN LISTS THRONG_UNOPTIMISED)
    target_compile_options(${target} PRIVATE -O0)
endforeach()

if(CMAKE_CXX_FLAGS MATCHES -fsanitize=thread)
    # Debian's TBB is not instrumented, so the part of it that lies in headers must not be either.
    set_source_files_properties(core/lab/execution.cpp TARGET_DIRECTORY throng_lab PROPERTIES
        COMPILE_OPTIONS -fno-sanitize=thread)
    # The tests bring an operator new of their own, and so does TSan.
    target_link_options(core_tests PRIVATE LINKER:--allow-multiple-definition)

    find_package(Qt6 REQUIRED COMPONENTS Core)
    add_library(throng_qt_handovers OBJECT tests/support/qt_handovers.cpp)
    target_link_libraries(throng_qt_handovers PRIVATE throng_lab Qt6::Core)
    foreach(symbol
            _ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv
            _ZN11QThreadPool5startESt8functionIFvvEEi _ZN11QThreadPool11waitForDoneEi _ZN11QThreadPoolD1Ev)
        target_link_options(throng_qt_handovers INTERFACE LINKER:--wrap=${symbol})
    endforeach()
    target_link_libraries(core_tests PRIVATE throng_qt_handovers)
    target_link_libraries(studio_tests PRIVATE throng_qt_handovers)
    target_link_libraries(throng-studio PRIVATE throng_qt_handovers)
endif()
